"""A progress bar on stderr. Terminals and notebooks both redraw a line that starts with a carriage return."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
WIDTH, QUIET_SECONDS = 24, 0.5


def with_bar(steps: Iterable[tuple[int, int, T]], shown: bool = True) -> Iterator[T]:
    """The parts of some `(done, total, part)` steps. Work that is over in a moment shows nothing."""
    start = drawn = time.monotonic()
    try:
        for done, total, part in steps:
            now = time.monotonic()
            if shown and done and (now - drawn > QUIET_SECONDS or (done == total and drawn > start)):
                bar, drawn = "#" * (WIDTH * done // total), now
                line = f"[{bar:.<{WIDTH}}] {how_far(done, total, now - start)}"
                print(f"\r{line:<76}", end="", file=sys.stderr, flush=True)
            yield part
    finally:
        if drawn > start:
            print(file=sys.stderr)


def how_far(done: int, total: int, seconds: float) -> str:
    """'120 of 400 games, about 9 s left'."""
    text = f"{done:,} of {total:,} games"
    if not 0 < done < total or seconds < 2:
        return text
    left = seconds * (total - done) / done
    return (
        f"{text}, about {left / 60:.0f} min left"
        if left > 100
        else f"{text}, about {max(left, 1):.0f} s left"
    )
