"""Where everything lies on a drawn board, in pixels: cities, bent links, single spaces, and names."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from nbapp.board.map import Link, Map, Track
from nbapp.board.name_size import half_size, name_forms
from nbapp.board.picture import Box
from nbapp.board.placement import CITY as CITY
from nbapp.board.placement import SPACE

Point = complex
"""x + yj, with y growing southwards."""

LANE = 12.5
"""From one track of a double to the next."""
NAME_GAP = complex(20, 3)
"""The room across and down between two names. Fonts differ in width, and names side by side read as one."""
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
        self.cities, self.width, self.height = board.placement[:3]
        bends = {(a, b): bend for a, b, bend in board.appearance.bends}
        self.curves = [
            Curve(self.cities[a], self.cities[b], bends.get((a, b), 0))
            for a, b in (link.cities for link in board.links)
        ]
        if len(bends) < len(board.links) <= 1500:
            self._bend(bends)
        self.spaces = [spaces_along(self.curves[t.link], t.spaces, self.offset(t)) for t in board.tracks]
        busiest_first = sorted(self.cities, key=lambda city: -len(board.neighbours[board.number[city]]))
        self.names = place_names(
            {city: self.cities[city] for city in busiest_first},
            [(self.curves[link.id], len(link.tracks)) for link in board.links],
            {city: complex(x, y) for city, x, y in board.appearance.labels},
            (0, 0, self.width, self.height),
        )

    @property
    def picture_box(self) -> Box | None:
        """Where the map's picture lies, if it has one."""
        if not (picture := self.map.appearance.picture):
            return None
        corner, scale = self.map.placement.point(*picture.box[:2]), self.map.placement.scale
        return corner.real, corner.imag, picture.box[2] * scale, picture.box[3] * scale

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

    def _bend(self, given: Container[tuple[str, str]]) -> None:
        """Bow the links that would run over a city or along another link, unless their bend is given."""
        links = sorted(self.map.links, key=lambda link: -link.spaces)
        grid, version = _Grid(), list(range(len(links)))
        for point in self.cities.values():
            grid.add(point, CITY + 7)
        for link in links:
            self._lay(grid, link, link.id)
        for link in [link for link in links if link.cities not in given] * 2:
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
                self._lay(grid, link, version[link.id])

    def _lay(self, grid: _Grid, link: Link, owner: int) -> None:
        curve = self.curves[link.id]
        for share in curve.shares(12, 26):
            grid.add(curve.at(share), len(link.tracks) * LANE / 2, owner)

    def _crowding(self, grid: _Grid, link: Link, curve: Curve, live: set[int]) -> float:
        total, half = 0.0, len(link.tracks) * LANE / 2 + 1
        for point in map(curve.at, curve.shares(12, 26)):
            total += 5 * (not (8 < point.real < self.width - 8 and 8 < point.imag < self.height - 8))
            for other, radius, owner in grid.near(point, half + 14, half + 14):
                if owner in live and other not in (curve.start, curve.end):
                    total += max(0, half + radius - abs(point - other)) * (1 if owner < 0 else 0.25)
        return total


def spaces_along(curve: Curve, number: int, offset: float) -> list[Space]:
    edge = min((CITY + 5) / abs(curve.end - curve.start), 0.3)
    ends = [curve.at(edge + (1 - 2 * edge) * i / number, offset) for i in range(number + 1)]
    lengths = [(a, b, abs(b - a) or 1) for a, b in pairwise(ends)]
    return [Space((a + b) / 2, (b - a) / n, min(max(n - 3, n * 0.8), 2.2 * SPACE)) for a, b, n in lengths]


def place_names(
    cities: Mapping[str, Point],
    links: Iterable[tuple[Curve, int]],
    given: Mapping[str, Point],
    frame: Box,
) -> dict[str, Name]:
    """Each city in turn takes the clearest spot round it, within the frame. A link has so many tracks.

    A name whose offset from its city is `given` goes there, on one line or two.
    """
    grid, names = _Grid(), dict[str, Name]()
    for point in cities.values():
        for _ in range(4):
            grid.add(point, CITY + 1)
    for curve, tracks in links:
        for share in curve.shares(8, CITY + 8):
            grid.add(curve.at(share), tracks * LANE / 2)
    boxes: list[tuple[Point, float, float]] = []
    for city in sorted(cities, key=lambda city: city not in given):
        at = cities[city]
        spots = (
            list(_forms_at(city, at, given[city]))
            if city in given
            else list(_spots(city, at, thorough=len(cities) <= 200))
        )
        least, name = math.inf, spots[0][1]
        near = [box for box in boxes if abs(box[0] - at) < 200 + box[1]] if spots[1:] else []
        for cost, spot in spots if spots[1:] else ():
            if cost < least and (cost := cost + _covered(grid, near, spot, frame, least - cost)) < least:
                least, name = cost, spot
        names[city] = name
        boxes.append((name.centre, *half_size(name.lines)))
    return names


def _forms_at(city: str, at: Point, offset: Point) -> Iterator[tuple[float, Name]]:
    """The ways to write a name whose middle is given, at the costs of `_spots`."""
    for lines in name_forms(city):
        gap = max(0, _outside(offset, *half_size(lines)) - CITY)
        yield 1.1 * gap + 2 * len(lines), Name(at + offset, lines)


def _spots(city: str, at: Point, thorough: bool) -> Iterator[tuple[float, Name]]:
    """Places for a name, each with a small cost for being far off or on two lines."""
    for gap in (2, 8, 15) if thorough else (3,):
        for lines in name_forms(city):
            wide, tall = half_size(lines)
            for step in range(0, 24, 1 if thorough else 3):
                way = cmath.rect(1, (step - 6) * math.pi / 12)
                box = complex(max(-1, min(1, 1.6 * way.real)) * wide, max(-1, min(1, 1.6 * way.imag)) * tall)
                yield 1.1 * gap + 2 * len(lines), Name(at + way * (CITY + gap) + box, lines)


def _covered(
    grid: _Grid, boxes: list[tuple[Point, float, float]], name: Name, frame: Box, most: float
) -> float:
    """The cost of what a name would hide, of crowding the other names' boxes, and of leaving the board.

    Counting stops at `most`.
    """
    (wide, tall), centre = half_size(name.lines), name.centre
    left, top, width, height = frame
    x, y = centre.real - left, centre.imag - top
    total = 50 * max(0, max(wide - x, x + wide - width, tall - y, y + tall - height) + 2)
    for other, other_wide, other_tall in boxes:
        across = wide + other_wide + NAME_GAP.real - abs((other - centre).real)
        down = tall + other_tall + NAME_GAP.imag - abs((other - centre).imag)
        total += 100 + across * down if across > 0 and down > 0 else 0
    for other, radius, _ in grid.near(centre, wide + 13, tall + 13):
        total += max(0, radius - _outside(other - centre, wide, tall))
        if total >= most:
            break
    return total


def _outside(gap: Point, wide: float, tall: float) -> float:
    """How far a point is from a box, given how far it is from the box's centre."""
    return math.hypot(max(0, abs(gap.real) - wide), max(0, abs(gap.imag) - tall))


@lru_cache(maxsize=8)
def geometry(board: Map) -> Geometry:
    return Geometry(board)
