"""A chance that is known exactly, or estimated with its interval."""

from __future__ import annotations

from math import floor, log10
from typing import NamedTuple

from nbapp.analysis.intervals import estimate


class Probability(NamedTuple):
    value: float
    low: float
    high: float

    @staticmethod
    def known(value: float) -> Probability:
        return Probability(value, value, value)

    @staticmethod
    def sampled(mean: float, samples: int) -> Probability:
        """Wilson's 95% interval. It errs on the wide side where each sample is itself a chance, not 0 or 1."""
        return Probability(*estimate(mean, mean * (1 - mean) / samples, samples, share=True))

    @property
    def exact(self) -> bool:
        return self.low == self.high

    @property
    def in_full(self) -> str:
        """With '1 in N' as well, to three figures, since few can picture 0.0226%."""
        if not 0 < self.value < 0.05:
            return str(self)
        return f"{self}, about 1 in {float(f'{1 / self.value:.3g}'):,.0f}"

    def __str__(self) -> str:
        """To three figures, however small: '2.13%', '0.000412%', or an estimate's '1.3% (0.4% to 12.1%)'."""
        if not self.high:
            return "0%"
        value, low, high = (f"{chance:.{max(0, -floor(log10(self.high)))}%}" for chance in self)
        return value if self.exact else f"{value} ({low} to {high})"
