"""A game of Bucket List at one moment, hidden cards and all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from copy import copy

from nbapp.games.bucket import legal
from nbapp.games.bucket.dealer import Dealer
from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.rules import BucketRules, cards_in_play, check_playable
from nbapp.games.bucket.view import BucketView, seen
from nbapp.games.chance import Chance
from nbapp.games.protocol import Event, Move, Step

TALLIES = ("travels", "countries_stolen", "countries_lost", "cards_stolen", "recycles", "draws", "traps")


class BucketState:
    """Hands and face-down piles are bags, kept in name order."""

    def __init__(self, deck: Deck, players: int, rules: BucketRules) -> None:
        check_playable(deck, players, rules)
        self.deck, self.players, self.rules = deck, players, rules
        self.steps: list[Step] = []
        """Under the next decision also lie the dealer's chores, such as a card still to be drawn."""
        self.finished = False
        self.won: tuple[int, ...] = ()
        self.turns = 0
        self.passports: tuple[str, ...] = ()
        self.hands: list[list[str]] = [[] for _ in range(players)]
        self.giving: list[list[str]] = [[] for _ in range(players)]
        """Cards chosen to be passed round, face down until everyone has chosen."""
        self.countries: list[list[str]] = [[] for _ in range(players)]
        self.top: str | None = None
        self.unvisited = list(deck.countries)
        """The countries under the top one."""
        self.draw_pile = cards_in_play(deck, rules)
        self.shuffled: tuple[str, ...] | None = None
        self.discards: list[str] = []
        self.aside: list[str] = []
        self.misses = [0] * players
        self.counts: Counter[tuple[int, str]] = Counter()

    def start(self, chance: Chance) -> list[Event]:
        return Dealer(self, chance).deal()

    def apply(self, move: Move, chance: Chance) -> list[Event]:
        return Dealer(self, chance).play(move)

    def moves(self) -> list[Move]:
        return legal.moves(self._movers_view())

    def payments(self, move: Move) -> list[Move]:
        return legal.payments(self._movers_view(), move)

    def why_not(self, move: Move) -> str | None:
        return legal.why_not(self._movers_view(), move)

    def forced_move(self, people: int) -> Move | None:
        """Allowing a steal that cannot be stopped, unless not being asked would tell another person so."""
        if not self.steps or self.steps[-1].kind != "answer" or len(moves := self.moves()) > 1:
            return None
        traps = any(card.effect == "trap" and self.rules.includes(card) for card in self.deck.cards.values())
        return None if traps and people > 1 else moves[0]

    def _movers_view(self) -> BucketView:
        return self.view(self.steps[-1].seat, ())

    def view(self, seat: int | None, events: Sequence[Event]) -> BucketView:
        step, to_move, data = self.steps[-1] if self.steps else (None, None, None)
        return BucketView(
            seat=seat,
            to_move=to_move,
            step=step,
            steal=data if step == "answer" else None,
            cause=None if step == "answer" else data,
            hand=() if seat is None else tuple(self.hands[seat]),
            hand_sizes=tuple(map(len, self.hands)),
            passports=self.passports,
            countries=tuple(map(tuple, self.countries)),
            top=self.top,
            countries_left=len(self.unvisited) + (self.top is not None),
            draw_pile=len(self.draw_pile),
            discards=tuple(self.discards),
            aside=tuple(self.aside),
            misses=tuple(self.misses),
            turns=self.turns,
            winners=self.won,
            deck=self.deck,
            rules=self.rules,
            events=events,
            pending=tuple(self.steps),
            shuffled=self.shuffled,
        )

    def seen(self, event: Event, seat: int | None) -> Event:
        return seen(event, seat)

    def scores(self) -> list[dict[str, int]]:
        scores = [{"total": len(held), "countries": len(held)} for held in self.countries]
        if "bonus" in self.rules.house.hooks:
            bonuses = self.rules.house.bonuses([self.view(seat, ()) for seat in range(self.players)])
            for score, bonus in zip(scores, bonuses, strict=True):
                score.update(total=score["total"] + bonus, house_rules=bonus)
        return scores

    def tallies(self) -> list[dict[str, int]]:
        return [{name: self.counts[seat, name] for name in TALLIES} for seat in range(self.players)]

    def leaders(self) -> list[int]:
        most = max(map(len, self.countries))
        return [seat for seat, held in enumerate(self.countries) if len(held) == most]

    def winners(self) -> list[int]:
        return list(self.won)

    def copy(self) -> BucketState:
        twin = copy(self)
        for name in ("steps", "unvisited", "draw_pile", "discards", "aside", "misses", "counts"):
            setattr(twin, name, getattr(self, name).copy())
        for name in ("hands", "giving", "countries"):
            setattr(twin, name, [cards.copy() for cards in getattr(self, name)])
        return twin
