"""The room that a city's name takes on a drawn board, in pixels."""

from functools import lru_cache

NAME_SIZE = 13


def name_forms(city: str) -> list[tuple[str, ...]]:
    """A name on one line, and on two if it has a space."""
    words = city.split(" ")
    splits = [(" ".join(words[:i]), " ".join(words[i:])) for i in range(1, len(words))]
    return [(city,), *sorted(splits, key=half_size)[:1]]


@lru_cache(maxsize=4096)
def half_size(lines: tuple[str, ...]) -> tuple[float, float]:
    """Half the width and height of a name, estimated from its letters."""
    widths = (
        sum(0.32 if c in "iljtfrI.' " else 0.85 if c in "mwMW" else 0.7 if c.isupper() else 0.6 for c in line)
        for line in lines
    )
    return max(widths) * NAME_SIZE / 2, len(lines) * NAME_SIZE * 0.52
