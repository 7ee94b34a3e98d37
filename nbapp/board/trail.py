"""The longest continuous path: cities may repeat, tracks may not."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from nbapp.board.map import Track, bits

Exits = dict[int, list[tuple[int, int, int]]]
"""For each city: (the track's bit, the city at its other end, its spaces)."""

FEW_LOOPS = 5


def longest_trail(tracks: Sequence[Track]) -> tuple[int, list[Track]]:
    """Its spaces, and the tracks that it uses."""
    exits: Exits = {}
    for i, track in enumerate(tracks):
        a, b = track.ends
        exits.setdefault(a, []).append((1 << i, b, track.spaces))
        exits.setdefault(b, []).append((1 << i, a, track.spaces))
    best = 0, 0
    for piece, cities in _pieces(exits, (1 << len(tracks)) - 1):
        odd = [city for city in cities if len(exits[city]) % 2]
        if len(odd) <= 2:  # one walk covers it all
            best = max(best, (sum([spaces for city in cities for _, _, spaces in exits[city]]) // 2, piece))
        elif piece.bit_count() - len(cities) < FEW_LOOPS:
            best = max(best, *(_walk(exits, city, 0) for city in odd))
        else:
            best = max(best, _prune(exits, piece))
    return best[0], [tracks[i] for i in bits(best[1])]


def _pieces(exits: Exits, mask: int) -> Iterator[tuple[int, list[int]]]:
    """The connected pieces among some of the tracks: their tracks and their cities."""
    seen: set[int] = set()
    for first in exits:
        if first not in seen:
            seen.add(first)
            piece, cities = 0, [first]
            for city in cities:
                for bit, other, _ in exits[city]:
                    if mask & bit:
                        piece |= bit
                        if other not in seen:
                            seen.add(other)
                            cities.append(other)
            if piece:
                yield piece, cities


def _walk(exits: Exits, city: int, used: int) -> tuple[int, int]:
    """Try every way on. Quick on the tree-like networks of real games."""
    best = 0, used
    for bit, other, spaces in exits[city]:
        if not used & bit:
            length, mask = _walk(exits, other, used | bit)
            if length + spaces > best[0]:
                best = length + spaces, mask
    return best


def _prune(exits: Exits, start: int) -> tuple[int, int]:
    """For a mesh, where walking takes hours: drop tracks, best bound first, until one walk covers the rest.

    A piece can be walked whole when at most two of its cities are odd. Of any three odd cities one
    is not an end of the best walk, so that walk leaves out one of that city's tracks.
    """
    heap: list[tuple[float, int, int, list[list[tuple[int, int]]]]] = []
    seen: set[int] = set()

    def consider(mask: int) -> None:
        for piece, cities in _pieces(exits, mask):
            if piece not in seen:
                seen.add(piece)
                ways = [[(spaces, bit) for bit, _, spaces in exits[city] if piece & bit] for city in cities]
                odd = sorted((way for way in ways if len(way) % 2), key=len)
                total = sum(spaces for way in ways for spaces, _ in way) // 2
                lost = sum(sorted(min(way)[0] for way in odd)[:-2]) / 2
                heappush(heap, (lost - total, total, piece, odd))

    consider(start)
    while True:
        _, total, piece, odd = heappop(heap)
        if len(odd) <= 2:
            return total, piece
        for way in odd[:3]:
            for _, bit in way:
                consider(piece ^ bit)
