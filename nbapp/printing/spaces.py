"""Where the spaces of a full-size board lie. On screen they stretch; here each is the size of a train."""

from __future__ import annotations

import cmath
import math
import re
from bisect import bisect
from collections import defaultdict
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from nbapp.board.map import Link, Map, Track
from nbapp.errors import InputError
from nbapp.figures.geometry import LANE, Curve, Space, geometry

GAP = 1.0
"""The least room between two spaces, in millimetres."""
_GROWTHS = (1, 1.05, 1.1, 1.15, 1.2)
_STEPS = 32


class SpaceSize(NamedTuple):
    """In millimetres."""

    length: float
    width: float

    @property
    def lane(self) -> float:
        return self.width + GAP

    @property
    def city(self) -> float:
        """A city's radius."""
        return self.width * 0.6

    def __str__(self) -> str:
        return f"{self.length:g} × {self.width:g} mm"


USUAL_SPACE = SpaceSize(20, 9)
LENGTHS, WIDTHS = (10, 50), (5, 25)


def read_space_size(text: str) -> SpaceSize:
    """From '20x9'."""
    if not (found := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*[x×]\s*(\d+(?:\.\d+)?)\s*(mm)?", text.lower())):
        raise InputError(
            f"A space's size is its length and width in millimetres, as in 20x9, not {text!r:.40}."
        )
    size = SpaceSize(float(found[1]), float(found[2]))
    for what, side, (low, high) in zip(size._fields, size, (LENGTHS, WIDTHS), strict=True):
        if not low <= side <= high:
            raise InputError(f"A space's {what} is from {low} to {high} mm, not {side:g}.")
    return size


def least_scale(size: SpaceSize) -> float:
    """The millimetres to a pixel at which routes lie as far apart as they do on screen."""
    return size.lane / LANE


def scale_for(board: Map, track: Track, size: SpaceSize) -> float:
    """The millimetres to a pixel at which a track has room for its trains."""
    curve = geometry(board).curves[track.link]
    drawn = sum(abs(b - a) for a, b in pairwise(_along(curve, 0)))
    inside_of_bend = abs(_lane(board, track)) * size.lane * 2 * math.atan(4 * abs(curve.bend))
    return (track.spaces * (size.length + GAP) + 2 * size.city + GAP + inside_of_bend) / drawn


def _lane(board: Map, track: Track) -> float:
    return geometry(board).offset(track) / LANE


def _along(curve: Curve, offset: float) -> list[complex]:
    return [curve.at(step / _STEPS, offset) for step in range(_STEPS + 1)]


class SpaceLayout:
    """Each track's line and spaces at one scale, in millimetres from the map's corner."""

    def __init__(self, board: Map, size: SpaceSize, scale: float) -> None:
        self.board, self.size, self.scale = board, size, scale
        self.curves = [Curve(c.start * scale, c.end * scale, c.bend) for c in geometry(board).curves]
        self.lines = [_along(self.curves[t.link], _lane(board, t) * size.lane) for t in board.tracks]
        self.spaces = [self._spaces(track) for track in board.tracks]
        self.overlaps = self._overlaps()
        """Pairs of links on which two trains would collide."""

    def _heading(self, link: Link, city: int) -> complex:
        curve = self.curves[link.id]
        return curve.direction(0.1) if city == link.ends[0] else -curve.direction(0.9)

    def _fork(self, track: Track, city: int) -> float:
        """How far from a city a track is clear of the other links that leave it."""
        link, clear = self.board.links[track.link], self.size.city + GAP
        for other in (self.board.links[i] for _, i in self.board.neighbours[city] if i != link.id):
            angle = abs(cmath.phase(self._heading(other, city) / self._heading(link, city)))
            half_width = (len(link.tracks) + len(other.tracks)) * self.size.lane / 4
            clear = max(clear, half_width / math.tan(max(angle, 0.05) / 2))
        return clear

    def _spaces(self, track: Track) -> list[Space]:
        """Spare length goes first to clearing the forks at the two ends, and then between the spaces."""
        line, size = self.lines[track.id], self.size
        marks = [0.0, *accumulate(abs(b - a) for a, b in pairwise(line))]
        taken, end = track.spaces * (size.length + GAP) - GAP, size.city + GAP
        wanted = [self._fork(track, city) - end for city in track.ends]
        spare = max(0, marks[-1] - taken - 2 * end)
        granted = min(1, spare / (sum(wanted) or 1))
        gap = (spare - granted * sum(wanted)) / (track.spaces + 1)

        def at(distance: float) -> complex:
            i = min(bisect(marks, distance), _STEPS) - 1
            return line[i] + (line[i + 1] - line[i]) * (distance - marks[i]) / (marks[i + 1] - marks[i])

        starts = (
            end + granted * wanted[0] + gap + i * (size.length + GAP + gap) for i in range(track.spaces)
        )
        ends = ((at(start), at(start + size.length)) for start in starts)
        return [Space((a + b) / 2, (b - a) / abs(b - a), size.length) for a, b in ends]

    def _overlaps(self) -> set[tuple[int, int]]:
        cells: dict[tuple[int, int], list[tuple[int, Space]]] = defaultdict(list)
        found, reach = set(), math.hypot(*self.size)
        for track, spaces in zip(self.board.tracks, self.spaces, strict=True):
            for space in spaces:
                x, y = int(space.centre.real // reach), int(space.centre.imag // reach)
                for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                    found |= {(i, track.link) for i, other in cells[cell] if self._collide(space, other)}
                cells[x, y].append((track.link, space))
        return found

    def _collide(self, a: Space, b: Space) -> bool:
        """By the separating axis test. Corners that touch by less than a gap do not count."""
        length, width = self.size
        turn = b.direction / a.direction
        cos, sin = abs(turn.real), abs(turn.imag)
        along, across = length * (1 + cos) + width * sin, width * (1 + cos) + length * sin
        gaps = ((b.centre - a.centre) / space.direction for space in (a, b))
        return all(abs(gap.real) < along / 2 - GAP and abs(gap.imag) < across / 2 - GAP for gap in gaps)


def best_layout(board: Map, size: SpaceSize, scale: float) -> SpaceLayout:
    """At this scale, or a little larger if fewer trains then collide."""
    layouts = (SpaceLayout(board, size, scale * growth) for growth in _GROWTHS)
    return min(layouts, key=lambda layout: len(layout.overlaps))
