"""Estimates in words, for the command line and the page."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from nbapp.analysis.comparison import DIFFERENCE, MEAN, compare
from nbapp.analysis.intervals import is_share
from nbapp.analysis.labels import column_label
from nbapp.analysis.labels import group_name as group_name
from nbapp.english import count

if TYPE_CHECKING:
    import pandas as pd


def with_interval(estimate: Sequence[float], share: bool = False, signed: bool = False) -> str:
    """'91.2 (88.0 to 94.4)', or '54% (49 to 59)'. A narrow interval gets the digits that it needs."""
    mean, low, high = estimate
    if math.isnan(mean):
        return ""
    scale = 100 if share else 1
    digits = (0 if share else 1) + (0 < (high - low) * scale < (5 if share else 0.5))
    while low < high and round(low * scale, digits) == round(high * scale, digits):
        digits += 1
    mean_text, low_text, high_text = (f"{n * scale:{'+' * signed}z.{digits}f}" for n in (mean, low, high))
    unit = (" percentage points" if signed else "%") * share
    return f"{mean_text}{unit}" + ("" if math.isnan(low) else f" ({low_text} to {high_text})")


def _bot_column(by: Sequence[str]) -> str | None:
    """The column that names the bot, if something else is compared as well."""
    return next((name for name in by if name in ("bot", "bots")), None) if len(by) > 1 else None


def like_for_like(results: pd.DataFrame, by: Sequence[str], measure: str) -> pd.DataFrame:
    """As `compare`, but each bot is its own baseline, so that no difference mixes a bot's with a rule's."""
    import pandas as pd

    bot = _bot_column(by)
    parts = [rows for _, rows in results.groupby(bot, sort=False)] if bot else [results]
    return pd.concat([compare(rows, by, measure) for rows in parts], ignore_index=True)


def note(by: Sequence[str]) -> str:
    baseline = "the same bot's first row" if _bot_column(by) else "the first row"
    return f"Brackets hold 95% intervals. Differences are from {baseline}, on the same deals."


def verdict(results: pd.DataFrame, by: Sequence[str], measure: str) -> str:
    """The largest clear difference, and any change that never came into play. Empty with nothing to compare."""
    table = like_for_like(results, by, measure)
    table["name"] = [group_name(by, key) for key in table[list(by)].itertuples(index=False)]
    table["baseline"] = table["name"].where(table["difference"].isna()).ffill()
    gaps, notes = table.dropna(subset="difference"), [note for note in table["note"] if note]
    changed = gaps[~_unchanged(gaps)]
    sentences = [_largest_difference(changed, column_label(measure))] if len(changed) else []
    more = [f"Nor did {count(len(notes) - 1, 'other change')}."] * (len(notes) > 1)
    return " ".join([*sentences, *notes[:1], *more])


def _unchanged(comparison: pd.DataFrame) -> pd.Series:
    """The rows with no difference to estimate. A note may also be about two rows that differ from the first."""
    return (comparison["note"] != "") & (comparison["difference"] == 0)


def _largest_difference(gaps: pd.DataFrame, label: str) -> str:
    clear = gaps[(gaps["difference_low"] > 0) | (gaps["difference_high"] < 0)]
    if clear.empty:
        return f"These games show no clear difference in “{label}”; more games might."
    row = clear.iloc[int(clear["difference"].abs().argmax())]
    side = "higher" if row["difference"] > 0 else "lower"
    tally = f" Clear differences: {len(clear)} of {len(gaps)}." * (len(gaps) > 1)
    return (
        f"“{label.capitalize()}” is clearly {side} for “{row['name']}” than for “{row['baseline']}”.{tally}"
    )


def summary(
    results: pd.DataFrame, by: Sequence[str], measures: Sequence[str] = ("score", "won")
) -> tuple[list[str], list[list[str]]]:
    """The headings and rows of a table for people."""
    columns: list[list[str]] = []
    for measure in measures:
        # Over a whole table, the share won says only how many were playing.
        if results[measure].isna().all() or (measure == "won" and columns and not {"bot", "seat"} & {*by}):
            continue
        table, share = like_for_like(results, by, measure), is_share(results, measure)
        if not columns:
            columns.append(["", *(group_name(by, key) for key in table[list(by)].itertuples(index=False))])
            columns.append(["deals", *(f"{deals:,}" for deals in table["deals"])])
        if len(table) + 1 == len(columns[0]):
            label = column_label(measure)
            columns.append([label, *(with_interval(row, share) for row in table[MEAN].to_numpy().tolist())])
            gaps = [
                "never came into play" if unchanged else with_interval(row, share, signed=True)
                for row, unchanged in zip(
                    table[DIFFERENCE].to_numpy().tolist(), _unchanged(table), strict=True
                )
            ]
            if any(gaps):
                columns.append([f"difference in {label}", *gaps])
    headings, *lines = map(list, zip(*columns, strict=True))
    return headings, lines
