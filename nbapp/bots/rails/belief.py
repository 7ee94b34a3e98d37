"""Guessing an opponent's tickets from the tracks that it has claimed."""

from __future__ import annotations

import random
from collections.abc import Sequence
from math import exp

from nbapp.board.map import Ticket, bits
from nbapp.board.paths import cheapest
from nbapp.bots.rails.map_stats import POINT
from nbapp.bots.rails.network import LinkCosts
from nbapp.games.rails.pairing import appraise

FIRST_STEPS, LATER_STEPS = 40, 6
"""Changes tried for each ticket: before the first guess, and between guesses."""
HOPELESS = 3.0
"""How unlikely it is, as a logarithm, that a ticket is held which cannot be completed."""


class Belief:
    """Metropolis sampling of one seat's tickets.

    A set is likely when its ways explain the seat's tracks, above all those that nobody would claim for their
    points, and when little of it is left to build for the stage of the game.
    """

    def __init__(self, link_costs: LinkCosts, rng: random.Random) -> None:
        self.link_costs, self.rng = link_costs, rng
        board, stats = link_costs.map, link_costs.stats
        self._costs = link_costs.efforts.copy()
        self._evidence = {}
        for link in link_costs.own:
            self._costs[link] = stats.efforts[link] // 2
            dear = stats.efforts[link] / POINT - stats.spare_effort * board.lengths[link]
            self._evidence[link] = 3 + min(4, max(0, dear)) / 2
        self._per_train = 0.6 * (1 - link_costs.trains / stats.rules.trains) ** 2
        self._reached = sorted(link_costs.pieces)
        self._ways: dict[tuple[str, str], int | None] = {}
        self._tickets: list[Ticket] | None = None

    def guess(
        self, printed: int, pairs: int, deck: Sequence[Ticket], reds: list[str], blues: list[str]
    ) -> list[Ticket]:
        """So many tickets of each kind, from cards that nobody else holds."""
        held, steps = self._tickets, LATER_STEPS
        if held is None or not _dealable(held, deck, reds, blues):
            steps = FIRST_STEPS
            held = self.rng.sample(deck, min(printed, len(deck)))
            held += self._pairs(
                list(zip(self.rng.sample(reds, pairs), self.rng.sample(blues, pairs), strict=True))
            )
        now = self._likelihood(held)
        for step in range(steps * len(held)):
            changed = self._changed(held, step % len(held), deck, reds, blues)
            if changed and self.rng.random() < exp(min(0, (new := self._likelihood(changed)) - now)):
                held, now = changed, new
        self._tickets = held
        return held

    def _pairs(self, pairs: list[tuple[str, str]]) -> list[Ticket]:
        board, rules = self.link_costs.map, self.link_costs.stats.rules
        return [rules.house.valued(board, ticket) for ticket, _ in appraise(board, pairs, rules.value)]

    def _changed(
        self, held: list[Ticket], i: int, deck: Sequence[Ticket], reds: list[str], blues: list[str]
    ) -> list[Ticket] | None:
        """The tickets with one of them, or one city of a pair, swapped; None if the cards do not allow it."""
        rng = self.rng
        if held[i].kind != "random":
            new = rng.choice(deck)
            return None if held.count(new) >= deck.count(new) else [*held[:i], new, *held[i + 1 :]]
        side = rng.randrange(2)
        cards = (reds, blues)[side]
        city = rng.choice(self._reached if self._reached and rng.random() < 0.4 else cards)
        if city not in cards or any(t.kind == "random" and t.cities[side] == city for t in held):
            return None
        pair = (held[i].cities[0], city) if side else (city, held[i].cities[1])
        return [*held[:i], *self._pairs([pair]), *held[i + 1 :]]

    def _likelihood(self, tickets: list[Ticket]) -> float:
        ways = [self._way(ticket) for ticket in tickets]
        used = 0
        for way in ways:
            used |= way or 0
        explained = sum([self._evidence.get(link, 0) for link in bits(used)])
        trains = self.link_costs.length(bits(used))
        unlikely = (
            ways.count(None) + (trains > self.link_costs.trains) + 9 * sum([not t.valid for t in tickets])
        )
        unlikely += 9 * (sum([t.long for t in tickets]) > 1)
        return explained - self._per_train * trains - HOPELESS * unlikely

    def _way(self, ticket: Ticket) -> int | None:
        if ticket.cities not in self._ways:
            board = self.link_costs.map
            found = cheapest(board.neighbours, self._costs, *map(board.city, ticket.cities))
            self._ways[ticket.cities] = found and sum(1 << link for link in found[1])
        return self._ways[ticket.cities]


def _dealable(held: list[Ticket], deck: Sequence[Ticket], reds: list[str], blues: list[str]) -> bool:
    return all(
        t.cities[0] in reds and t.cities[1] in blues if t.kind == "random" else held.count(t) <= deck.count(t)
        for t in held
    )
