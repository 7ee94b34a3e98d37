"""Estimates in words, for the command line and the page."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from nbapp.analysis.intervals import compare, is_share

if TYPE_CHECKING:
    import pandas as pd

NOTE = "Brackets hold 95% intervals. Differences are from the first row, on the same deals."


def with_interval(estimate: Sequence[float], share: bool = False, signed: bool = False) -> str:
    """'91.2 (88.0 to 94.4)', or '54% (49 to 59)'. A narrow interval gets the digits that it needs."""
    mean, low, high = estimate
    if math.isnan(mean):
        return ""
    scale = 100 if share else 1
    width = (high - low) * scale
    digits = (0 if share else 1) + (0 < width < (5 if share else 0.5))
    mean_text, low_text, high_text = (f"{n * scale:{'+' * signed}z.{digits}f}" for n in (mean, low, high))
    return f"{mean_text}{'%' * share}" + ("" if math.isnan(low) else f" ({low_text} to {high_text})")


def group_name(by: Sequence[str], key: Sequence[Any]) -> str:
    """'planner, trains 30'. A word needs no heading, but a number or a switch does."""
    return ", ".join(
        value
        if isinstance(value, str) and name in ("bot", "bots", "game", "map", "deck")
        else f"{name.removesuffix('_setting').replace('_', ' ')} {_word(value)}"
        for name, value in zip(by, key, strict=True)
    )


def _word(value: Any) -> str:
    return {"True": "on", "False": "off"}.get(str(value), str(value))


def summary(
    results: pd.DataFrame, by: Sequence[str], measures: Sequence[str] = ("score", "won")
) -> tuple[list[str], list[list[str]]]:
    """The headings and rows of a table for people."""
    columns: list[list[str]] = []
    for measure in measures:
        # Over a whole table, the share won says only how many were playing.
        if results[measure].isna().all() or (measure == "won" and columns and not {"bot", "seat"} & {*by}):
            continue
        table, share = compare(results, by, measure), is_share(results, measure)
        if not columns:
            columns.append(["", *(group_name(by, key) for key in table[list(by)].itertuples(index=False))])
            columns.append(["deals", *(f"{deals:,}" for deals in table["deals"])])
        rows = list(table.iloc[:, -6:].itertuples(index=False))
        if len(rows) + 1 == len(columns[0]):
            columns.append([measure.replace("_", " "), *(with_interval(row[:3], share) for row in rows)])
            if len(rows) > 1:
                columns.append(["difference", *(with_interval(row[3:], share, signed=True) for row in rows)])
    headings, *lines = map(list, zip(*columns, strict=True))
    return headings, lines
