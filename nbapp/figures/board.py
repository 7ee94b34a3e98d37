"""The board as a Plotly figure."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from nbapp.board.map import COLOURS, GREY, Map, Track
from nbapp.board.name_size import NAME_SIZE
from nbapp.board.picture import OPACITY
from nbapp.board.reading import load_map
from nbapp.english import count, pair
from nbapp.errors import InputError
from nbapp.figures import marks
from nbapp.figures.geometry import CITY, LANE, geometry
from nbapp.figures.outline import outline
from nbapp.figures.style import CARD_COLOURS, INK, PAPER, SYMBOLS, Trace, chart_layout, plain
from nbapp.games.game import Game

if TYPE_CHECKING:
    import plotly.graph_objects as go

EDGE, SYMBOL_INK = "#8d8373", "rgba(44,39,34,0.72)"


def track_title(track: Track) -> str:
    """'Denver–Omaha, 4 pink'."""
    kind = f" {track.kind}" * (track.kind != "plain")
    return f"{pair(track.cities)}, {track.spaces} {track.colour}{kind}" + (
        f" with {count(track.locomotives, 'locomotive')}" if track.locomotives else ""
    )


@lru_cache(maxsize=8)
def track_traces(board: Map) -> list[Trace]:
    """Every space, in its colour and with its symbol. Ferries lie on water, and tunnels in rock."""
    shape = geometry(board)
    traces = [marks.strokes((shape.line(link.id) for link in board.links), "#cfc5b2", 1.5)]
    for kind, colour, dash in (("ferry", "#c4e0ee", "solid"), ("tunnel", "#7d6b57", "3px,3px")):
        lines = [shape.line(t.link, shape.offset(t), CITY + 5) for t in board.tracks if t.kind == kind]
        traces += [marks.strokes(lines, colour, LANE + 6, dash)] * bool(lines)
    symbols: dict[tuple[str, str], list[complex]] = {}
    for colour in (GREY, *COLOURS):
        tracks = [track for track in board.tracks if track.colour == colour]
        spaces = [space for track in tracks for space in shape.spaces[track.id]]
        traces += [marks.cars(spaces, LANE - 2.5, CARD_COLOURS[colour], EDGE, 0.8) | {"name": colour}] * bool(
            spaces
        )
        for track in tracks:
            for i, space in enumerate(shape.spaces[track.id]):
                card = "locomotive" if i < track.locomotives else colour
                ink = "#ffffff" if colour == "black" else INK if card == "locomotive" else SYMBOL_INK
                symbols.setdefault((card, ink), []).append(space.centre)
    for (card, ink), centres in symbols.items():
        if card not in SYMBOLS:
            continue
        marker = {"symbol": SYMBOLS[card], "size": 8.5 if card == "locomotive" else 5.5, "color": ink}
        traces.append(marks.scatter(centres, mode="markers", marker=marker))
    return traces


@lru_cache(maxsize=8)
def city_traces(board: Map) -> list[Trace]:
    shape = geometry(board)
    texts = ("<br>".join(map(plain, name.lines)) for name in shape.names.values())
    names = marks.words((name.centre for name in shape.names.values()), texts, INK, NAME_SIZE, name="names")
    names["textfont"] |= {"weight": 600, "shadow": ", ".join([f"0 0 3px {PAPER}"] * 4)}
    return [marks.dots(shape.cities.values(), "#ffffff", 2 * CITY, INK, 2.5, name="cities"), names]


def board_layout(board: Map) -> dict[str, Any]:
    """One unit is one pixel."""
    shape = geometry(board)
    return chart_layout(
        width=shape.width,
        height=shape.height,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis={"range": [0, shape.width], "visible": False, "automargin": False},
        yaxis={"range": [shape.height, 0], "visible": False, "automargin": False},
    )


def picture_images(board: Map) -> list[dict[str, Any]]:
    """The map's picture, faded, or else its land and sea, as a Plotly layout's `images`."""
    shape = geometry(board)
    if (picture := board.appearance.picture) and (box := shape.picture_box):
        source, opacity = picture.url, OPACITY
    elif land := outline(board):
        source, opacity = f"data:image/svg+xml;base64,{b64encode(land.svg.encode()).decode()}", 1
        box = 0, 0, shape.width, shape.height
    else:
        return []
    place = dict(zip(("x", "y", "sizex", "sizey"), box, strict=True)) | {"xref": "x", "yref": "y"}
    return [{"source": source, "sizing": "stretch", "layer": "below", "opacity": opacity, **place}]


def marked_board(board: Map, over: Iterable[Trace] = ()) -> go.Figure:
    """The board with marks from `nbapp.figures.marks`."""
    import plotly.graph_objects as go

    traces = sorted(
        [*track_traces(board), *over, *city_traces(board)], key=lambda trace: trace.get("zorder", 0)
    )
    return go.Figure(
        [trace | {"zorder": 0} for trace in traces],
        board_layout(board) | {"paper_bgcolor": PAPER, "images": picture_images(board)},
    )


def board_figure(subject: Any) -> go.Figure:
    """Draw a board.

    Parameters
    ----------
    subject : Map, Game, str or path
        A map, as `load_map` takes it, or a rail game, which is drawn with its trains.

    Returns
    -------
    plotly.graph_objects.Figure
        `Map.xy` gives a city's place on its axes.

    Examples
    --------
    >>> import nbapp
    >>> figure = nbapp.board_figure("classroom")
    >>> "cities" in [trace.name for trace in figure.data]
    True
    """
    if not isinstance(subject, Game):
        return marked_board(load_map(subject))
    if not isinstance(subject.material, Map):
        raise InputError(f"{subject.name} has no board.")
    return marked_board(
        subject.material, marks.pieces(subject.view(None).position, [seat.colour for seat in subject.seats])
    )
