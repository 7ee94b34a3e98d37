"""Distributions, and estimates with their intervals, as plain Plotly data."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from nbapp.analysis.intervals import Estimate
from nbapp.analysis.summary import with_interval
from nbapp.figures.style import INK, MUTED, SERIES, Figure, Trace, chart_layout, plain, short

MOST_BINS = 40
LABEL_LETTERS = 22


def _rows_layout(names: Sequence[str], row: int, title: str, **xaxis: Any) -> dict[str, Any]:
    """A named row for each group, from the top down."""
    labels = ["<br>".join(map(plain, textwrap.wrap(name, LABEL_LETTERS))) for name in names]
    lines = max((label.count("<br>") + 1 for label in labels), default=1)
    return chart_layout(
        height=75 + max(row, 16 * lines + 6) * len(names),
        xaxis={"title": {"text": plain(title), "standoff": 6}, **xaxis},
        yaxis={
            "tickvals": list(range(len(names))),
            "ticktext": labels,
            "range": [len(names) - 0.45, -0.55],
            "showgrid": False,
            "zeroline": False,
            "ticklabelstandoff": 6,
        },
    )


def distributions(groups: Mapping[str, Sequence[float]], title: str) -> Figure:
    """A histogram for each group, on one scale, with a tick at its mean. Its size does not grow with the rows."""
    import numpy as np

    every = np.concatenate(list(groups.values()))
    low, span = float(every.min()), float(np.ptp(every))
    bins = min(MOST_BINS, 12 + math.isqrt(len(every) // len(groups)))
    if (every == every.round()).all():  # bins of equally many whole numbers, or the bars would comb
        width = float(math.ceil((span + 1) / bins))
        edges, last = np.arange(low - 0.5, low + span + width, width), 0.5
    else:
        edges, last = np.histogram_bin_edges(every, bins), 0.0
    shares = [np.histogram(values, edges)[0] / len(values) for values in groups.values()]
    tallest = max(share.max() for share in shares) / 0.85
    spans = [dict.fromkeys(f"{n:z.4g}" for n in (a + last, b - last)) for a, b in pairwise(edges)]
    traces: list[Trace] = [
        {
            "type": "bar",
            "name": plain(name),
            "x": ((edges[:-1] + edges[1:]) / 2).tolist(),
            "y": (-share / tallest).round(4).tolist(),
            "base": row + 0.4,
            "width": 0.92 * float(edges[1] - edges[0]),
            "marker": {"color": SERIES[row % len(SERIES)], "opacity": 0.8, "line": {"width": 0}},
            "hovertext": [f"{' to '.join(ends)}: {n:.1%}" for ends, n in zip(spans, share, strict=True)],
            "hoverinfo": "text",
        }
        for row, (name, share) in enumerate(zip(groups, shares, strict=True))
    ]
    means = [float(np.mean(values)) for values in groups.values()]
    marker = {"symbol": "triangle-up", "size": 9, "color": INK}
    rows = [row + 0.46 for row in range(len(groups))]
    traces.append(
        {"type": "scatter", "mode": "markers", "x": means, "y": rows, "marker": marker}
        | {"hovertemplate": "mean %{x:.2f}<extra></extra>"}
    )
    layout = _rows_layout(list(groups), 84 if len(groups) < 4 else 52, f"{title} (▲ mean)")
    return {"data": traces, "layout": layout | {"barmode": "overlay", "showlegend": False}}


def whiskers(
    series: Mapping[str, Mapping[str, Estimate]], title: str, share: bool = False, line: float | None = None
) -> Figure:
    """A row for each name, with a dot and an interval from each series. `line` is the value to judge them by."""
    names = list(dict.fromkeys(name for estimates in series.values() for name in estimates))
    traces = []
    for i, (label, estimates) in enumerate(series.items()):
        found, shift = estimates.values(), 0.7 * (i + 0.5) / len(series) - 0.35
        bars = {
            "array": [_finite(e.high - e.mean) for e in found],
            "arrayminus": [_finite(e.mean - e.low) for e in found],
        }
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": short(label),
                "x": [_finite(e.mean) for e in found],
                "y": [names.index(name) + shift for name in estimates],
                "error_x": {**bars, "thickness": 2, "width": 0},
                "marker": {"size": 9, "symbol": ("circle", "diamond", "square", "x")[i % 4]},
                "hovertext": [f"{plain(name)}: {with_interval(e, share)}" for name, e in estimates.items()],
                "hoverinfo": "text",
            }
        )
    layout = _rows_layout(names, 16 + 12 * len(series), title, **({"tickformat": ".0%"} if share else {}))
    if line is not None:
        dashes = {"color": MUTED, "width": 1.5, "dash": "dot"}
        layout["shapes"] = [
            {"type": "line", "x0": line, "x1": line, "yref": "paper", "y0": 0, "y1": 1, "line": dashes}
        ]
    layout["height"] += 25 * (len(series) > 1)
    return {"data": traces, "layout": layout | {"showlegend": len(series) > 1}}


def _finite(number: float) -> float | None:
    """JSON has no NaN."""
    return None if math.isnan(number) else float(number)
