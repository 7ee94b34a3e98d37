"""A seat's plan: the network that its tickets need, and good uses for the trains left over."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import islice

from nbapp.board.map import GREY, Map, Ticket, Track
from nbapp.board.paths import grow
from nbapp.bots.rails.map_stats import POINT, MapStats, SpareTrack
from nbapp.bots.rails.network import LinkCosts, PlannedNetwork
from nbapp.games.rails.position import Position

RICH_TRACKS = 10


class Plan:
    def __init__(
        self,
        link_costs: LinkCosts,
        tickets: tuple[Ticket, ...],
        network: PlannedNetwork,
        extras: Iterable[int] = (),
    ) -> None:
        self.link_costs, self.tickets, self.network = link_costs, tickets, network
        self.weights = link_costs.stats.weights
        self.trains = link_costs.length(network.links)
        self.stations = link_costs.stations(network.links) or []
        legs = [self.open_tracks(link) for link in sorted(network.links) if link_costs.spaces[link]]
        self.legs = sorted(legs, key=lambda leg: (leg[0].colour == GREY, len(leg), -leg[0].spaces))
        """The open tracks of each link to claim. Those with the least choice of colour come first."""
        self.extras = [self.open_tracks(link) for link in extras]
        """Likewise for links that no ticket needs, but that are chosen already."""
        self._rivals = sum(link_costs.position.held) - link_costs.position.held[link_costs.seat]
        self.served = dict.fromkeys(network.links, 0)
        """For each link, the points that its tickets swing by."""
        for ticket, way in network.ways:
            for link in way:
                self.served[link] += 2 * ticket.value
        self._stakes: dict[int, float] = {}

    def open_tracks(self, link: int) -> list[Track]:
        link_costs = self.link_costs
        barred, spaces = link_costs.position.barred[link_costs.seat], link_costs.spaces[link]
        return [t for t in link_costs.map.links[link].tracks if t.spaces == spaces and not barred >> t.id & 1]

    def stake(self, link: int) -> float:
        """The points lost if a link of the plan is taken: the way round, or the tickets that need it."""
        if link not in self._stakes:
            link_costs = self.link_costs
            costs, rest = link_costs.efforts.copy(), self.network.links - {link}
            costs[link] = None
            way = link_costs.way(link_costs.map.links[link].cities, rest, costs)
            stake: float = self.served[link]
            if way is not None and link_costs.length(rest.union(way)) <= link_costs.trains:
                stake = min(
                    stake, link_costs.effort(set(way) - rest) - (link_costs.efforts[link] or 0) / POINT
                )
            self._stakes[link] = max(stake, 0)
        return self._stakes[link]

    def hazard(self, track: Track) -> float:
        """The chance of losing a track before the next turn. It is greater beside another's trains."""
        stats, (a, b) = self.link_costs.stats, track.ends
        near = bool(stats.touching[a] & self._rivals) + bool(stats.touching[b] & self._rivals)
        return stats.hazards[track.link] + self.weights.near * near + self.weights.gap * (near == 2)

    @cached_property
    def ends(self) -> tuple[int, ...]:
        """The two ends of the longest line through the seat's tracks and its plan."""
        return _line(
            self.link_costs.map,
            tuple(sorted(self.link_costs.own + [leg[0].link for leg in self.legs + self.extras])),
        )

    @cached_property
    def drawable_costs(self) -> list[tuple[int, float, int, int]]:
        """For tickets that might be drawn: the value, and the effort, trains and links to reach both cities."""
        link_costs, board = self.link_costs, self.link_costs.map
        # One search adds up all three, side by side in a number.
        costs = [
            None if spaces is None or effort is None else spaces and (effort << 32 | spaces << 16 | 1)
            for effort, spaces in zip(link_costs.efforts, link_costs.spaces, strict=True)
        ]
        for link in self.network.links:
            costs[link] = 0
        far = grow(board.neighbours, costs, self.ends[0] if self.ends else 0).distance
        held = {ticket.cities for ticket in self.tickets}
        found = []
        for cities, a, b, value in link_costs.stats.drawable:
            if cities not in held:
                cost = far[a] + far[b] if a in far and b in far else (1 << 48) - 1
                found.append((value, (cost >> 32) / POINT, cost >> 16 & 0xFFFF, cost & 0xFFFF))
        return found

    @cached_property
    def taken(self) -> int:
        """The tracks that spare trains cannot go on: barred, or in the plan."""
        link_costs = self.link_costs
        return link_costs.position.barred[link_costs.seat] | sum(
            [link_costs.map.links[leg[0].link].mask for leg in self.legs + self.extras]
        )

    @cached_property
    def rich(self) -> list[SpareTrack]:
        """The open tracks outside the plan that score best."""
        room, taken = self.link_costs.trains - self.trains, self.taken
        found = (s for s in self.link_costs.stats.richest if not taken & s[1] and s[2].spaces <= room)
        return list(islice(found, RICH_TRACKS))


@lru_cache(maxsize=32)
def _line(board: Map, links: tuple[int, ...]) -> tuple[int, ...]:
    """In a tree, the city farthest from any other is an end of the longest line. Loops are not looked for."""
    exits: dict[int, list[tuple[int, int]]] = {}
    for i in links:
        a, b = board.links[i].ends
        exits.setdefault(a, []).append((b, board.lengths[i]))
        exits.setdefault(b, []).append((a, board.lengths[i]))
    best: tuple[int, tuple[int, ...]] = 0, ()
    left = set(exits)
    while left:
        first = _reach(exits, min(left))
        start = max(first, key=first.__getitem__)
        second = _reach(exits, start)
        end = max(second, key=second.__getitem__)
        best = max(best, (second[end], (start, end)))
        left -= first.keys()
    return best[1]


def _reach(exits: dict[int, list[tuple[int, int]]], start: int) -> dict[int, int]:
    far, queue = {start: 0}, [start]
    for city in queue:
        for other, spaces in exits[city]:
            if other not in far:
                far[other] = far[city] + spaces
                queue.append(other)
    return far


@lru_cache(maxsize=32)
def make_plan(stats: MapStats, position: Position, seat: int, tickets: tuple[Ticket, ...]) -> Plan:
    link_costs = LinkCosts(stats, position, seat)
    return Plan(link_costs, tickets, link_costs.serve(tickets))
