"""The board as a widget. Plotly draws the tracks once; marks are painted straight into SVG."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import traitlets

from nbapp.board.map import Map
from nbapp.figures.board import board_layout, city_traces, track_title, track_traces
from nbapp.figures.geometry import CITY, Point, geometry
from nbapp.figures.style import Trace
from nbapp.widgets.assets import static
from nbapp.widgets.figure_view import PlotlyWidget
from nbapp.widgets.panel import Panel

_PAINTED = ("x", "y", "line", "fillcolor", "marker", "text", "textfont", "opacity", "zorder")


def _lean(traces: Iterable[Trace]) -> list[Trace]:
    return [{key: trace[key] for key in _PAINTED if key in trace} for trace in traces if trace["x"]]


def _xy(points: Iterable[Point]) -> list[list[float]]:
    return [[round(point.real, 1), round(point.imag, 1)] for point in points]


@lru_cache(maxsize=8)
def drawing(board: Map) -> dict[str, Any]:
    """All that stays the same on a board, and what can be clicked."""
    shape = geometry(board)
    return {
        "name": board.name,
        "data": track_traces(board),
        "layout": board_layout(board),
        "top": _lean(city_traces(board)),
        "tracks": [
            {"id": t.id, "title": track_title(t), "line": _xy(shape.line(t.link, shape.offset(t), CITY + 8))}
            for t in board.tracks
        ],
        "cities": [
            {"id": city, "title": city, "line": _xy([point, point])} for city, point in shape.cities.items()
        ],
    }


class BoardView(PlotlyWidget):
    """Fits its box, zooms and pans. A click calls `owner.do_track(track id)` or `owner.do_city(name)`.

    It is as tall as its map's shape asks, unless a stylesheet gives it a height.
    """

    _esm = static("plotly.js", "paint.js", "board.js")
    _css = static("board.css")
    board = traitlets.Dict().tag(sync=True)
    marks = traitlets.List[Trace]().tag(sync=True)
    clickable = traitlets.List[str]().tag(sync=True)

    def __init__(self, owner: Panel | None = None, clickable: Iterable[str] = ()) -> None:
        """`clickable` holds `track`, `city`, both or neither."""
        super().__init__(owner, "bl-board")
        self.clickable = list(clickable)
        self.map: Map | None = None

    def show(self, board: Map, marks: Iterable[Trace] = ()) -> None:
        """`marks` come from `nbapp.figures.marks`."""
        with self.hold_sync():
            if board != self.map:
                self.map, self.board = board, drawing(board)
            self.marks = _lean(marks)

    def bring_into_view(self, cities: Iterable[str]) -> None:
        """Pan to these cities; on a large map, zoom to them too."""
        if self.map and (points := _xy(geometry(self.map).cities[city] for city in cities)):
            self.send({"reveal": points})
