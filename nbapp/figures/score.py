"""Scores over the moves of a game."""

from collections.abc import Sequence
from typing import Any

from nbapp.figures.style import MUTED, SEAT_COLOURS, chart_layout, short
from nbapp.games.game import Seat

_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


def score_chart(scores: Sequence[Sequence[int]], seats: Sequence[Seat], cursor: int) -> dict[str, Any]:
    """`scores` has a row for each move. The lines differ in their dashes as well as their colours."""
    lines = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": short(seat.name),
            "y": [row[i] for row in scores],
            "line": {"color": SEAT_COLOURS[seat.colour], "width": 2, "shape": "hv", "dash": _DASHES[i]},
        }
        for i, seat in enumerate(seats)
    ]
    now = {
        "type": "line",
        "x0": cursor,
        "x1": cursor,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": MUTED, "width": 1},
    }
    whole = {"tickformat": "d"}
    layout = chart_layout(
        shapes=[now],
        hovermode="x",
        showlegend=len(seats) > 1,
        xaxis={"range": [0, max(len(scores) - 1, 5)], "title": {"text": "Move", "standoff": 2}, **whole},
        yaxis={"rangemode": "tozero"},
    )
    return {"data": lines, "layout": layout}
