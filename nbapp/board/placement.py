"""Scale a map's positions to the pixels of its drawn board, and suggest lengths from them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from nbapp.board.appearance import Appearance
from nbapp.board.name_size import half_size, name_forms

CITY = 7.0
"""A city's radius."""
SPACE = 34.0
"""A typical train space's length."""
PITCH = 0.96 * SPACE
"""From one space to the next, on a route of the right length."""
END_ROOM = 0.7
"""What a route's two cities take of its length, in spaces."""
LONGEST_SUGGESTED = 9
_MARGIN = 44.0


class Placement(NamedTuple):
    """Each city as x + yj, with y growing southwards, and the size of the board."""

    cities: dict[str, complex]
    width: int
    height: int
    scale: float
    origin: complex

    def point(self, x: float, y: float) -> complex:
        """Where a position in the map's own units is drawn."""
        return complex(x, y) * self.scale + self.origin


def suggested_spaces(distance: float, space_length: float) -> int:
    return max(1, min(round(distance / space_length - END_ROOM), LONGEST_SUGGESTED))


def scaled(
    positions: Mapping[str, tuple[float, float]],
    links: Iterable[tuple[tuple[str, str], int]],
    appearance: Appearance,
) -> Placement:
    """Make the shorter spaces of a size to click, whatever the units. A link is its cities and its spaces."""
    raw = {city: complex(*xy) for city, xy in positions.items()}
    corners = []
    if appearance.picture:
        left, top, width, height = appearance.picture.box
        corners = [complex(left, top), complex(left + width, top + height)]
    size = _bounds([*raw.values(), *corners])[1]
    extent = max(size.real, 1.5 * size.imag) or 1
    per_space = sorted(abs(raw[a] - raw[b]) / (spaces + END_ROOM) for (a, b), spaces in links)
    usual = max(PITCH / (per_space[len(per_space) // 2] or extent), 720 / extent)
    scale = min(PITCH / appearance.space_length if appearance.space_length else usual, 5000 / extent)
    margin = complex(1.5 * _MARGIN, 0.75 * _MARGIN)
    # A picture is the board's edge, so a city whose name is placed needs no room kept round it.
    snug = {city for city, _, _ in appearance.labels if appearance.picture}
    shown = [corner * scale for corner in corners]
    for city, point in raw.items():
        shown += [
            point * scale + side * (2 * complex(CITY, CITY) if city in snug else margin) for side in (-1, 1)
        ]
    for city, x, y in appearance.labels:
        half = 1.05 * complex(*min(map(half_size, name_forms(city)))) if snug else complex(4 * len(city), 14)
        shown += [raw[city] * scale + complex(x, y) + side * half for side in (-1, 1)]
    for a, b, bend in appearance.bends:
        middle = (raw[a] + (raw[b] - raw[a]) * complex(0.5, bend)) * scale
        shown += [middle + side * complex(20, 20) for side in (-1, 1)]
    corner, size = _bounds(shown)
    cities: dict[str, complex] = {}
    taken = set()
    for city, point in raw.items():
        spot = point * scale - corner
        while (round(spot.real), round(spot.imag)) in taken:  # two cities given one position
            spot += 3 * CITY
        taken.add((round(spot.real), round(spot.imag)))
        cities[city] = spot
    return Placement(cities, round(size.real), round(size.imag), scale, -corner)


def _bounds(points: list[complex]) -> tuple[complex, complex]:
    """The top left corner and the size of the box round some points."""
    xs, ys = [p.real for p in points], [p.imag for p in points]
    return complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))
