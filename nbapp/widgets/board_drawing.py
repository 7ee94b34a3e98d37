"""A map as the board's script takes it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from nbapp.board.map import Map
from nbapp.board.name_size import half_size
from nbapp.figures.board import board_layout, city_traces, picture_images, track_title, track_traces
from nbapp.figures.geometry import CITY, Point, geometry
from nbapp.figures.style import SYMBOL_PATHS, Trace

_PAINTED = ("x", "y", "line", "fillcolor", "marker", "text", "textfont", "opacity", "zorder")


def painted(traces: Iterable[Trace]) -> list[Trace]:
    """Only what the script reads."""
    return [{key: trace[key] for key in _PAINTED if key in trace} for trace in traces if trace["x"]]


def coordinates(points: Iterable[Point]) -> list[list[float]]:
    return [[round(point.real, 1), round(point.imag, 1)] for point in points]


def bounds(traces: Iterable[Trace]) -> list[float] | None:
    """[left, top, right, bottom] of some marks, if they have any points."""
    listed = list(traces)
    xs, ys = ([at for trace in listed for at in trace[axis] if at is not None] for axis in "xy")
    return [min(xs), min(ys), max(xs), max(ys)] if xs else None


@lru_cache(maxsize=8)
def drawing(board: Map) -> dict[str, Any]:
    """All that stays the same on a board, and what can be clicked."""
    shape = geometry(board)
    return {
        "name": board.name,
        "layout": board_layout(board),
        "pictures": picture_images(board),
        "symbols": SYMBOL_PATHS,
        "bottom": painted(track_traces(board)),
        "top": painted(city_traces(board)),
        "names": [
            dict(zip(("city", "centre", "half"), coordinates(points), strict=True))
            for city, name in shape.names.items()
            for points in [(shape.cities[city], name.centre, complex(*half_size(name.lines)))]
        ],
        "tracks": [
            {
                "id": t.id,
                "title": track_title(t),
                "line": coordinates(shape.line(t.link, shape.offset(t), CITY + 8)),
            }
            for t in board.tracks
        ],
        "cities": [
            {"id": city, "title": city, "line": coordinates([point, point])}
            for city, point in shape.cities.items()
        ],
    }
