"""What the planner knows of a map before a train is laid."""

from functools import lru_cache
from itertools import combinations

from nbapp.board.map import GREY, Link, Map
from nbapp.board.paths import cheapest
from nbapp.bots.rails.style import Style
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import Rules

POINT = 100
"""Efforts are whole hundredths of a point, so that ties fall the same way on every machine."""
SAMPLED_CITIES = 12


class Survey:
    def __init__(self, board: Map, rules: Rules, players: int, style: Style) -> None:
        self.map, self.rules, self.style = board, rules, style
        doubles_open = Position.empty(board, players, rules).doubles_open
        self.hazards = [
            self._hazard(link, share, players, doubles_open)
            for link, share in zip(board.links, _traffic(board, rules), strict=True)
        ]
        """For each free link, the chance of losing it before the next turn."""
        self.efforts = [self._effort(link) for link in board.links]
        self.gains = [
            board.points[t.spaces] - style.spare_train * t.spaces - style.spare_claim for t in board.tracks
        ]
        """For each track, what claiming it is worth when no ticket needs it."""
        self.richest = sorted(board.tracks, key=lambda track: -self.gains[track.id])

    def _hazard(self, link: Link, share: float, players: int, doubles_open: bool) -> float:
        double = doubles_open and len(link.tracks) > 1
        if self.rules.blocker:
            return 0.0 if double else share + self.style.crowd  # black never takes a second track
        return (share / 3 + self.style.crowd) * (players - 1) / (3 if double else 1)

    def _effort(self, link: Link) -> int:
        style, track = self.style, link.tracks[0]
        cards = track.spaces + (track.kind == "tunnel") * 0.6 + track.locomotives * 0.5
        easy = track.colour == GREY or len(link.tracks) > 1
        cost = style.claim + cards * (style.train - style.grey * easy) + style.risk * self.hazards[link.id]
        return round(POINT * max(cost - style.greed * self.map.points[track.spaces], 0.2 * track.spaces))


survey = lru_cache(maxsize=16)(Survey)


def _traffic(board: Map, rules: Rules) -> list[float]:
    """For each link, the chance that it is a link picked from the shortest path of a ticket."""
    pairs = [
        (board.number[t.cities[0]], board.number[t.cities[1]]) for t in board.tickets if rules.uses_printed
    ]
    if rules.uses_random:
        pairs += combinations(range(0, len(board.cities), max(1, len(board.cities) // SAMPLED_CITIES)), 2)
    shares = [0.0] * len(board.links)
    for start, end in pairs:
        way = cheapest(board.neighbours, board.lengths, start, end)
        assert way
        for link in way[1]:
            shares[link] += 1 / len(way[1]) / len(pairs)
    return shares
