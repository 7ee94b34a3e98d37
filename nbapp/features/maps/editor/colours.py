"""Spread the colours evenly over a sketch's routes."""

from collections import Counter
from dataclasses import replace

from nbapp.board.map import COLOURS, GREY, Route
from nbapp.features.maps.editor.sketch import Pair, Sketch

MOST_SWAPS = 60


class _ColourUse:
    """How many spaces each colour has, and where."""

    def __init__(self, tracks: list[Route]) -> None:
        self.spaces, self.at = Counter[str](), Counter[tuple[str | Pair, str]]()
        for track in tracks:
            self.add(track)

    def add(self, track: Route, times: int = 1) -> None:
        self.spaces[track.colour] += times * track.spaces
        for place in (track.cities, *track.cities):
            self.at[place, track.colour] += times

    def rarest(self, cities: Pair) -> str:
        """Never a colour that the link already has; and of equals, the one seen least at its cities."""
        return min(
            COLOURS,
            key=lambda c: (self.at[cities, c], self.spaces[c], sum(self.at[city, c] for city in cities)),
        )


def rarest_colour(sketch: Sketch, cities: Pair) -> str:
    return _ColourUse([track for link in sketch.links for track in link.tracks]).rarest(cities)


def balanced(sketch: Sketch) -> Sketch:
    """Fixed colours stay. So does grey, unless no route has a colour: then only ferries stay grey."""
    tracks = [track for link in sketch.links for track in link.tracks]
    fixed = {link.cities for link in sketch.links if link.colour_fixed}
    all_grey = all(track.colour == GREY for track in tracks)
    free = [
        i
        for i, track in enumerate(tracks)
        if track.cities not in fixed and (track.kind != "ferry" if all_grey else track.colour != GREY)
    ]
    before = _ColourUse(tracks)
    use = _ColourUse(tracks)
    for i in free:
        use.add(tracks[i], -1)
    for i in sorted(free, key=lambda i: -tracks[i].spaces):
        tracks[i] = replace(tracks[i], colour=use.rarest(tracks[i].cities))
        use.add(tracks[i])
    for _ in range(MOST_SWAPS):
        if not _swap(tracks, free, use):
            break
    if not all_grey and _unevenness(use) >= _unevenness(before):
        return sketch
    coloured = iter(tracks)
    links = (replace(link, tracks=tuple(next(coloured) for _ in link.tracks)) for link in sketch.links)
    return replace(sketch, links=tuple(links))


def _unevenness(use: _ColourUse) -> int:
    return sum(use.spaces[colour] ** 2 for colour in COLOURS)


def _swap(tracks: list[Route], free: list[int], use: _ColourUse) -> bool:
    """Exchange the colours of two tracks, if that brings their totals closer."""
    examples = {(tracks[i].colour, tracks[i].spaces): i for i in free}.values()
    for i in examples:
        for j in examples:
            one, other = tracks[i], tracks[j]
            closer = 0 < one.spaces - other.spaces < use.spaces[one.colour] - use.spaces[other.colour]
            if closer and not (use.at[one.cities, other.colour] or use.at[other.cities, one.colour]):
                for k, colour in ((i, other.colour), (j, one.colour)):
                    use.add(tracks[k], -1)
                    tracks[k] = replace(tracks[k], colour=colour)
                    use.add(tracks[k])
                return True
    return False
