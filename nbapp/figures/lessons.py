"""What a lesson shows on the board, and its charts."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from nbapp.analysis.intervals import Estimate
from nbapp.board.map import Map
from nbapp.figures import marks
from nbapp.figures.estimates import whiskers
from nbapp.figures.geometry import Point, geometry
from nbapp.figures.style import ACCENT, INK, MUTED, SEAT_COLOURS, SERIES, Trace, chart_layout
from nbapp.games.rails.position import BLACK, Position

RED = SEAT_COLOURS["red"]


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
    board, position, shape = scene.board, scene.position, geometry(scene.board)
    numbers = {link.id: str(link.spaces) for link in board.links} if scene.numbers is None else scene.numbers
    # Black's train stands in the middle of its link, so a number steps aside for it.
    blocked = {track.link for track in position.tracks(BLACK)} if position else set()
    on_links = {shape.curves[link].at(0.5, -24 * (link in blocked)): text for link, text in numbers.items()}
    traces = [
        *marks.lit_links(board, scene.lit),
        *marks.lit_links(board, scene.drawn, marks.WAY),
        *(marks.pieces(position, list(SEAT_COLOURS)[: len(position.held)]) if position else ()),
        *marks.thread(board, scene.drawn),
        *marks.thread(board, scene.closed, RED, "dot"),
        *marks.rings(board, scene.rings),
        *_discs(on_links, 20, "#ffffff", INK, MUTED),
        *_discs({shape.curves[link].at(0.5): "×" for link in scene.closed}, 26, RED),
        *_discs({shape.cities[town]: text for town, text in scene.inked.items()}, 25, INK),
        *_discs({shape.cities[town]: text for town, text in scene.pencilled.items()}, 25, marks.GLOW, INK),
    ]
    for letters, colour in (("R", RED), ("B", SEAT_COLOURS["blue"]), ("RB", SEAT_COLOURS["purple"])):
        towns = [town for town, held in scene.cards.items() if held == letters]
        traces += _discs({shape.cities[town]: letters for town in towns}, 25, colour)
    return traces


def _discs(
    texts: Mapping[Point, str], size: int, fill: str, ink: str = "#ffffff", edge: str = INK
) -> list[Trace]:
    """Larger than a game's badges, to be read from the back of a room."""
    return [
        marks.dots(texts, fill, size, edge, 1.2, zorder=1),
        marks.words(texts, texts.values(), ink, 4 + 0.42 * size, zorder=1),
    ]


def interval_chart(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    """Changes in a bot's lead, with 0 in the middle."""
    figure = whiskers({"Change": estimates}, "Change in the bot’s lead, in points", line=0)
    layout, dots = figure["layout"], figure["data"][0]
    reach = 1.15 * max([5, *(abs(end) for estimate in estimates.values() for end in estimate[1:])])
    layout["xaxis"]["range"] = [-reach, reach]
    layout["font"]["size"], layout["margin"]["t"] = 15, 34
    layout["annotations"] = [
        {"text": text, "x": 0, "xanchor": side, "xshift": shift, "y": 1, "yref": "paper", "yanchor": "bottom"}
        | {"showarrow": False}
        for text, side, shift in (("← hurts the bot", "right", -8), ("helps the bot →", "left", 8))
    ]
    dots["marker"]["size"], dots["error_x"]["thickness"] = 16, 5
    return figure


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
