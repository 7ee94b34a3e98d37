"""A rail game at one moment, and what each move does to it."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from nbapp.board.map import Ticket, Track
from nbapp.english import pair
from nbapp.games.chance import Chance
from nbapp.games.protocol import Event, Move, Pass, Step
from nbapp.games.rails import blocker, legal, scoring
from nbapp.games.rails.cards import LOCOMOTIVE
from nbapp.games.rails.components import RailComponents
from nbapp.games.rails.detours import Path
from nbapp.games.rails.moves import (
    Block,
    Claim,
    Draw,
    DrawTickets,
    Keep,
    LeaveTunnel,
    PayTunnel,
    Station,
    Take,
)
from nbapp.games.rails.pairing import Offer, formed_pairs
from nbapp.games.rails.payment import tunnel_price
from nbapp.games.rails.view import HIDDEN, Tunnel

_step = cache(Step)


def ticket_facts(tickets: Iterable[Ticket]) -> list[dict[str, object]]:
    return [{"cities": list(t.cities), "value": t.value, "kind": t.kind, "valid": t.valid} for t in tickets]


class RailState(RailComponents):
    """The rules of a turn, applied to the components."""

    def copy(self) -> RailState:
        twin = object.__new__(RailState)
        twin.__dict__ = self.__dict__.copy()
        twin.cards, twin.supply, twin.steps = self.cards.copy(), self.supply.copy(), self.steps.copy()
        twin.hands = [hand.copy() for hand in self.hands]
        twin.tickets, twin.formed = self.tickets.copy(), self.formed.copy()
        return twin

    moves = legal.moves
    payments = legal.payments
    why_not = legal.why_not

    def start(self, chance: Chance) -> list[Event]:
        events: list[Event] = []
        for seat, hand in enumerate(self.hands):
            cards = [self.cards.draw(chance, events) for _ in range(self.rules.hand)]
            dealt = {card: cards.count(card) for card in cards}
            hand.update(dealt)
            events.append({"type": "deal", "seat": seat, "count": self.rules.hand, "cards": dealt})
        self.cards.fill_row(chance, events)
        for seat in range(self.players):
            self.offer(seat, self.supply.first_deal(seat, chance, events), events)
        self.steps = [Step("turn", 0), *reversed(self.steps)]
        return events

    def apply(self, move: Move, chance: Chance) -> list[Event]:
        kind, seat, data = self.steps.pop()
        events: list[Event] = []
        match move:
            case Claim():
                self._claim(seat, move, chance, events)
            case Take() | Draw():
                self._draw(seat, move, kind == "turn", chance, events)
            case PayTunnel() | LeaveTunnel():
                self._end_tunnel(seat, data, move, chance, events)
            case Station(city, paid):
                self._spend(seat, paid)
                self.position = self.position.build(seat, city)
                events.append({"type": "station", "seat": seat, "city": city, "paid": dict(paid)})
                self._discard([paid], chance, events)
            case DrawTickets(deck):
                self.offer(
                    seat, self.supply.later_deal(deck, seat, self.formed[seat], chance, events), events
                )
            case Keep():
                self._keep(seat, data, move.tickets, events)
            case Block():
                self._block(data, self.position.map.track(move.cities, move.track), None, events)
            case Pass():
                events.append({"type": "pass", "seat": seat})
                self._pass(kind, seat, data, chance, events)
        if not self.steps and kind != "block":
            self.passes = self.passes + 1 if move.kind == "pass" and kind == "turn" else 0
            self._end_turn(seat, chance, events)
        return events

    def _pass(self, kind: str, seat: int, data: Any, chance: Chance, events: list[Event]) -> None:
        """Within a turn, only a house rule can leave no move. What was being decided must still be cleared away."""
        if kind == "keep":
            self._keep(seat, data, (), events)
        elif kind == "tunnel":
            self._end_tunnel(seat, data, LeaveTunnel(), chance, events)
        elif kind == "block":
            self._block(data, *blocker.pick(data, "random", (), chance), events)

    def _draw(self, seat: int, move: Draw | Take, first: bool, chance: Chance, events: list[Event]) -> None:
        if isinstance(move, Take):
            card = move.card
            events.append({"type": "take", "seat": seat, "card": card})
            self.cards.take(move.place, chance, events)
            first = first and card != LOCOMOTIVE
        else:
            card = self.cards.draw(chance, events)
            events.append({"type": "draw", "seat": seat, "card": card})
        self.hands[seat][card] += 1
        if first and (self.cards.spare or legal.card_moves(self, second=True)):
            self.steps.append(_step("second_card", seat))

    def _spend(self, seat: int, cards: Mapping[str, int], sign: int = 1) -> None:
        for card, number in cards.items():
            self.hands[seat][card] -= sign * number

    def _discard(self, heaps: Iterable[Mapping[str, int]], chance: Chance, events: list[Event]) -> None:
        for cards in heaps:
            self.cards.discard(cards)
        self.cards.fill_row(chance, events)

    def _claim(self, seat: int, move: Claim, chance: Chance, events: list[Event]) -> None:
        track = self.position.map.track(move.cities, move.track)
        self._spend(seat, move.paid)
        shown: tuple[str, ...] = ()
        if track.kind == "tunnel":
            shown = tuple(self.cards.draw(chance, events) for _ in range(min(3, self.cards.spare)))
            extra = tunnel_price(move.paid, shown)
            facts = {"cities": list(track.cities), "track": track.track, "paid": dict(move.paid)}
            events.append(
                {"type": "tunnel", "seat": seat, **facts, "shown": list(shown), "extra": extra.cards}
            )
            if extra.cards:
                self.steps.append(Step("tunnel", seat, Tunnel(track, move.paid, shown, extra)))
                return
        self._place(seat, track, move.paid, events)
        self._discard([move.paid, Counter(shown)] if shown else [move.paid], chance, events)

    def _end_tunnel(
        self, seat: int, tunnel: Tunnel, move: PayTunnel | LeaveTunnel, chance: Chance, events: list[Event]
    ) -> None:
        paid: Counter[str] = Counter()
        if isinstance(move, PayTunnel):
            self._spend(seat, move.paid)
            paid = Counter(tunnel.paid) + Counter(move.paid)
            self._place(seat, tunnel.track, paid, events)
        else:
            self._spend(seat, tunnel.paid, -1)
            events.append(
                {
                    "type": "leave_tunnel",
                    "seat": seat,
                    "cities": list(tunnel.track.cities),
                    "track": tunnel.track.track,
                }
            )
        self._discard([paid, Counter(tunnel.shown)], chance, events)

    def _place(self, seat: int, track: Track, paid: Mapping[str, int], events: list[Event]) -> None:
        self.position = self.position.claim(seat, track)
        events.append(
            {
                "type": "claim",
                "seat": seat,
                "cities": list(track.cities),
                "track": track.track,
                "colour": track.colour,
                "paid": dict(paid),
                "spaces": track.spaces,
                "points": self.position.map.points[track.spaces],
            }
        )

    def offer(self, seat: int, offer: Offer, events: list[Event]) -> None:
        if offer.printed or offer.red:
            cards = {"printed": ticket_facts(offer.printed), "red": list(offer.red), "blue": list(offer.blue)}
            events.append(
                {"type": "offer", "seat": seat, "count": len(offer.printed), "pairs": len(offer.red), **cards}
            )
            self.steps.append(Step("keep", seat, offer))

    def _keep(self, seat: int, offer: Offer, kept: tuple[Ticket, ...], events: list[Event]) -> None:
        self.supply.take_back(offer, kept)
        self.tickets[seat] += kept
        if offer.red:
            self.formed[seat] = formed_pairs(self.tickets[seat])
        events.append({"type": "keep", "seat": seat, "count": len(kept), "tickets": ticket_facts(kept)})

    def _end_turn(self, seat: int, chance: Chance, events: list[Event]) -> None:
        rules = self.rules
        self.turns += 1
        if self.turns_left is not None:
            self.turns_left -= 1
        elif self.position.trains[seat] <= rules.end_trains:
            self.turns_left = self.players if rules.last_round else 0
            if self.turns_left:
                events.append({"type": "last_round", "seat": seat, "trains": self.position.trains[seat]})
        if self.turns_left == 0:
            self._end("trains", events)
        elif rules.blocker:
            self._black_turn(chance, events)
        elif self.passes == self.players:
            self._end("passes", events)
        else:
            self._next_turn((seat + 1) % self.players, events)

    def _black_turn(self, chance: Chance, events: list[Event]) -> None:
        if self.rules.house and "block" in self.rules.house.hooks:
            rng = random.Random(chance.below("house rules", 2**64))
            if event := blocker.house_block(self.view(0, ()), rng):
                chance.outcomes.append(pair(event["cities"]))
                self._put_black_train(self.position.map.track(event["cities"], event["track"]), event, events)
                return
        self._answer(blocker.take_aim(self.position, self.supply, chance, events), chance, events)

    def _answer(self, aim: blocker.Aim, chance: Chance, events: list[Event]) -> None:
        if self.rules.segment == "player" and aim.links():
            events.append({"type": "aim", "ticket": list(aim.ticket) if aim.ticket else None})
            self.steps.append(Step("block", 0, aim))
        else:
            self._block(aim, *blocker.pick(aim, self.rules.segment, self.tickets[0], chance), events)

    def _block(self, aim: blocker.Aim, track: Track | None, path: Path | None, events: list[Event]) -> None:
        self._put_black_train(track, aim.event(track, path), events)

    def _put_black_train(self, track: Track | None, event: Event, events: list[Event]) -> None:
        self.position = self.position.block(track)
        events.append(event)
        if self.position.black_trains <= self.rules.end_trains:
            self._end("black_trains", events)
        else:
            self._next_turn(0, events)

    def _next_turn(self, seat: int, events: list[Event]) -> None:
        if self.rules.house and (rule := self.rules.house.ending(self.view(None, ()))):
            self._end("house_rule", events)
            events[-1]["rule"] = rule
        elif self.turns >= self.rules.turn_limit:
            self._end("turn_limit", events)
        else:
            self.steps.append(_step("turn", seat))

    def _end(self, reason: str, events: list[Event]) -> None:
        self.finished = reason != "turn_limit"
        self._final = self.results()
        totals = [result.total for result in self._final]
        events.append(
            {
                "type": "end",
                "reason": reason,
                "totals": totals,
                "winners": self.winners() if self.finished else [],
            }
        )

    def results(self) -> list[scoring.Result]:
        if self._final:
            return self._final
        results = scoring.results(self.position, self.tickets, self.rules)
        if "bonus" in self.rules.house.hooks:
            bonuses = self.rules.house.bonuses([self.view(seat, ()) for seat in range(self.players)])
            for result, bonus in zip(results, bonuses, strict=True):
                result.parts["house_rules"] = bonus
        return results

    def scores(self) -> list[dict[str, int]]:
        return [{"total": result.total, **result.parts} for result in self.results()]

    def tallies(self) -> list[dict[str, int]]:
        return [
            {
                "tickets": len(r.tickets),
                "completed": sum(r.completed),
                "longest": r.longest,
                "trains_left": trains,
            }
            for r, trains in zip(self.results(), self.position.trains, strict=True)
        ]

    def winners(self) -> list[int]:
        return scoring.winners(self.position, self.results())

    def seen(self, event: Event, seat: int | None) -> Event:
        hidden = HIDDEN.get(event["type"])
        return event | dict.fromkeys(hidden) if hidden and event["seat"] != seat else event
