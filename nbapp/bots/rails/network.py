"""Choosing the links that join a seat's tickets. Cards play no part in this."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nbapp.board.map import Ticket, bits
from nbapp.board.paths import cheapest
from nbapp.bots.rails.survey import POINT, Survey
from nbapp.games.rails.position import Position


class Network(NamedTuple):
    """Links still to be gained, and what they would complete."""

    links: frozenset[int] = frozenset()
    ways: tuple[tuple[Ticket, list[int]], ...] = ()
    """Each unfinished ticket that it serves, with the links that the ticket lacks."""
    lost: tuple[Ticket, ...] = ()


class Ground:
    """The board as one seat finds it: the effort and the trains that each link would take."""

    def __init__(self, survey: Survey, position: Position, seat: int) -> None:
        self.survey, self.position, self.seat = survey, position, seat
        self.map = survey.map
        self.trains = position.trains[seat]
        self.spaces = position.costs(seat)
        self.efforts: list[int | None] = list(survey.efforts)
        self.own: list[int] = []
        for link in bits(position.occupied):
            if self.spaces[link] == 0:
                self.efforts[link] = 0
                self.own.append(link)
            elif self.spaces[link] is None:
                self.efforts[link] = self._loan(link) if position.stations_each else None

    def _loan(self, link: int) -> int | None:
        """The effort of crossing another's link with a station."""
        if any(city in self.position.stations[self.seat] for city in self.map.links[link].cities):
            return 1
        return round(POINT * self.survey.style.station) if self.position.stations_left(self.seat) else None

    def effort(self, links: Iterable[int]) -> float:
        return sum([self.efforts[link] or 0 for link in links]) / POINT

    def length(self, links: Iterable[int]) -> int:
        return sum([self.spaces[link] or 0 for link in links])

    def way(self, cities: Sequence[str], free: Iterable[int], costs: list[int | None]) -> list[int] | None:
        """The links to gain on the easiest way between two cities, when some come free."""
        costs, number = costs.copy(), self.map.number
        for link in free:
            costs[link] = 0
        found = cheapest(self.map.neighbours, costs, number[cities[0]], number[cities[1]])
        return found and [link for link in found[1] if self.spaces[link] != 0]

    def add(self, network: Network, ticket: Ticket) -> Network:
        """Serve one more ticket: by the easiest way, or else by the fewest trains, or else not at all."""
        links, ways, lost = network
        for costs in (self.efforts, None) if ticket.valid else ():
            way = self.way(ticket.cities, links, costs or self._thrifty())
            if way is None:
                break
            if not way:
                return network
            if self.fits(more := links.union(way)):
                return Network(more, (*ways, (ticket, way)), lost)
        return Network(links, ways, (*lost, ticket))

    def _thrifty(self) -> list[int | None]:
        lendable = self.position.stations_left(self.seat) or self.position.stations[self.seat]
        return [
            (effort if lendable else None) if spaces is None else spaces and spaces * 3 * POINT + POINT
            for spaces, effort in zip(self.spaces, self.efforts, strict=True)
        ]

    def fits(self, links: frozenset[int]) -> bool:
        return self.length(links) <= self.trains and self.stations(links) is not None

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

    def serve(self, tickets: Iterable[Ticket]) -> Network:
        network = Network()
        for ticket in sorted(tickets, key=lambda ticket: -ticket.value):
            network = self.add(network, ticket)
        return self.improve(network)

    def improve(self, network: Network) -> Network:
        """Route each ticket again, now that the links of the later ones come free."""
        links, ways = network.links, list(network.ways)
        for i, (ticket, way) in enumerate(ways[:-1]):
            others = frozenset(link for j, (_, other) in enumerate(ways) if j != i for link in other)
            if not others.issuperset(way) and (new := self.way(ticket.cities, others, self.efforts)):
                better = others.union(new)
                if self.effort(better) < self.effort(links) and self.fits(better):
                    links, ways[i] = better, (ticket, new)
        return Network(links, tuple(ways), network.lost)

    def join(self, network: Network, tickets: Sequence[Ticket], worth: float) -> Network:
        """Make one network of all the tickets, if the effort is less than its worth."""
        links = network.links
        for ticket in tickets[1:]:
            way = self.way((tickets[0].cities[0], ticket.cities[0]), links, self.efforts)
            if way is None:
                return network
            links = links.union(way)
        if self.effort(links - network.links) <= worth and self.fits(links):
            return network._replace(links=links)
        return network
