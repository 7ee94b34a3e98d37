"""Means with 95% intervals.

The rows of one deal are not independent, so the deal is the unit: a mean is a ratio of two sums over
deals, and its error comes from how far each deal pulls it.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import pandas as pd

SHARES = ("won", "finished")


class Estimate(NamedTuple):
    mean: float
    low: float = math.nan
    high: float = math.nan


@lru_cache(maxsize=1024)
def t_quantile(degrees: int, level: float = 0.95) -> float:
    """The half-width, in standard errors, of Student's t interval."""
    import mpmath

    mp = mpmath.mp.clone()  # the shared one's precision is not safe among threads

    def excess(t: Any) -> Any:
        return mp.betainc(degrees / 2, 0.5, 0, degrees / (degrees + t * t), regularized=True) - (1 - level)

    return float(mp.findroot(excess, 1.9))


def estimate(mean: float, variance: float, deals: int, share: bool = False, level: float = 0.95) -> Estimate:
    """A t interval, from the variance of the mean. One deal has none, and no interval is a mere point.

    An amount that never varied gets Poisson's bound on how often it could still be one more or less.
    A share gets Wilson's interval, with the number of trials that would give this variance.
    """
    if deals < 2:
        return Estimate(mean)
    t = t_quantile(deals - 1, level)
    if not share:
        error = math.sqrt(variance)
        half = t * error if error > 1e-7 * abs(mean) else -math.log((1 - level) / 2) / deals
        return Estimate(mean, mean - half, mean + half)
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


def is_share(results: pd.DataFrame, measure: str) -> bool:
    return measure in SHARES or results[measure].dtype == bool
