"""What looks wrong in a sketch, and where."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from nbapp.board.placement import END_ROOM, PITCH
from nbapp.english import count, pair
from nbapp.features.maps.editor.sketch import Pair, Sketch
from nbapp.figures.geometry import Point

MOST_OF_A_KIND = 20
TIGHTEST, LOOSEST = 0.55, 1.8
"""The room that a route has for each space, as a share of a space's length."""


class SketchWarning(NamedTuple):
    text: str
    at: Point
    about: tuple[str, ...]
    """A city, or a link's two."""


def sketch_warnings(sketch: Sketch) -> list[SketchWarning]:
    kinds = _cut_off(sketch), _crossings(sketch), _misfitting_routes(sketch)
    return [warning for kind in kinds for warning in islice(kind, MOST_OF_A_KIND)]


def _cut_off(sketch: Sketch) -> Iterator[SketchWarning]:
    """Until there is a route, there is nothing to be cut off from."""
    for city in sketch.cut_off if sketch.links else ():
        yield SketchWarning(f"{city} is cut off from the rest.", sketch.at[city], (city,))


def _misfitting_routes(sketch: Sketch) -> Iterator[SketchWarning]:
    for link in sketch.links:
        room = sketch.drawn_length(link.cities) / PITCH - END_ROOM
        if not TIGHTEST * link.spaces <= room <= max(LOOSEST * link.spaces, link.spaces + 1.5):
            how = "short" if room < link.spaces else "long"
            text = f"{pair(link.cities)} is drawn too {how} for {count(link.spaces, 'space')}."
            yield SketchWarning(text, sketch.curves[link.cities].at(0.5), link.cities)


def _crossings(sketch: Sketch) -> Iterator[SketchWarning]:
    """A sweep from west to east over the routes' straight pieces."""
    pieces: list[tuple[Point, Point, Pair]] = []
    for cities, curve in sketch.curves.items():
        steps = 8 if curve.bend else 1
        points = [curve.start, *(curve.at(i / steps) for i in range(1, steps)), curve.end]
        pieces += [(a, b, cities) if a.real < b.real else (b, a, cities) for a, b in pairwise(points)]
    pieces.sort(key=lambda piece: piece[0].real)
    told = set()
    for i, (a, b, one) in enumerate(pieces):
        for c, d, other in islice(pieces, i + 1, None):
            if c.real > b.real:
                break
            if one != other and (point := _intersection(a, b, c, d)) is not None:
                first, second = sorted([one, other])
                at_a_city = any(abs(point - sketch.at[city]) < PITCH / 2 for city in {*one} & {*other})
                if not at_a_city and (first, second) not in told:
                    told.add((first, second))
                    yield SketchWarning(f"{pair(first)} crosses {pair(second)}.", point, first)


def _intersection(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    start, end = (c - a) / (b - a), (d - a) / (b - a)  # with the first piece from 0 to 1
    if start.imag * end.imag > 0 or start.imag == end.imag:
        return None
    share = start.real + (end.real - start.real) * start.imag / (start.imag - end.imag)
    return a + share * (b - a) if 0 <= share <= 1 else None
