"""Scale a map's positions to the pixels of its drawn board."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

CITY = 7.0
"""A city's radius."""
SPACE = 34.0
"""A typical train space's length."""
_MARGIN = 44.0


class Placement(NamedTuple):
    """Each city as x + yj, with y growing southwards, and the size of the board."""

    cities: dict[str, complex]
    width: int
    height: int


def scaled(
    positions: Mapping[str, tuple[float, float]], links: Iterable[tuple[tuple[str, str], int]]
) -> Placement:
    """Make the shorter spaces of a size to click, whatever the units. A link is its cities and its spaces."""
    raw = {city: complex(*xy) for city, xy in positions.items()}
    xs, ys = [p.real for p in raw.values()], [p.imag for p in raw.values()]
    size = complex(max(xs) - min(xs), max(ys) - min(ys))
    extent = max(size.real, 1.5 * size.imag) or 1
    per_space = sorted(abs(raw[a] - raw[b]) / (spaces + 0.7) for (a, b), spaces in links)
    scale = min(max(0.96 * SPACE / (per_space[len(per_space) // 2] or extent), 720 / extent), 5000 / extent)
    cities: dict[str, complex] = {}
    taken = set()
    for city, point in raw.items():
        spot = (point - complex(min(xs), min(ys))) * scale + complex(_MARGIN * 1.5, _MARGIN * 0.75)
        while (round(spot.real), round(spot.imag)) in taken:  # two cities given one position
            spot += 3 * CITY
        taken.add((round(spot.real), round(spot.imag)))
        cities[city] = spot
    return Placement(cities, round(size.real * scale + 3 * _MARGIN), round(size.imag * scale + 1.5 * _MARGIN))
