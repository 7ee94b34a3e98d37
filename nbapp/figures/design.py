"""A designer's figures: a map beside another, and its weak points marked on the board."""

from collections import Counter
from collections.abc import Sequence

from nbapp.analysis.design import Bottleneck, ColourShare, ExposedCity, colour_balance
from nbapp.board.map import Map
from nbapp.figures import marks
from nbapp.figures.style import ACCENT, ALARM, CARD_COLOURS, INK, MUTED, Figure, Trace, chart_layout, short


def colour_figure(board: Map, other: Map) -> Figure:
    """A bar for each colour's share of the spaces, and a tick at the other map's."""
    own, theirs = colour_balance(board), colour_balance(other)
    bars = _colour_trace(board, own) | {
        "type": "bar",
        "orientation": "h",
        "showlegend": False,
        "marker": {"color": [CARD_COLOURS[row.colour] for row in own], "line": {"color": MUTED, "width": 1}},
    }
    ticks = _colour_trace(other, theirs) | {
        "type": "scatter",
        "mode": "markers",
        "marker": {"symbol": "line-ns", "size": 17, "line": {"color": INK, "width": 2.5}},
    }
    xaxis = {"tickformat": ".0%", "title": {"text": "share of all spaces"}}
    layout = chart_layout(height=290, showlegend=True, xaxis=xaxis, yaxis={"autorange": "reversed"})
    return {"data": [bars, ticks], "layout": layout}


def _colour_trace(board: Map, rows: Sequence[ColourShare]) -> Trace:
    name = short(board.name)
    hovers = [f"{name}: {row.spaces} spaces in {row.tracks} routes" for row in rows]
    shown = {"x": [row.share for row in rows], "y": [row.colour for row in rows]}
    return shown | {"name": name, "hovertext": hovers, "hoverinfo": "text"}


def ticket_figure(board: Map, other: Map) -> Figure:
    """How many tickets each deck has of each value."""
    traces = []
    for each, colour in ((board, ACCENT), (other, "#c9bfab")):
        values = Counter(ticket.value for ticket in each.tickets)
        bars = {"type": "bar", "x": list(values), "y": list(values.values()), "marker": {"color": colour}}
        traces.append(bars | {"name": short(each.name), "hovertemplate": "%{y} worth %{x}"})
    axes = {
        "xaxis": {"title": {"text": "points"}},
        "yaxis": {"title": {"text": "tickets"}, "tickformat": ",d"},
    }
    return {"data": traces, "layout": chart_layout(height=180, showlegend=True, **axes)}


def bottleneck_marks(board: Map, busiest: Sequence[Bottleneck]) -> list[Trace]:
    """Rows of `bottlenecks`, each with its share as a percentage."""
    shares = {board.track(row.cities).link: f"{row.share:.0%}" for row in busiest}
    return marks.lit_links(board, shares) + marks.badges(board, shares, ALARM)


def exposed_marks(board: Map, weakest: Sequence[ExposedCity]) -> list[Trace]:
    """Rows of `exposed_cities`, each with the links that cut it off."""
    links = {row.city: str(row.links) for row in weakest}
    return marks.badges(board, links, ALARM)


def coverage_marks(board: Map) -> list[Trace]:
    """How many tickets name each city. Those that none names stand out."""
    uses = Counter(city for ticket in board.tickets for city in ticket.cities)
    unused = {city: "0" for city in board.cities if city not in uses} if uses else {}
    used = {city: str(n) for city, n in uses.most_common(marks.MOST_BADGES)}
    return marks.badges(board, used, ACCENT) + marks.badges(board, unused, ALARM)
