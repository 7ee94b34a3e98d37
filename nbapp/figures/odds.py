"""The values of a map's random tickets, and its dead deals."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from nbapp.analysis.odds import DEALS, odds_of
from nbapp.analysis.tickets import counting
from nbapp.board.reading import load_map
from nbapp.figures.style import RULE
from nbapp.figures.tickets import value_spread

if TYPE_CHECKING:
    import plotly.graph_objects as go


def odds_figure(map: Any, value: str | None = None) -> go.Figure:
    """Draw `odds`.

    Parameters
    ----------
    map : Map, str or path
        Anything that `load_map` takes.
    value : "spaces" or "links", optional
        How a path is counted. By default, as the map counts it.

    Returns
    -------
    plotly.graph_objects.Figure
        The share of tickets with each value, above the chance that each kind of deal is dead.

    Examples
    --------
    >>> import nbapp
    >>> [trace.type for trace in nbapp.odds_figure("classroom").data]
    ['bar', 'bar', 'table']
    """
    import plotly.graph_objects as go

    board = load_map(map)
    found = odds_of(board, value)
    table = go.Table(
        domain={"y": [0, 0.32]},
        header={
            "values": ["Deal", "Chance that it is dead" + " (95% interval)" * (not found.exact)],
            "align": "left",
        },
        cells={
            "values": [[deal.label for deal in DEALS.values()], [found.dead[name].in_full for name in DEALS]],
            "align": "left",
        },
    )
    table.update(header_fill_color=RULE, header_line_color=RULE, cells_line_color=RULE)
    figure = go.Figure(value_spread(board, counting(board, value))).add_trace(table)
    return figure.update_layout(height=460, yaxis_domain=[0.45, 1], xaxis_title_standoff=4)
