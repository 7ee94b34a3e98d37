"""The figure of an experiment, a comparison, a playtest or a game's events."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from nbapp.analysis.comparison import DIFFERENCE, MEAN, grouped
from nbapp.analysis.intervals import SHARES, Estimate
from nbapp.analysis.labels import column_label, group_name, seat_label
from nbapp.analysis.playtest import AMOUNTS, PlaytestFinding
from nbapp.board.map import Map
from nbapp.board.reading import load_map
from nbapp.english import count, pair
from nbapp.errors import InputError, unknown
from nbapp.figures import marks
from nbapp.figures.board import marked_board
from nbapp.figures.estimates import distributions, whiskers
from nbapp.figures.style import ACCENT, ALARM, Figure, Trace, chart_layout, plain

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

HEAT = {"used": ACCENT, "contested": ALARM}


def chart(
    table: pd.DataFrame, by: str | Sequence[str] = "bot", measure: str | None = None, *, map: Any = None
) -> go.Figure:
    """Draw a table from `simulate`, `compare`, `playtest` or `event_table`, or some of its rows.

    Parameters
    ----------
    table : pandas.DataFrame
        Its columns say which kind it is.
    by : str or list of str
        The columns that group the rows of `simulate`.
    measure : str, optional
        By default, `score` for `simulate`, and for a playtest `won`, or `used` on the board.
    map : Map, str or path, optional
        A playtest's map, to draw its links on the board.

    Returns
    -------
    plotly.graph_objects.Figure
        Histograms, differences with their intervals, a playtest's measure, or a timeline.

    Examples
    --------
    >>> import nbapp
    >>> results = nbapp.simulate("rdt", "classroom", bots=["planner", "random"], games=2, jobs=1)
    >>> nbapp.chart(results).layout.yaxis.ticktext
    ('planner', 'random')
    """
    import plotly.graph_objects as go

    board = None if map is None else load_map(map)
    columns = set(getattr(table, "columns", ()))
    if columns and table.empty:
        raise InputError("This table has no rows to draw.")
    if {"seed", "seat"} <= columns:
        return go.Figure(spread_figure(table, [by] if isinstance(by, str) else by, measure or "score"))
    if {"measure", "difference"} <= columns:
        return go.Figure(difference_figure(table))
    if {"move", "type"} <= columns:
        return go.Figure(_timeline(table))
    if not set(PlaytestFinding._fields) <= columns:
        raise InputError("chart draws a table from simulate, compare, playtest or event_table.")
    findings = [PlaytestFinding(*row) for row in table[list(PlaytestFinding._fields)].itertuples(index=False)]
    if board is None:
        return go.Figure(findings_figure(findings, measure))
    return marked_board(board, heat(board, findings, measure or "used"))


def spread_figure(results: pd.DataFrame, by: Sequence[str], measure: str) -> Figure:
    groups = {group_name(by, key): rows["value"] for key, rows in grouped(results, by, measure).items()}
    return distributions(groups, column_label(measure))


def difference_figure(comparison: pd.DataFrame) -> Figure:
    """The paired differences; or the mean, when there is only one group."""
    by = list(comparison.columns[: list(comparison.columns).index("measure")])
    names = [group_name(by, key) for key in comparison[by].itertuples(index=False)]
    measure = comparison["measure"].iloc[0]
    title = column_label(measure)

    def estimates(columns: list[str]) -> dict[str, Estimate]:
        return dict(zip(names, map(Estimate._make, comparison[columns].to_numpy()), strict=True))

    if comparison["difference"].isna().all():
        return whiskers({"": estimates(MEAN)}, f"mean {title}", measure in SHARES)
    gaps = estimates(DIFFERENCE)
    shown = dict(
        (f"{name} (baseline)", Estimate(0)) if math.isnan(gap.mean) else (name, gap)
        for name, gap in gaps.items()
    )
    return whiskers({"": shown}, f"difference in {title}", measure in SHARES, line=0)


def findings_figure(findings: Sequence[PlaytestFinding], measure: str | None = None) -> Figure:
    """Each map's figures for one measure: the seats' if they are there, or else whatever the rows are about."""
    measures = list(dict.fromkeys(row.measure for row in findings))
    measure = measure or ("won" if "won" in measures else measures[0])
    if measure not in measures:
        raise unknown("measure", measure, measures)
    rows = [row for row in findings if row.measure == measure]
    about = next(
        each for each in ("seat", "game", "link", "ticket") if any(row.about == each for row in rows)
    )
    counts = {row.players for row in rows}
    series: dict[str, dict[str, Estimate]] = {}
    for row in rows:
        if row.about == about:
            words = [count(row.players, "player")] * (len(counts) > 1 or about == "game")
            words += [seat_label(row.name)] if about == "seat" else [row.name] * (about != "game")
            series.setdefault(row.map, {})[", ".join(words)] = Estimate(*row[-3:])
    fair = 1 / min(counts) if measure == "won" and len(counts) == 1 else None
    return whiskers(series, column_label(measure), measure not in AMOUNTS, fair)


def heat(board: Map, findings: Iterable[PlaytestFinding], measure: str) -> list[Trace]:
    """Marks that shade each link by its share of games, at the first map and player count among the rows."""
    if measure not in HEAT:
        raise unknown("measure of a link", measure, HEAT)
    rows = [row for row in findings if (row.about, row.measure) == ("link", measure)]
    numbers = {pair(link.cities): link.id for link in board.links}
    rows = [row for row in rows if row[:2] == rows[0][:2]]
    if not rows or any(row.name not in numbers for row in rows):
        raise InputError(f"These rows do not start with the links of {board.name}.")
    shares = {numbers[row.name]: row.mean for row in rows}
    most, traces = max(shares.values()) or 1, []
    for shade in range(1, 9):
        links = [link for link, share in shares.items() if round(8 * share / most) == shade]
        traces += marks.lit_links(board, links, HEAT[measure], 0.6 * shade / 8)
    highest = sorted(filter(shares.get, shares), key=lambda link: -shares[link])[: marks.MOST_BADGES]
    return traces + marks.badges(
        board, {link: f"{100 * shares[link]:.0f}" for link in highest}, HEAT[measure]
    )


def _timeline(events: pd.DataFrame) -> Figure:
    """A row for each type of event and a colour for each seat."""
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": "the game" if seat < 0 else seat_label(seat),
            "x": rows["move"].tolist(),
            "y": [kind.replace("_", " ") for kind in rows["type"]],
            "hovertext": [plain(text) for text in rows["text"]],
            "hoverinfo": "text",
        }
        for seat, rows in events.groupby(events["seat"].astype("Int64").fillna(-1))
    ]
    layout = chart_layout(height=110 + 24 * events["type"].nunique(), xaxis={"title": {"text": "move"}})
    return {"data": traces, "layout": layout}
