"""Means and paired differences with 95% intervals.

The rows of one deal are not independent, so the deal is the unit: a mean is a ratio of two sums over
deals, and its error comes from how far each deal pulls it.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from nbapp.errors import InputError, unknown

if TYPE_CHECKING:
    import pandas as pd

SHARES = ("won", "finished")
COLUMNS = ("measure", "deals", "mean", "low", "high", "difference", "difference_low", "difference_high")


class Estimate(NamedTuple):
    mean: float
    low: float = math.nan
    high: float = math.nan


@lru_cache(maxsize=1024)
def _t(deals: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(deals - 1, 0.975))


def estimate(mean: float, variance: float, deals: int, share: bool = False) -> Estimate:
    """A t interval, from the variance of the mean. One deal has none.

    A share gets Wilson's interval instead, which stays within 0 to 1 and is never a mere point. Its number
    of trials is the one that would give this variance.
    """
    if deals < 2:
        return Estimate(mean)
    t = _t(deals)
    if not share:
        return Estimate(mean, mean - t * math.sqrt(variance), mean + t * math.sqrt(variance))
    trials = mean * (1 - mean) / variance if variance > 1e-15 else deals
    pull = t * t / trials
    centre, half = mean + pull / 2, math.sqrt(pull * mean * (1 - mean) + pull * pull / 4)
    return Estimate(mean, max(0, (centre - half) / (1 + pull)), min(1, (centre + half) / (1 + pull)))


class Totals:
    """A running mean over deals, each of which brings a sum of so many values. It keeps no values."""

    __slots__ = ("cross", "deals", "rows", "rows_squared", "sum", "sum_squared")

    def __init__(self) -> None:
        self.deals = self.rows = self.rows_squared = 0
        self.sum = self.sum_squared = self.cross = 0.0

    def add(self, total: float, rows: int = 1) -> None:
        self.deals += 1
        self.rows += rows
        self.rows_squared += rows * rows
        self.sum += total
        self.sum_squared += total * total
        self.cross += total * rows

    def estimate(self, share: bool) -> Estimate:
        mean = self.sum / self.rows
        squares = max(0, self.sum_squared - 2 * mean * self.cross + mean * mean * self.rows_squared)
        return estimate(mean, squares / self.rows**2 * self.deals / max(1, self.deals - 1), self.deals, share)


def _pulls(deals: pd.DataFrame) -> tuple[float, pd.Series]:
    """The mean of all rows, and each deal's part in its error."""
    rows = deals["count"].sum()
    mean = float(deals["sum"].sum() / rows)
    return mean, (deals["sum"] - mean * deals["count"]) / rows


def _variance(pulls: pd.Series) -> float:
    return float((pulls**2).sum()) * len(pulls) / max(1, len(pulls) - 1)


def _mean(deals: pd.DataFrame, share: bool) -> Estimate:
    mean, pulls = _pulls(deals)
    return estimate(mean, _variance(pulls), len(deals), share)


def _difference(deals: pd.DataFrame, baseline: pd.DataFrame, share: bool) -> Estimate:
    both = deals.index.intersection(baseline.index)
    if both.empty:  # different deals are independent, which makes for a wider interval but a true one
        one, other = _mean(deals, share), _mean(baseline, share)
        gap = one.mean - other.mean
        below = math.hypot(one.mean - one.low, other.high - other.mean)
        return Estimate(gap, gap - below, gap + math.hypot(one.high - one.mean, other.mean - other.low))
    (mean, pulls), (base, base_pulls) = _pulls(deals.loc[both]), _pulls(baseline.loc[both])
    gap, variance = mean - base, _variance(pulls - base_pulls)
    found = estimate(gap, variance, len(both))
    if not share or len(both) < 2:
        return found
    if variance < 1e-15:
        # Every deal agreed. This is the share of deals that could still differ and yet all have been missed.
        unseen = 1 - 0.025 ** (1 / len(both))
        return Estimate(gap, gap - unseen * (1 + gap), gap + unseen * (1 - gap))
    return Estimate(gap, max(-1, found.low), min(1, found.high))


def grouped(
    results: pd.DataFrame, by: str | Sequence[str], measure: str
) -> dict[tuple[Any, ...], pd.DataFrame]:
    """Each group's seeds and values, in the order that the groups first appear."""
    import pandas as pd

    keys = [by] if isinstance(by, str) else list(by)
    for name in (*keys, measure, "seed"):
        if name not in results:
            raise unknown("column", name, map(str, results.columns))
    rows = results[results[measure].notna()]
    if rows.empty or not keys:
        raise InputError(f"There is nothing to compare: no row has a value for {measure}, or by is empty.")
    try:
        values = pd.DataFrame({"seed": rows["seed"], "value": rows[measure].astype(float)})
    except (TypeError, ValueError):
        raise InputError(f"The column {measure} does not hold numbers.") from None
    return dict(iter(values.groupby([rows[key] for key in keys], sort=False, dropna=False)))


def is_share(results: pd.DataFrame, measure: str) -> bool:
    return measure in SHARES or results[measure].dtype == bool


def compare(
    results: pd.DataFrame, by: str | Sequence[str] = "bot", measure: str = "score", *, baseline: Any = None
) -> pd.DataFrame:
    """A row for each group: its mean, and its difference from the baseline on the deals that both played.

    The baseline is a value of `by` (a tuple, if that is several columns), or else the first group.
    """
    import pandas as pd

    groups = {
        key: rows.groupby("seed")["value"].agg(["sum", "count"])
        for key, rows in grouped(results, by, measure).items()
    }
    base = (
        next(iter(groups)) if baseline is None else baseline if isinstance(baseline, tuple) else (baseline,)
    )
    if base not in groups:
        raise unknown("group", baseline, [", ".join(map(str, key)) for key in groups])
    share, rows = is_share(results, measure), []
    for key, deals in groups.items():
        gap = Estimate(math.nan) if deals is groups[base] else _difference(deals, groups[base], share)
        rows.append((*key, measure, len(deals), *_mean(deals, share), *gap))
    return pd.DataFrame(rows, columns=[*([by] if isinstance(by, str) else by), *COLUMNS])
