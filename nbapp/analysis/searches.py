"""Searches as a `Job` runs them. They are apart from the widgets, so that its process need not load those."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from nbapp.analysis.odds import Odds, counting_deals, odds_of
from nbapp.board.map import Map

SEARCH_SECONDS = (2, 30)
"""A quick answer first, and then time for a proof."""


def in_parts(work: Callable[..., Iterable[Any]], *args: Any) -> Iterator[tuple[int, int, Any]]:
    """Report each answer as it comes. How many are to come is not known."""
    for part in work(*args):
        yield 0, 0, part


def counted(board: Map, value: str | None) -> Iterator[tuple[str, Odds] | None]:
    yield from counting_deals(board)
    yield "odds", odds_of(board, value)
