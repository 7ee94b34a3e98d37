"""What a map's tickets are worth: every pair, the spread of values, and the printed tickets."""

from collections import Counter

from nbapp.analysis.tickets import printed_rows, value_rows
from nbapp.board.map import Map
from nbapp.english import pair
from nbapp.figures.style import ACCENT, INK, MUTED, RULE, SERIES, Figure, Trace, chart_layout, plain, short

MOST_IN_HEAT_MAP = 120
"""Cities. Beyond this a cell is smaller than a pixel or two, so the map shows a window of them."""


def heat_map(board: Map, by: str, picked: tuple[str, str] | None = None) -> Figure:
    """Every pair of cities, coloured by value. Invalid pairs are blank and crossed."""
    cities = heat_cities(board, picked[0] if picked else board.cities[0])
    values = [
        [None if a == b or board.link(a, b) else board.distance(a, b, by) for b in cities] for a in cities
    ]
    invalid = [(x, y) for y, row in enumerate(values) for x, value in enumerate(row) if value is None]
    names = list(map(plain, cities))
    cells = {
        "type": "heatmap",
        "x": names,
        "y": names,
        "z": values,
        "colorscale": [[0, "#fdf0c4"], [0.5, "#6fbfb2"], [1, "#12404f"]],
        "colorbar": {"thickness": 10, "outlinewidth": 0, "len": 0.8},
        "xgap": 1,
        "ygap": 1,
        "text": [["invalid" if value is None else value for value in row] for row in values],
        "hovertemplate": "%{y}–%{x}: %{text}<extra></extra>",
    }
    crosses = {
        "type": "scatter",
        "mode": "markers",
        "x": [names[x] for x, _ in invalid],
        "y": [names[y] for _, y in invalid],
        "marker": {
            "symbol": "x-thin",
            "size": 5 if len(cities) < 60 else 2,
            "line": {"color": MUTED, "width": 1},
        },
        "hoverinfo": "skip",
    }
    frames = []
    if picked and set(picked) <= set(cities):
        y, x = map(cities.index, picked)
        frames = [
            {
                "type": "rect",
                "x0": x - 0.6,
                "x1": x + 0.6,
                "y0": y - 0.6,
                "y1": y + 0.6,
                "line": {"color": SERIES[4], "width": 2},
            }
        ]
    aliases = {plain(city): short(city) for city in cities if short(city) != plain(city)}
    axis = {"type": "category", "showgrid": False, "tickfont": {"size": 10}, "labelalias": aliases} | (
        {"dtick": 1} if len(cities) <= 50 else {}
    )
    ends = [-0.5, len(cities) - 0.5]
    layout = chart_layout(
        showlegend=False,
        shapes=frames,
        xaxis=axis | {"range": ends, "tickangle": -90},
        yaxis=axis | {"range": ends[::-1]},
    )
    return {"data": [cells, crosses], "layout": layout}


def heat_cities(board: Map, centre: str) -> list[str]:
    """All the cities, or on a large map those nearest to one."""
    nearest = list(board.tree(board.city(centre)).distance)[:MOST_IN_HEAT_MAP]
    return [board.cities[city] for city in sorted(nearest)]


def value_spread(board: Map, by: str) -> Figure:
    """The share of tickets with each value: valid random pairs beside the printed deck."""
    decks = {"Valid random pairs": Counter(value for _, _, value, valid in value_rows(board, by) if valid)}
    if board.tickets:
        decks["Printed tickets"] = Counter(ticket.value for ticket in board.tickets)
    bars = [
        {
            "type": "bar",
            "name": f"{name} (mean {sum(v * n for v, n in counts.items()) / counts.total():.1f})",
            "x": sorted(counts),
            "y": [counts[value] / counts.total() for value in sorted(counts)],
            "customdata": [counts[value] for value in sorted(counts)],
            "marker": {"pattern": {"shape": shape, "size": 4, "solidity": 0.6}},
            "hovertemplate": "%{customdata} worth %{x} (%{y:.1%})<extra></extra>",
        }
        for (name, counts), shape in zip(decks.items(), ("", "/"), strict=False)
        if counts
    ]
    return {
        "data": bars,
        "layout": chart_layout(
            showlegend=True, xaxis={"title": {"text": "Value"}}, yaxis={"tickformat": ".0%"}
        ),
    }


def printed_against_paths(board: Map, by: str) -> Figure:
    """Printed points against the shortest path. Tickets off the diagonal stand out."""
    spots: dict[tuple[int, int], list[tuple[str, str]]] = {}
    for a, b, printed, value in printed_rows(board, by):
        spots.setdefault((value, printed), []).append((a, b))
    top = max((max(spot) for spot in spots), default=0) + 1
    traces: list[Trace] = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [0, top],
            "y": [0, top],
            "line": {"color": RULE},
            "hoverinfo": "skip",
            "showlegend": False,
        }
    ]
    for differ, name, symbol, colour in (
        (False, "Equal", "circle", ACCENT),
        (True, "Different", "diamond", SERIES[1]),
    ):
        mine = {spot: pairs for spot, pairs in spots.items() if (spot[0] != spot[1]) == differ}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": f"{name} ({sum(map(len, mine.values()))})",
                "x": [value for value, _ in mine],
                "y": [printed for _, printed in mine],
                "text": ["<br>".join(plain(pair(cities)) for cities in pairs[:8]) for pairs in mine.values()],
                "customdata": [list(pairs[0]) for pairs in mine.values()],
                "marker": {
                    "symbol": symbol,
                    "size": 10,
                    "color": colour,
                    "line": {"color": INK, "width": int(differ)},
                },
                "hovertemplate": "%{text}<br>printed %{y}, path %{x}<extra></extra>",
            }
        )
    layout = chart_layout(
        xaxis={"title": {"text": f"Shortest path, in {by}"}}, yaxis={"title": {"text": "Printed points"}}
    )
    return {"data": traces, "layout": layout}
