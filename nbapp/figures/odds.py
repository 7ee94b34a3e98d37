"""The values of a map's random tickets, and its dead deals."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from nbapp.analysis.odds import DEALS, Odds, odds_of
from nbapp.board.reading import load_map
from nbapp.figures.style import ACCENT, INK, chart_layout

if TYPE_CHECKING:
    import plotly.graph_objects as go


def values_chart(found: Odds) -> dict[str, Any]:
    """The share of valid pairs at each value, with a line at the mean."""
    pairs, mean = sum(found.values.values()), found.mean_value
    bars = {
        "type": "bar",
        "x": list(found.values),
        "y": [number / pairs for number in found.values.values()],
        "customdata": list(found.values.values()),
        "marker": {"color": ACCENT},
        "showlegend": False,
        "hovertemplate": "Worth %{x}: %{customdata} of the valid pairs (%{y:.1%})<extra></extra>",
    }
    layout = chart_layout(
        margin={"t": 24},
        xaxis={"title": {"text": "value of a random ticket"}},
        yaxis={"title": {"text": "share of valid pairs"}, "tickformat": "~%"},
    )
    if mean is not None:
        line = {"color": INK, "width": 1.5, "dash": "dash"}
        layout["shapes"] = [
            {"type": "line", "x0": mean, "x1": mean, "yref": "paper", "y0": 0, "y1": 1, "line": line}
        ]
        label = {"text": f"mean {mean:.2f}", "showarrow": False, "yanchor": "bottom"}
        layout["annotations"] = [label | {"x": mean, "yref": "paper", "y": 1}]
    return {"data": [bars], "layout": layout}


def odds_figure(map: Any, value: str = "spaces") -> go.Figure:
    """How a map's random tickets are valued, above the chance that each kind of deal is dead."""
    import plotly.graph_objects as go

    found = odds_of(load_map(map), value)
    table = go.Table(
        domain={"y": [0, 0.32]},
        header={
            "values": ["Deal", "Chance that it is dead" + " (95% interval)" * (not found.exact)],
            "align": "left",
        },
        cells={
            "values": [[deal.label for deal in DEALS.values()], [str(found.dead[name]) for name in DEALS]],
            "align": "left",
        },
    )
    figure = go.Figure(values_chart(found)).add_trace(table)
    return figure.update_layout(height=460, yaxis_domain=[0.45, 1])
