"""The solo game beside a real board: the person holds the cards, and the companion plays black."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nbapp.board.map import Map, Track
from nbapp.english import count, pair
from nbapp.errors import refuse
from nbapp.features.companion.mode import CompanionMode, TableSetup, Tap, cities_of
from nbapp.features.companion.tickets import HeldTickets, withdraw
from nbapp.games.chance import Chance, Seeded
from nbapp.games.protocol import Event, Step
from nbapp.games.rails import scoring
from nbapp.games.rails.blocker import Aim, take_aim
from nbapp.games.rails.describing import whole
from nbapp.games.rails.detours import detours
from nbapp.games.rails.moves import Block
from nbapp.games.rails.pairing import why_invalid
from nbapp.games.rails.position import Position
from nbapp.games.rails.state import RailState
from nbapp.games.rails.supply import Pile, Supply
from nbapp.games.rails.words import describe

_WAITING = {
    "keep": "First enter the tickets that you kept, and say when you are done.",
    "turn": "It is your turn: claim a route, or say what you drew.",
    "black_ticket": "First enter the ticket that you drew for black.",
    "block": "First choose where black's train goes.",
    "over": "The game is over.",
}


class _CardlessState(RailState):
    """The engine's turns and endings, for a player whose train cards it never sees."""

    real_deck = False
    """Whether the person draws black's tickets."""

    def claim(self, track: Track, events: list[Event]) -> None:
        self._place(0, track, {}, events)

    def end_turn(self, chance: Chance, events: list[Event]) -> None:
        self.steps.clear()
        self._end_turn(0, chance, events)

    def _black_turn(self, chance: Chance, events: list[Event]) -> None:
        # When no ticket could give black a link, there is no point in asking for one.
        if self.real_deck and take_aim(self.position, self.supply.copy(), Seeded(0), []).ticket:
            self.steps.append(Step("black_ticket", 0, ()))
        else:
            super()._black_turn(chance, events)

    def answer(self, aim: Aim | None, chance: Chance, events: list[Event]) -> None:
        """Go on from waiting for black's ticket: with the one entered, or by drawing one."""
        self.steps.clear()
        if aim:
            self._answer(aim, chance, events)
        else:
            self._black_turn(chance, events)


class Blocking(CompanionMode):
    games = ("solo",)
    setting_names = (
        "segment",
        "occupied",
        "tickets",
        "value",
        "trains",
        "black_trains",
        "end_trains",
        "stations",
        "network_bonus",
    )

    @classmethod
    def usual(cls, board: Map, seed: int) -> TableSetup:
        return replace(super().usual(board, seed), settings={"segment": "player"})

    def _start(self) -> None:
        self.state = _CardlessState(self.board, 1, self.rules)
        self.state.steps.append(Step("keep", 0))
        self.held = HeldTickets(self.board, self.rules, 1)
        self.events: list[Event] = []
        self.begun = False
        """Whether the first tickets are all in."""

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def step(self) -> str:
        """`keep`, `turn`, `black_ticket`, `block` or `over`."""
        return self.state.steps[-1].kind if self.state.steps else "over"

    @property
    def aim(self) -> Aim | None:
        """Black's ticket and where its train may go, while the person is choosing."""
        return self.state.steps[-1].data if self.step == "block" else None

    @property
    def skipped(self) -> tuple[tuple[str, str], ...]:
        """Tickets entered for black this turn that left nothing to block."""
        return self.state.steps[-1].data if self.step == "black_ticket" else ()

    @property
    def last_block(self) -> Event | None:
        """Black's latest turn, until the person takes theirs."""
        latest = (event for event in reversed(self.events) if event["type"] not in ("end", "reshuffle"))
        return event if (event := next(latest, None)) and event["type"] == "block" else None

    @property
    def last_turn(self) -> str:
        """What the person last did, in words, so that a slip is noticed."""
        return next((_in_words(e) for e in reversed(self.events) if e["type"] in ("claim", "said")), "")

    def result(self) -> scoring.Result:
        return scoring.results(self.position, self.state.tickets, self.rules)[0]

    def log(self) -> list[str]:
        return [_in_words(event) for event in self.events if event["type"] != "aim"]

    def position_parts(self) -> dict[str, Any]:
        refuse(None if self.step in ("turn", "block") else _WAITING[self.step])
        return {name: part for name, part in whole(self.state).items() if name not in ("hands", "row")}

    def lasting_taps(self) -> tuple[Tap, ...]:
        return (Tap("real_deck"),) * self.state.real_deck

    def check_same_history(self, old: CompanionMode) -> None:
        assert isinstance(old, Blocking)
        refuse(None if self.events == old.events else "Black would have played differently.")

    def _expect(self, step: str) -> None:
        refuse(None if self.step == step else _WAITING[self.step])

    def _end_turn(self) -> None:
        self.state.end_turn(self.chance, self.events)

    def _cards(self, supply: Supply, tap: Tap) -> list[tuple[Pile, int]]:
        """The cards of the companion's decks that make up a ticket."""
        if tap.number is None:
            return list(zip((supply.red, supply.blue), map(self.board.city, tap.cities), strict=True))
        mine = (
            i
            for i, t in enumerate(self.board.tickets)
            if (set(t.cities), t.value) == (set(tap.cities), tap.number)
        )
        card = max(mine)
        return [(supply.long if self.board.tickets[card].long else supply.printed, card)]

    def _on_ticket(self, tap: Tap) -> None:
        """At any time, since a ticket can be forgotten."""
        self.held.add(tap)
        self.state.tickets[0] = self.held.tickets(0)
        for pile, card in self._cards(self.state.supply, tap):
            withdraw(pile, card)

    def _on_drop(self, tap: Tap) -> None:
        self.held.drop(tap)
        self.state.tickets[0] = self.held.tickets(0)
        for side, (pile, card) in enumerate(self._cards(self.state.supply, tap)):
            if not any(cities[side] == tap.cities[side] for cities in self.held.pairs[0]):
                pile.bag[:] = sorted([*pile.bag, card])

    def _on_done(self, _tap: Tap) -> None:
        self._expect("keep")
        if self.begun:
            self._end_turn()
        else:
            self.state.steps[:], self.begun = [Step("turn", 0)], True

    def _on_cards(self, _tap: Tap) -> None:
        self._expect("turn")
        self.events.append({"type": "said", "words": "You drew cards."})
        self._end_turn()

    def _on_tickets(self, _tap: Tap) -> None:
        self._expect("turn")
        self.events.append({"type": "said", "words": "You drew tickets."})
        self.state.supply.before_draw(self.events)
        self.state.steps[:] = [Step("keep", 0)]

    def _on_claim(self, tap: Tap) -> None:
        self._expect("turn")
        track = self.board.track(cities_of(tap, 2), tap.number or 0)
        refuse(self.position.why_not_claim(0, track))
        self.state.claim(track, self.events)
        self._end_turn()

    def _on_station(self, tap: Tap) -> None:
        self._expect("turn")
        (city,) = cities_of(tap, 1)
        refuse(self.position.why_not_station(0, city))
        self.state.position = self.position.build(0, city)
        self.events.append({"type": "said", "words": f"You built a station in {city}."})
        self._end_turn()

    def _on_real_deck(self, _tap: Tap) -> None:
        self.state.real_deck = True

    def _on_own_deck(self, _tap: Tap) -> None:
        self.state.real_deck = False
        if self.step == "black_ticket":
            self.state.answer(None, self.chance, self.events)

    def _on_black_ticket(self, tap: Tap) -> None:
        self._expect("black_ticket")
        a, b = cities_of(tap, 2)
        if self.rules.uses_printed:
            self.held.named(tap)
        elif reason := why_invalid(self.board, a, b):
            refuse(f"{reason} Discard both cards and draw again for black.")
        for pile, card in self._cards(
            self.state.supply, tap if self.rules.uses_printed else Tap("", 0, (a, b))
        ):
            if card in pile.cards():
                withdraw(pile, card)
                pile.discard([card])
        if paths := detours(self.position, (a, b), self.rules.occupied):
            self.state.answer(Aim(self.position, (a, b), paths, self.skipped), self.chance, self.events)
        else:
            self.state.steps[:] = [Step("black_ticket", 0, (*self.skipped, (a, b)))]

    def _on_block(self, tap: Tap) -> None:
        self._expect("block")
        a, b = cities_of(tap, 2)
        move = Block((a, b), tap.number or 0)
        refuse(self.state.why_not(move))
        self.events += self.state.apply(move, self.chance)


def _in_words(event: Event) -> str:
    if event["type"] == "claim":
        return f"You claimed {pair(event['cities'])}, for {count(event['points'], 'point')}."
    return str(event.get("words") or describe(event, ["You"]))
