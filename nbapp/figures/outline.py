"""The land and sea behind a bundled board. `tools/outlines/make.py` makes the data.

A map does not hold its outline. It is known by where its cities are, so a stored or edited copy has it too.
"""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from nbapp.board.map import Map

FOLDER = Path(__file__).with_name("outlines")
LAND, SEA, COAST = "#f8f3e6", "#deebee", "#bfd2d5"


class Outline(NamedTuple):
    """In the drawn board's pixels. It reaches beyond the board on every side."""

    coasts: list[list[complex]]
    """Closed rings. A point is on land if it is inside an odd number of them."""
    svg: str
    """A picture of the same size as the board."""


@cache
def _stored() -> list[dict[str, Any]]:
    return [json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))]


def _fits(stored: dict[str, Any], board: Map) -> bool:
    """Whether most of its cities are where they were, and the board has not outgrown it."""
    places, placement = board.places or {}, board.placement
    unmoved = sum(places.get(city) == tuple(at) for city, at in stored["cities"].items())
    low, high = placement.point(*stored["box"][:2]), placement.point(*stored["box"][2:])
    covers = max(low.real, low.imag, placement.width - high.real, placement.height - high.imag) < 0
    return covers and 2 * unmoved > len(stored["cities"])


@lru_cache(maxsize=8)
def outline(board: Map) -> Outline | None:
    """None for a map of somewhere else, or with a picture of its own."""
    stored = next((stored for stored in _stored() if _fits(stored, board)), None)
    if stored is None or board.appearance.picture:
        return None
    placement = board.placement
    coasts = [[placement.point(x, y) for x, y in ring] for ring in stored["coasts"]]
    path = "".join("M" + " ".join(f"{p.real:.1f},{p.imag:.1f}" for p in ring) + "Z" for ring in coasts)
    size = f'width="{placement.width}" height="{placement.height}"'
    return Outline(
        coasts,
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {placement.width} {placement.height}">'
        f'<rect {size} fill="{SEA}"/>'
        f'<path d="{path}" fill="{LAND}" fill-rule="evenodd" stroke="{COAST}" stroke-linejoin="round"/></svg>',
    )
