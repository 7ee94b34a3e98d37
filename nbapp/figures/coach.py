"""A hint on the board, and a review's chart."""

from collections.abc import Sequence
from typing import Any

from nbapp.analysis.coach.hints import Hint
from nbapp.analysis.coach.review import ExpectedScore, Verdict
from nbapp.board.map import Map
from nbapp.figures import marks
from nbapp.figures.style import ACCENT, MUTED, SEAT_COLOURS, Trace, chart_layout, plain
from nbapp.games.rails.moves import Block, Claim


def hint_marks(board: Map, hint: Hint) -> list[Trace]:
    track = [board.track(hint.move.cities, hint.move.track)] if isinstance(hint.move, Claim | Block) else []
    return [
        *marks.lit_links(board, sorted({*hint.links, *(each.link for each in track)})),
        *marks.outlined(board, track),
        *marks.rings(board, hint.cities),
    ]


def review_chart(points: Sequence[ExpectedScore], verdicts: Sequence[Verdict], last: int) -> dict[str, Any]:
    """The expected score with its 95% band, and a marker on each mistake."""
    x, expected = [point.number for point in points], {point.number: point.expected for point in points}
    band = {
        "x": x + x[::-1],
        "y": [e.high for e in expected.values()] + [e.low for e in expected.values()][::-1],
        "mode": "none",
        "fill": "toself",
        "fillcolor": "rgba(11,110,117,0.14)",
        "hoverinfo": "skip",
    }
    line = {
        "x": x,
        "y": [e.mean for e in expected.values()],
        "text": [plain(point.played) for point in points],
        "mode": "lines",
        "line": {"color": ACCENT, "width": 2},
        "hovertemplate": "Move %{x}: about %{y:.0f}<br>%{text}<extra></extra>",
    }
    mistakes = [verdict.number for verdict in verdicts if verdict.mistake]
    flags = {
        "x": mistakes,
        "y": [expected[number].mean for number in mistakes],
        "mode": "markers",
        "marker": {"symbol": "triangle-down", "size": 11, "color": SEAT_COLOURS["red"]},
        "hoverinfo": "skip",
    }
    title = {"text": "Expected score", "font": {"size": 11, "color": MUTED}, "standoff": 2}
    layout = chart_layout(
        showlegend=False,
        hovermode="x",
        xaxis={"range": [0, last + 1], "tickprefix": "move ", "showtickprefix": "last"},
        yaxis={"title": title},
    )
    return {"data": [trace | {"type": "scatter"} for trace in (band, line, flags)], "layout": layout}
