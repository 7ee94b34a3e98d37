"""The planner's statistics of an empty map: each link's effort and hazard, and the tickets that may be drawn."""

import random
from collections.abc import Iterable
from functools import cache, lru_cache

from nbapp.board.map import GREY, Link, Map, Ticket, Track
from nbapp.bots.rails.weights import Weights
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules

POINT = 100
"""Efforts are whole hundredths of a point, so that ties fall the same way on every machine."""
SAMPLE = 40

DrawableTicket = tuple[tuple[str, str], int, int, int]
"""A ticket's cities by name, then by number, and its value."""
SpareTrack = tuple[float, int, Track]
"""What a track is worth when no ticket needs it, its bit, and the track. Lists of them are best first."""


class MapStats:
    def __init__(self, board: Map, rules: RailRules, players: int, weights: Weights) -> None:
        self.map, self.rules, self.weights = board, rules, weights
        doubles_open = Position.empty(board, players, rules).doubles_open
        self.hazards = [
            self._hazard(link, share, players, doubles_open)
            for link, share in zip(board.links, _traffic(board, rules), strict=True)
        ]
        """For each free link, the chance of losing it before the next turn."""
        self.efforts = [self._effort(link) for link in board.links]
        self.drawable = _drawable(board, rules)
        self.spare_effort = self._spare_effort()
        self.touching = [sum(board.links[link].mask for _, link in pairs) for pairs in board.neighbours]
        self.richest = self._spares(board.tracks, 0)
        self.onward = cache(self._onward)

    def _spare_effort(self) -> float:
        """The effort for each train on the map's best links, which is what a train costs anyway."""
        links = sorted(self.map.links, key=lambda link: self.efforts[link.id] / link.spaces)
        effort = trains = 0
        for link in links:
            if trains < 2 * self.rules.trains:
                effort, trains = effort + self.efforts[link.id], trains + link.spaces
        return effort / trains / POINT

    def _onward(self, city: int) -> list[SpareTrack]:
        """The tracks that would lengthen a line that ends at a city."""
        tracks = (track for _, link in self.map.neighbours[city] for track in self.map.links[link].tracks)
        return self._spares(tracks, self.weights.trail * self.rules.longest_bonus / 10)

    def _spares(self, tracks: Iterable[Track], per_space: float) -> list[SpareTrack]:
        weights, points = self.weights, self.map.points
        found = [
            (
                points[t.spaces] + (per_space - weights.spare_train) * t.spaces - weights.spare_claim,
                1 << t.id,
                t,
            )
            for t in tracks
        ]
        return sorted(found, key=lambda spare: -spare[0])

    def _hazard(self, link: Link, share: float, players: int, doubles_open: bool) -> float:
        double = doubles_open and len(link.tracks) > 1
        if self.rules.blocker:
            return 0.0 if double else share + self.weights.crowd  # black never takes a second track
        return (share / 3 + self.weights.crowd) * (players - 1) / (3 if double else 1)

    def _effort(self, link: Link) -> int:
        weights, track = self.weights, link.tracks[0]
        cards = track.spaces + (track.kind == "tunnel") * weights.tunnel + track.locomotives * weights.ferry
        easy = track.colour == GREY or len(link.tracks) > 1
        cost = (
            weights.claim
            + cards * (weights.train - weights.grey * easy)
            + weights.risk * self.hazards[link.id]
        )
        return round(POINT * max(cost - weights.greed * self.map.points[track.spaces], 0.2 * track.spaces))


stats_for = lru_cache(maxsize=16)(MapStats)


def _as_drawn(board: Map, rules: RailRules, ticket: Ticket) -> DrawableTicket:
    a, b = ticket.cities
    return ticket.cities, board.city(a), board.city(b), rules.house.valued(board, ticket).value


def _printed(board: Map, rules: RailRules) -> list[DrawableTicket]:
    return [_as_drawn(board, rules, ticket) for ticket in board.tickets if not ticket.long]


def _random(board: Map, rules: RailRules, most: int) -> list[DrawableTicket]:
    """A fixed sample of the valid random tickets."""
    rng, count = random.Random(0), len(board.cities)
    ends = dict.fromkeys((int(rng.random() * count), int(rng.random() * count)) for _ in range(most))
    pairs = ((board.cities[a], board.cities[b]) for a, b in ends if a != b)
    return [
        _as_drawn(board, rules, Ticket(cities, board.distance(*cities, rules.value), "random"))
        for cities in pairs
        if not board.link(*cities)
    ]


@lru_cache(maxsize=16)
def _drawable(board: Map, rules: RailRules) -> list[DrawableTicket]:
    """The tickets that a later draw might bring."""
    if rules.uses_random:
        return _random(board, rules, SAMPLE)
    printed = _printed(board, rules)
    return printed[:: 1 + len(printed) // (2 * SAMPLE)]


@lru_cache(maxsize=16)
def _traffic(board: Map, rules: RailRules) -> list[float]:
    """For each link, the chance that it is a link picked from the shortest path of a ticket."""
    tickets = _printed(board, rules) if rules.uses_printed else []
    if rules.uses_random:
        tickets += _random(board, rules, 4 * SAMPLE)
    shares = [0.0] * len(board.links)
    for _, start, end, _ in tickets:
        links = board.tree(end).links(start)
        for link in links:
            shares[link] += 1 / len(links) / len(tickets)
    return shares
