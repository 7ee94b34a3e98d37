"""Scores over the moves of a game, and from game to game."""

from collections.abc import Mapping, Sequence
from typing import Any

from nbapp.figures.style import ACCENT, MUTED, RULE, SEAT_COLOURS, chart_layout, short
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


def results_chart(results: Mapping[int, tuple[int, int]]) -> dict[str, Any]:
    """`results` has my score and the planner's for each game's number. A bar joins the two."""
    gaps = {
        "type": "scatter",
        "mode": "lines",
        "x": [x for number in results for x in (number, number, None)],
        "y": [y for scores in results.values() for y in (*scores, None)],
        "line": {"color": RULE, "width": 6},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    dots = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": list(results),
            "y": [scores[side] for scores in results.values()],
            "marker": {"color": colour, "symbol": symbol, "size": 11, "line": {"width": 2, "color": colour}},
        }
        for side, (name, colour, symbol) in enumerate(
            (("You", ACCENT, "circle"), ("Planner", MUTED, "diamond-open"))
        )
    ]
    games = {"range": [min(results) - 0.5, max(results) + 0.5], "dtick": 1 + len(results) // 13}
    layout = chart_layout(
        hovermode="x",
        xaxis={"title": {"text": "Game", "standoff": 2}, "showgrid": False, **games},
        yaxis={"title": {"text": "Points"}, "rangemode": "tozero"},
    )
    return {"data": [gaps, *dots], "layout": layout}
