"""Shortest paths over numbered cities and links. Tied paths are counted, never all listed."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

Neighbours = tuple[tuple[tuple[int, int], ...], ...]
Costs = Sequence[int | None]


class Tree(NamedTuple):
    """Every shortest path to one city, the root. Costs must be positive for `ways` to hold."""

    neighbours: Neighbours
    costs: Costs
    root: int
    distance: dict[int, int]
    """Reached cities only, nearest first."""
    ways: dict[int, int]
    """How many shortest paths lead from each city to the root."""

    def steps(self, city: int) -> list[tuple[int, int]]:
        """The (neighbour, link) pairs that start a shortest path from a city, in name order."""
        distance, here = self.distance, self.distance[city]
        return [
            (other, link)
            for other, link in self.neighbours[city]
            if (cost := self.costs[link]) is not None and distance.get(other) == here - cost
        ]

    def paths(self, city: int) -> Iterator[tuple[int, ...]]:
        """The tied paths from a city, one at a time in name order: there may be billions."""
        stack: list[tuple[int, ...]] = [(city,)]
        while stack:
            path = stack.pop()
            if path[-1] == self.root:
                yield path
            else:
                stack += [(*path, other) for other, _ in reversed(self.steps(path[-1]))]

    def links(self, city: int) -> set[int]:
        """The links that lie on any tied path from a city."""
        found, seen, stack = set(), {city}, [city]
        while stack:
            for other, link in self.steps(stack.pop()):
                found.add(link)
                if other not in seen:
                    seen.add(other)
                    stack.append(other)
        return found


def grow(neighbours: Neighbours, costs: Costs, root: int, avoid: Collection[int] = ()) -> Tree:
    """Dijkstra's algorithm. A link whose cost is None is closed, and so are the cities to avoid."""
    distance: dict[int, int] = {}
    best, ways, heap = {root: 0}, {root: 1}, [(0, root)]
    while heap:
        here, city = heappop(heap)
        if city in distance:
            continue
        distance[city] = here
        for other, link in neighbours[city]:
            cost = costs[link]
            if cost is None or other in distance or other in avoid:
                continue
            there, known = here + cost, best.get(other)
            if known is None or there < known:
                best[other], ways[other] = there, ways[city]
                heappush(heap, (there, other))
            elif there == known:
                ways[other] += ways[city]
    return Tree(neighbours, costs, root, distance, ways)


def cheapest(neighbours: Neighbours, costs: Costs, start: int, end: int) -> tuple[int, list[int]] | None:
    """The cost and links of one cheapest path, or None. Here a link may cost nothing."""
    best: list[float] = [inf] * len(neighbours)
    best[start] = 0
    came: dict[int, tuple[int, int]] = {}
    heap = [(0, start, -1, -1)]
    while heap:
        here, city, before, by = heappop(heap)
        if city in came:
            continue
        came[city] = before, by
        if city == end:
            links = []
            while city != start:
                city, by = came[city]
                links.append(by)
            return here, links[::-1]
        best[city] = -1
        for other, link in neighbours[city]:
            cost = costs[link]
            if cost is not None and (there := here + cost) <= best[other] and there <= best[end]:
                best[other] = there
                heappush(heap, (there, other, city, link))
    return None
