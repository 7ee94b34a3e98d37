"""What a lesson shows on the board, and its chart of a growing sample."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from nbapp.board.map import Map
from nbapp.figures import marks
from nbapp.figures.style import ACCENT, INK, MUTED, SEAT_COLOURS, SERIES, Trace, chart_layout
from nbapp.games.rails.position import Position


class Scene(NamedTuple):
    """Links go by number, and towns by name. The page and the worksheet both draw this."""

    board: Map
    rings: Collection[str] = ()
    lit: Collection[int] = ()
    """Links that the question or a reply points at."""
    drawn: Collection[int] = ()
    """Links that the pupil has picked, or the answer's."""
    closed: Collection[int] = ()
    inked: Mapping[str, str] = {}
    """Notes on towns that are final."""
    pencilled: Mapping[str, str] = {}
    red: Collection[str] = ()
    blue: Collection[str] = ()
    position: Position | None = None
    numbers: Mapping[int, str] | None = None
    """Notes on links, in place of their lengths."""

    @property
    def marked(self) -> bool:
        return bool(self.rings or self.lit or self.inked or self.cards or self.position)

    @property
    def cards(self) -> dict[str, str]:
        """R, B or RB for each town whose card was dealt."""
        return {
            town: "R" * (town in self.red) + "B" * (town in self.blue) for town in (*self.red, *self.blue)
        }


def scene_marks(scene: Scene) -> list[Trace]:
    board, position = scene.board, scene.position
    lengths = {
        link.id: str(link.spaces)
        for link in board.links
        if link.id not in scene.closed and (position is None or position.is_free(link.id))
    }
    traces = [
        *marks.lit_links(board, scene.lit),
        *marks.lit_links(board, scene.drawn, marks.WAY),
        *(marks.pieces(position, list(SEAT_COLOURS)[: len(position.held)]) if position else ()),
        *marks.thread(board, scene.drawn),
        *marks.thread(board, scene.closed, SEAT_COLOURS["red"], "dot"),
        *marks.rings(board, scene.rings),
        *marks.badges(board, lengths if scene.numbers is None else scene.numbers, MUTED),
        *marks.badges(board, dict.fromkeys(scene.closed, "×"), SEAT_COLOURS["red"]),
    ]
    notes = [(scene.inked, INK), (scene.pencilled, SERIES[1])]
    for letters, colour in (("R", SEAT_COLOURS["red"]), ("B", SEAT_COLOURS["blue"]), ("RB", INK)):
        notes.append(({town: letters for town, held in scene.cards.items() if held == letters}, colour))
    for texts, colour in notes:
        traces += marks.rings(board, texts, colour) + marks.badges(board, texts, colour)
    return traces


def running_share(points: Sequence[Sequence[int]], guess: float | None) -> dict[str, Any]:
    """The share of dead deals after each (deals, dead) count, beside the pupil's guess."""
    deals = [point[0] for point in points]
    last = max([100, *deals])
    found = {"x": deals, "y": [dead / dealt for dealt, dead in points], "line": {"color": ACCENT}}
    data = [
        {"type": "scatter", "mode": "lines+markers", "name": "Dead so far", "marker": {"size": 4}, **found}
    ]
    if guess is not None:
        level = {"x": [1, last], "y": [guess, guess], "line": {"color": SERIES[1], "dash": "dot"}}
        data.append({"type": "scatter", "mode": "lines", "name": "Your guess", **level})
    layout = chart_layout(
        xaxis={"type": "log", "dtick": 1, "title": {"text": "Deals", "standoff": 2}},
        yaxis={"tickformat": ".0%", "rangemode": "tozero"},
        showlegend=True,
    )
    return {"data": data, "layout": layout}
