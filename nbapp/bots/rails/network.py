"""Choosing the links that join a seat's tickets. Cards play no part in this."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from nbapp.board.map import Map, Ticket, bits
from nbapp.board.paths import cheapest
from nbapp.bots.rails.map_stats import POINT, MapStats
from nbapp.games.rails.position import Position
from nbapp.games.rails.scoring import networks
from nbapp.games.rails.settings import RailRules


class PlannedNetwork(NamedTuple):
    """Links still to be gained, and what they would complete."""

    links: frozenset[int] = frozenset()
    ways: tuple[tuple[Ticket, list[int]], ...] = ()
    """Each unfinished ticket that it serves, with the links that the ticket lacks."""
    lost: tuple[Ticket, ...] = ()
    joins: frozenset[int] | None = None
    """The links that make one network of all the tickets, if the plan is to have one."""


@lru_cache(maxsize=16)
def _holding(board: Map, held: int) -> tuple[list[int], dict[str, str]]:
    """The links of some tracks, and a label for each of their cities that the rest of its network shares."""
    tracks = [board.tracks[i] for i in bits(held)]
    return [track.link for track in tracks], networks(tracks)


def in_time(lengths: list[int], trains: int, rules: RailRules, last_round: bool) -> bool:
    """Whether links can all be claimed, the longest last, before the lack of trains ends the game."""
    total, late = sum(lengths), 1 + (last_round and rules.last_round)
    if trains - total > rules.end_trains or not total:
        return True
    return total <= trains and (
        len(lengths) < late or trains - sum(sorted(lengths)[:-late]) > rules.end_trains
    )


class LinkCosts:
    """The board as one seat finds it: the effort and the trains that each link would take."""

    def __init__(self, stats: MapStats, position: Position, seat: int) -> None:
        self.stats, self.position, self.seat = stats, position, seat
        self.map = stats.map
        self.trains = position.trains[seat]
        self.spaces = position.costs(seat)
        self.efforts: list[int | None] = list(stats.efforts)
        self.own, self.pieces = _holding(stats.map, position.held[seat])
        spaces, efforts = self.spaces, self.efforts
        for link in bits(position.occupied):
            if not spaces[link]:
                efforts[link] = (
                    self._loan(link) if position.stations_each and spaces[link] is None else spaces[link]
                )

    def _loan(self, link: int) -> int | None:
        """The effort of crossing another's link with a station."""
        if not (sum(self.position.held) | self.position.black) & self.map.links[link].mask:
            return None  # a house rule has closed it, so there is nothing to borrow
        if any(city in self.position.stations[self.seat] for city in self.map.links[link].cities):
            return 1
        return round(POINT * self.stats.weights.station) if self.position.stations_left(self.seat) else None

    def effort(self, links: Iterable[int]) -> float:
        return sum([self.efforts[link] or 0 for link in links]) / POINT

    def length(self, links: Iterable[int]) -> int:
        return sum([self.spaces[link] or 0 for link in links])

    def way(self, cities: Sequence[str], free: Iterable[int], costs: list[int | None]) -> list[int] | None:
        """The links to gain on the easiest way between two cities, when some come free."""
        if self.pieces.get(cities[0], 0) == self.pieces.get(cities[1]):
            return []
        costs, number = costs.copy(), self.map.number
        for link in free:
            costs[link] = 0
        found = cheapest(self.map.neighbours, costs, number[cities[0]], number[cities[1]])
        return found and [link for link in found[1] if self.spaces[link] != 0]

    def add(self, network: PlannedNetwork, ticket: Ticket) -> PlannedNetwork:
        """Serve one more ticket: by the easiest way, or else by the fewest trains, or else not at all."""
        links, ways, lost, _ = network
        for costs in (self.efforts, None) if ticket.valid else ():
            way = self.way(ticket.cities, links, costs or self.costs_by_trains())
            if way is None:
                break
            if not way:
                return network
            if self.fits(more := links.union(way)):
                return PlannedNetwork(more, (*ways, (ticket, way)), lost)
        return PlannedNetwork(links, ways, (*lost, ticket))

    def costs_by_trains(self) -> list[int | None]:
        lendable = self.position.stations_left(self.seat) or self.position.stations[self.seat]
        return [
            (effort if lendable else None) if spaces is None else spaces and spaces * 3 * POINT + POINT
            for spaces, effort in zip(self.spaces, self.efforts, strict=True)
        ]

    def fits(self, links: frozenset[int]) -> bool:
        lengths = [self.spaces[link] or 0 for link in links]
        return in_time(lengths, self.trains, self.stats.rules, True) and self.stations(links) is not None

    def stations(self, links: Iterable[int]) -> list[str] | None:
        """Where to build, so that each link held by another has a station; None if that cannot be."""
        position, seat = self.position, self.seat
        if not position.stations_each:
            return []
        idle, new = list(position.stations[seat]), []
        for link in sorted(link for link in links if self.spaces[link] is None):
            cities = self.map.links[link].cities
            if built := [city for city in cities if city in idle]:
                idle.remove(built[0])
            elif free := [c for c in cities if c not in new and not position.why_not_station(seat, c)]:
                new.append(free[0])
            else:
                return None
        return new if len(new) <= position.stations_left(seat) else None

    def serve(self, tickets: Sequence[Ticket], given: frozenset[int] = frozenset()) -> PlannedNetwork:
        """A network for the tickets. It may use some given links at no effort, and leaves trains for them all."""
        network = PlannedNetwork(given)
        for ticket in sorted(tickets, key=lambda ticket: -ticket.value):
            network = self.add(network, ticket)
        network = self.improve(network, given)
        if (bonus := self.stats.rules.network_bonus) and not network.lost:
            network = self.join(network, tickets, self.stats.weights.join * bonus)
        return network

    def without(self, links: Iterable[int]) -> LinkCosts:
        """A copy in which some links cannot be used."""
        other = copy(self)
        other.efforts = self.efforts.copy()
        for link in links:
            other.efforts[link] = None
        return other

    def improve(self, network: PlannedNetwork, given: frozenset[int]) -> PlannedNetwork:
        """Route each ticket again, now that the links of the later ones come free."""
        links, ways = network.links, list(network.ways)
        for i, (ticket, way) in enumerate(ways[:-1]):
            others = given.union(*[other for j, (_, other) in enumerate(ways) if j != i])
            if not others.issuperset(way) and (new := self.way(ticket.cities, others, self.efforts)):
                better = others.union(new)
                if self.effort(better) < self.effort(links) and self.fits(better):
                    links, ways[i] = better, (ticket, new)
        return PlannedNetwork(links, tuple(ways), network.lost)

    def join(self, network: PlannedNetwork, tickets: Sequence[Ticket], worth: float) -> PlannedNetwork:
        """Make one network of all the tickets, if the effort is less than its worth."""
        links, joins = network.links, []
        for ticket in tickets[1:]:
            way = self.way((tickets[0].cities[0], ticket.cities[0]), links, self.efforts)
            if way is None:
                return network
            links = links.union(way)
            joins += way
        if self.effort(links - network.links) <= worth and self.fits(links):
            return network._replace(links=links, joins=frozenset(joins))
        return network
