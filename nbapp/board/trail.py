"""The longest continuous path: cities may repeat, tracks may not."""

from collections.abc import Iterator, Sequence

from nbapp.board.map import Track, bits
from nbapp.board.trail_dp import Exits, longest_in_mesh

FEW_LOOPS = 5


def longest_trail(tracks: Sequence[Track]) -> tuple[int, list[Track]]:
    """Its spaces, and the tracks that it uses."""
    exits: Exits = {}
    for i, track in enumerate(tracks):
        a, b = track.ends
        exits.setdefault(a, []).append((1 << i, b, track.spaces))
        exits.setdefault(b, []).append((1 << i, a, track.spaces))
    best = 0, 0
    for piece, cities in _components(exits):
        odd = [city for city in cities if len(exits[city]) % 2]
        if len(odd) <= 2:  # an Euler trail covers it all
            best = max(best, (sum([spaces for city in cities for _, _, spaces in exits[city]]) // 2, piece))
        elif piece.bit_count() - len(cities) < FEW_LOOPS:
            best = max(best, *(_walk(exits, city, 0) for city in odd))
        else:
            best = max(best, longest_in_mesh({city: exits[city] for city in cities}))
    return best[0], [tracks[i] for i in bits(best[1])]


def _components(exits: Exits) -> Iterator[tuple[int, list[int]]]:
    """Each connected component's tracks, as a bitmask, and its cities."""
    seen: set[int] = set()
    for first in exits:
        if first not in seen:
            seen.add(first)
            piece, cities = 0, [first]
            for city in cities:
                for bit, other, _ in exits[city]:
                    piece |= bit
                    if other not in seen:
                        seen.add(other)
                        cities.append(other)
            yield piece, cities


def _walk(exits: Exits, city: int, used: int) -> tuple[int, int]:
    """Depth-first search of every trail. Quick on the tree-like networks of real games."""
    best = 0, used
    for bit, other, spaces in exits[city]:
        if not used & bit:
            length, mask = _walk(exits, other, used | bit)
            if length + spaces > best[0]:
                best = length + spaces, mask
    return best
