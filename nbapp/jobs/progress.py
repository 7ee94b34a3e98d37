"""How far some games have got: a bar for terminals and notebooks, and words for the page."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from nbapp.english import count

T = TypeVar("T")
QUIET_SECONDS = 0.5
BAR = "{percentage:3.0f}%|{bar:24}| {n:,} of {total:,} games, {remaining} left"


def with_bar(steps: Iterable[tuple[int, int, T]], shown: bool = True) -> Iterator[T]:
    """The parts of some `(done, total, part)` steps. Work that is over in a moment shows nothing."""
    if not shown:
        yield from (part for _, _, part in steps)
        return
    from tqdm import tqdm

    with tqdm(total=1, bar_format=BAR, delay=QUIET_SECONDS, mininterval=QUIET_SECONDS, smoothing=0) as bar:
        for done, bar.total, part in steps:
            bar.update(done - bar.n)
            yield part


def how_far(done: int, total: int, seconds: float) -> str:
    """'120 of 400 games, about 9 seconds left'."""
    text = f"{done:,} of {count(total, 'game')}"
    if not 0 < done < total or seconds < 2:
        return text
    left = seconds * (total - done) / done
    wait = count(round(left / 60), "minute") if left > 100 else count(max(round(left), 1), "second")
    return f"{text}, about {wait} left"
