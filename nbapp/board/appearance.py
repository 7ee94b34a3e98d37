"""How a designer drew a map, beyond where its cities are. None of it affects play or the map's digest."""

from dataclasses import dataclass

from nbapp.board.picture import Picture

MOST_BEND, FARTHEST_LABEL = 1, 300


@dataclass(frozen=True)
class Appearance:
    """Whatever is left out is worked out when the board is drawn."""

    bends: tuple[tuple[str, str, float], ...] = ()
    """A link's cities in name order, and how far its middle bows to the right, as a share of its length."""
    labels: tuple[tuple[str, float, float], ...] = ()
    """A city, and how far east and south of it the middle of its name is, in the drawn board's pixels."""
    space_length: float | None = None
    """Of one train space, in the units of the cities' x and y."""
    picture: Picture | None = None
