"""Where everything lies on a drawn board, in pixels: cities, bent links, single spaces, and names."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from nbapp.board.map import Link, Map, Track
from nbapp.board.placement import CITY as CITY
from nbapp.board.placement import SPACE

Point = complex
"""x + yj, with y growing southwards."""

LANE = 12.5
"""From one track of a double to the next."""
NAME_SIZE = 13
_CELL, _BADGE = 32.0, 15.0
_BENDS = (0.07, -0.07, 0.13, -0.13, 0.2, -0.2, 0.28, -0.28)


class Space(NamedTuple):
    centre: Point
    direction: Point
    length: float


class Curve(NamedTuple):
    """A link's centre line, bowed sideways by a share of its length."""

    start: Point
    end: Point
    bend: float

    def at(self, share: float, offset: float = 0) -> Point:
        chord = self.end - self.start
        point = self.start + chord * (share + 4j * self.bend * share * (1 - share))
        return point + 1j * offset * self.direction(share) if offset else point

    def direction(self, share: float) -> Point:
        tangent = (self.end - self.start) * (1 + 4j * self.bend * (1 - 2 * share))
        return tangent / abs(tangent)

    def shares(self, gap: float, clear: float) -> list[float]:
        """Evenly spread places about `gap` apart, keeping `clear` of both cities."""
        length = abs(self.end - self.start)
        edge, steps = min(clear / length, 0.5), max(1, round((length - 2 * clear) / gap))
        return [edge + (1 - 2 * edge) * i / steps for i in range(steps + 1)]


class Name(NamedTuple):
    centre: Point
    lines: tuple[str, ...]


class _Grid:
    """Round obstacles, found by neighbourhood."""

    def __init__(self) -> None:
        self.cells: dict[tuple[int, int], list[tuple[Point, float, int]]] = defaultdict(list)

    def add(self, point: Point, radius: float, owner: int = -1) -> None:
        self.cells[int(point.real // _CELL), int(point.imag // _CELL)].append((point, radius, owner))

    def near(self, point: Point, wide: float, tall: float) -> Iterator[tuple[Point, float, int]]:
        for x in range(int((point.real - wide) // _CELL), int((point.real + wide) // _CELL) + 1):
            for y in range(int((point.imag - tall) // _CELL), int((point.imag + tall) // _CELL) + 1):
                yield from self.cells.get((x, y), ())


class Geometry:
    def __init__(self, board: Map) -> None:
        self.map = board
        self.cities, self.width, self.height = board.placement
        self.curves = [
            Curve(self.cities[a], self.cities[b], 0) for a, b in (link.cities for link in board.links)
        ]
        if len(board.links) <= 1500:
            self._bend()
        self.spaces = [self._spaces(track) for track in board.tracks]
        self.names = self._place_names()

    def offset(self, track: Track) -> float:
        return (track.track - (len(self.map.links[track.link].tracks) - 1) / 2) * LANE

    def line(self, link: int, offset: float = 0, clear: float = 0) -> list[Point]:
        """Points along a link, or along one of its tracks."""
        curve = self.curves[link]
        return [curve.at(share, offset) for share in curve.shares(20 if curve.bend else 1e9, clear)]

    def clear_of_names(self, link: int) -> Point:
        """The place nearest a link's middle where a badge hides least of any name."""
        curve = self.curves[link]
        middle, reach = curve.at(0.5), abs(curve.end - curve.start) + 100
        near = [
            (n.centre, *half_size(n.lines)) for n in self.names.values() if abs(n.centre - middle) < reach
        ]

        def hidden(point: Point) -> float:
            return sum(max(0, _BADGE - _outside(point - centre, wide, tall)) for centre, wide, tall in near)

        return min(map(curve.at, (0.5, 0.42, 0.58, 0.34, 0.66)), key=hidden)

    def _spaces(self, track: Track) -> list[Space]:
        curve, offset = self.curves[track.link], self.offset(track)
        edge = min((CITY + 5) / abs(curve.end - curve.start), 0.3)
        ends = [curve.at(edge + (1 - 2 * edge) * i / track.spaces, offset) for i in range(track.spaces + 1)]
        spaces = []
        for a, b in pairwise(ends):
            length = abs(b - a)
            spaces.append(
                Space((a + b) / 2, (b - a) / length, min(max(length - 3, length * 0.8), 2.2 * SPACE))
            )
        return spaces

    def _bend(self) -> None:
        """Bow the links that would run over a city or along another link."""
        links = sorted(self.map.links, key=lambda link: -link.spaces)
        grid, version = _Grid(), list(range(len(links)))
        for point in self.cities.values():
            grid.add(point, CITY + 7)
        for link in links:
            self._lay(grid, link, link.id, 26)
        for link in links * 2:
            stale = version[link.id]
            live = set(version) - {stale} | {-1}
            best = self.curves[link.id]
            if least := self._crowding(grid, link, best, live):
                least += abs(best.bend) * 40
                for curve in (best._replace(bend=bend) for bend in (0, *_BENDS)):
                    if (cost := abs(curve.bend) * 40) < least and (
                        cost := cost + self._crowding(grid, link, curve, live)
                    ) < least:
                        best, least = curve, cost
            if best != self.curves[link.id]:
                self.curves[link.id], version[link.id] = best, max(version) + 1
                self._lay(grid, link, version[link.id], 26)

    def _lay(self, grid: _Grid, link: Link, owner: int, clear: float, gap: float = 12) -> None:
        curve = self.curves[link.id]
        for share in curve.shares(gap, clear):
            grid.add(curve.at(share), len(link.tracks) * LANE / 2, owner)

    def _crowding(self, grid: _Grid, link: Link, curve: Curve, live: set[int]) -> float:
        total, half = 0.0, len(link.tracks) * LANE / 2 + 1
        for point in map(curve.at, curve.shares(12, 26)):
            total += 5 * (not (8 < point.real < self.width - 8 and 8 < point.imag < self.height - 8))
            for other, radius, owner in grid.near(point, half + 14, half + 14):
                if owner in live and other not in (curve.start, curve.end):
                    total += max(0, half + radius - abs(point - other)) * (1 if owner < 0 else 0.25)
        return total

    def _place_names(self) -> dict[str, Name]:
        """The most crowded cities choose first, each taking the clearest spot round it."""
        grid = _Grid()
        for point in self.cities.values():
            for _ in range(4):
                grid.add(point, CITY + 1)
        for link in self.map.links:
            self._lay(grid, link, link.id, CITY + 8, 8)
        names = {}
        for city in sorted(self.cities, key=lambda city: -len(self.map.neighbours[self.map.number[city]])):
            least, name = math.inf, Name(self.cities[city], (city,))
            for cost, spot in self._spots(city):
                if cost < least and (cost := cost + self._covered(grid, spot)) < least:
                    least, name = cost, spot
            names[city] = name
            wide, tall = half_size(name.lines)
            # Wider than the name, or two names side by side read as one.
            for x in range(-int(wide) - 12, int(wide) + 16, 4):
                for y in {-tall + 7, tall - 7}:
                    for _ in range(3):
                        grid.add(name.centre + complex(x, y), 8)
        return names

    def _spots(self, city: str) -> Iterable[tuple[float, Name]]:
        """Places for a name, each with a small cost for being far off or on two lines."""
        words = city.split(" ")
        splits = [(" ".join(words[:i]), " ".join(words[i:])) for i in range(1, len(words))]
        forms = [(city,), *sorted(splits, key=half_size)[:1]]
        for gap in (2, 8, 15) if len(self.cities) <= 200 else (3,):
            for lines in forms:
                wide, tall = half_size(lines)
                for step in range(24) if len(self.cities) <= 200 else range(0, 24, 3):
                    way = cmath.rect(1, (step - 6) * math.pi / 12)
                    box = complex(
                        max(-1, min(1, 1.6 * way.real)) * wide, max(-1, min(1, 1.6 * way.imag)) * tall
                    )
                    yield (
                        1.1 * gap + 2 * len(lines),
                        Name(self.cities[city] + way * (CITY + gap) + box, lines),
                    )

    def _covered(self, grid: _Grid, name: Name) -> float:
        (wide, tall), centre = half_size(name.lines), name.centre
        outside = max(
            wide - centre.real,
            centre.real + wide - self.width,
            tall - centre.imag,
            centre.imag + tall - self.height,
        )
        total = 50 * max(0, outside + 2)
        for other, radius, _ in grid.near(centre, wide + 13, tall + 13):
            total += max(0, radius - _outside(other - centre, wide, tall))
        return total


def _outside(gap: Point, wide: float, tall: float) -> float:
    """How far a point is from a box, given how far it is from the box's centre."""
    return math.hypot(max(0, abs(gap.real) - wide), max(0, abs(gap.imag) - tall))


def half_size(lines: tuple[str, ...]) -> tuple[float, float]:
    """Half the width and height of a name, estimated from its letters."""
    widths = (
        sum(0.32 if c in "iljtfrI.' " else 0.85 if c in "mwMW" else 0.7 if c.isupper() else 0.6 for c in line)
        for line in lines
    )
    return max(widths) * NAME_SIZE / 2, len(lines) * NAME_SIZE * 0.52


@lru_cache(maxsize=8)
def geometry(board: Map) -> Geometry:
    return Geometry(board)
