"""A seat's plan: the network that its tickets need, and good uses for the trains left over."""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import islice

from nbapp.board.map import GREY, Ticket, Track
from nbapp.bots.rails.network import Ground, Network
from nbapp.bots.rails.survey import POINT, Survey
from nbapp.games.rails.position import Position

RICH_TRACKS = 10


class Plan:
    def __init__(self, ground: Ground, tickets: tuple[Ticket, ...], network: Network) -> None:
        self.ground, self.tickets, self.network = ground, tickets, network
        self.style = ground.survey.style
        self.trains = ground.length(network.links)
        self.stations = ground.stations(network.links) or []
        legs = [self.open_tracks(link) for link in sorted(network.links) if ground.spaces[link]]
        self.legs = sorted(legs, key=lambda leg: (leg[0].colour == GREY, len(leg), -leg[0].spaces))
        """The open tracks of each link to claim. The fussiest come first, to have first call on the cards."""
        self._stakes: dict[int, float] = {}

    def open_tracks(self, link: int) -> list[Track]:
        ground = self.ground
        barred, spaces = ground.position.barred[ground.seat], ground.spaces[link]
        return [t for t in ground.map.links[link].tracks if t.spaces == spaces and not barred >> t.id & 1]

    def stake(self, link: int) -> float:
        """The points lost if a link of the plan is taken: the way round, or the tickets that need it."""
        if link not in self._stakes:
            ground = self.ground
            costs, rest = ground.efforts.copy(), self.network.links - {link}
            costs[link] = None
            way = ground.way(ground.map.links[link].cities, rest, costs)
            stake = 2.0 * sum(ticket.value for ticket, links in self.network.ways if link in links)
            if way is not None and ground.length(rest.union(way)) <= ground.trains:
                stake = min(stake, ground.effort(set(way) - rest) - (ground.efforts[link] or 0) / POINT)
            self._stakes[link] = max(stake, 0) + 1
        return self._stakes[link]

    @cached_property
    def ends(self) -> tuple[int, ...]:
        """The two ends of the longest line through the seat's tracks and its plan."""
        ground = self.ground
        exits: dict[int, list[tuple[int, int]]] = {}
        for i in ground.own + [leg[0].link for leg in self.legs]:
            link = ground.map.links[i]
            a, b = link.ends
            exits.setdefault(a, []).append((b, link.spaces))
            exits.setdefault(b, []).append((a, link.spaces))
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

    @cached_property
    def rich(self) -> list[Track]:
        """The open tracks outside the plan that score best."""
        ground = self.ground
        barred, planned = ground.position.barred[ground.seat], self.network.links
        room = ground.trains - self.trains
        found = (
            t
            for t in ground.survey.richest
            if t.spaces <= room and not barred >> t.id & 1 and t.link not in planned
        )
        return list(islice(found, RICH_TRACKS))


def _reach(exits: dict[int, list[tuple[int, int]]], start: int) -> dict[int, int]:
    far, queue = {start: 0}, [start]
    for city in queue:
        for other, spaces in exits[city]:
            if other not in far:
                far[other] = far[city] + spaces
                queue.append(other)
    return far


@lru_cache(maxsize=32)
def make_plan(survey: Survey, position: Position, seat: int, tickets: tuple[Ticket, ...]) -> Plan:
    ground = Ground(survey, position, seat)
    network = ground.serve(tickets)
    if survey.rules.network_bonus and not network.lost:
        network = ground.join(network, tickets, survey.style.join * 2 * survey.rules.network_bonus)
    return Plan(ground, tickets, network)
