"""Sets of links that join tickets: reading, growing and pruning them. A set of links is a bitmask."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from nbapp.board.map import Ticket, bits
from nbapp.bots.rails.network import LinkCosts


def mask(links: Iterable[int]) -> int:
    return sum([1 << link for link in links])


class TicketWays(NamedTuple):
    """What a set of links would do for the tickets."""

    ways: dict[int, int]
    """For each ticket that it completes, by number, the links that the ticket needs."""
    joins: int
    """The links between those tickets."""
    joined: bool
    """Whether all the tickets are complete, and in one network."""

    @property
    def ticket_links(self) -> int:
        return reduce(or_, self.ways.values(), 0)

    @property
    def needed(self) -> int:
        return self.ticket_links | self.joins


class TicketTrees:
    """Each network that the seat has built counts as one city, so a plan is a small forest."""

    def __init__(self, link_costs: LinkCosts, tickets: Iterable[Ticket]) -> None:
        self.link_costs, board = link_costs, link_costs.map
        self.tickets = sorted(tickets, key=lambda ticket: -ticket.value)
        self.valid = [i for i, ticket in enumerate(self.tickets) if ticket.valid]
        node = {city: board.number[link_costs.pieces.get(city, city)] for city in board.cities}
        self.ends = [(node[a], node[b]) for a, b in (ticket.cities for ticket in self.tickets)]
        self._link_ends = [(node[a], node[b]) for a, b in (link.cities for link in board.links)]
        self._forest = cache(self._rooted)

    def _rooted(self, links: int) -> dict[int, tuple[int, int]]:
        """For each node of the links and the tickets: its tree's root, and the links that lead there."""
        exits: dict[int, list[tuple[int, int]]] = {node: [] for pair in self.ends for node in pair}
        for link in bits(links):
            a, b = self._link_ends[link]
            exits.setdefault(a, []).append((b, link))
            exits.setdefault(b, []).append((a, link))
        found: dict[int, tuple[int, int]] = {}
        for root in exits:
            if root not in found:
                found[root], queue = (root, 0), [root]
                for node in queue:
                    for other, link in exits[node]:
                        if other not in found:
                            found[other] = root, found[node][1] | 1 << link
                            queue.append(other)
        return found

    def _way(self, links: int, a: int, b: int) -> int | None:
        forest = self._forest(links)
        return forest[a][1] ^ forest[b][1] if forest[a][0] == forest[b][0] else None

    def read(self, links: int) -> TicketWays:
        ways = {i: way for i in self.valid if (way := self._way(links, *self.ends[i])) is not None}
        starts = [self.ends[i][0] for i in ways]
        joins = [self._way(links, starts[0], start) for start in starts]
        joined = len(ways) == len(self.tickets) > 0 and None not in joins
        return TicketWays(ways, reduce(or_, filter(None, joins), 0), joined)

    def connect(self, links: int, wanted: Collection[int], closed: int | None = None) -> int:
        """Add ways for the wanted tickets and then between them, as far as the trains go, and drop the rest."""
        costs = self.link_costs if closed is None else self.link_costs.without([closed])
        for i in sorted(wanted):
            links = self._extend(costs, links, *self.ends[i])
        starts = [self.ends[i][0] for i in sorted(wanted) if self._way(links, *self.ends[i]) is not None]
        for start in starts[1:]:
            links = self._extend(costs, links, start, starts[0])
        return self.read(links).needed

    def _extend(self, costs: LinkCosts, links: int, a: int, b: int) -> int:
        """By the easiest way, or else by the fewest trains, or else not at all."""
        if self._way(links, a, b) is None:
            cities, free = (costs.map.cities[a], costs.map.cities[b]), frozenset(bits(links))
            way = costs.way(cities, free, costs.efforts)
            if way and not costs.fits(free.union(way)):
                by_trains = zip(costs.costs_by_trains(), costs.efforts, strict=True)
                way = costs.way(cities, free, [effort and cost for cost, effort in by_trains])
                way = way if way and costs.fits(free.union(way)) else None
            return links | mask(way or ())
        return links

    def strip(self, links: int, wanted: Iterable[int]) -> int:
        """Without the branches that lead to no city of the wanted tickets."""
        forest, kept = self._forest(links), 0
        first: dict[int, int] = {}
        for root, way in (forest[node] for i in wanted for node in self.ends[i]):
            kept |= way ^ first.setdefault(root, way)
        return kept
