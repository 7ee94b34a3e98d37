"""The paths that black may block: the shortest that are not occupied.

Listing simple paths would never end on a large map. Instead, a qualifying path is a run of occupied
links, one free link, and then any shortest way on that avoids the run. Runs are searched best first,
and the ways on are counted by Dijkstra's algorithm.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from nbapp.board.map import Map, bits
from nbapp.board.paths import Tree, grow
from nbapp.games.chance import Chance
from nbapp.games.rails.position import Position

Path = tuple[str, ...]


class Family(NamedTuple):
    """The paths that begin with `stem` and go on along any shortest path of `tree`."""

    stem: tuple[int, ...]
    tree: Tree

    @property
    def size(self) -> int:
        return self.tree.ways[self.stem[-1]]


@dataclass(frozen=True)
class Detours:
    """All the equally short paths that black may use for one ticket."""

    position: Position
    spaces: int
    families: tuple[Family, ...]
    fell_back: bool = False
    """True when the rule asked for a wholly free path and there was none."""

    @property
    def count(self) -> int:
        return sum(family.size for family in self.families)

    def _names(self, cities: Sequence[int]) -> Path:
        return tuple(self.position.map.cities[city] for city in cities)

    def paths(self) -> Iterator[Path]:
        """One at a time: there may be billions."""
        for stem, tree in self.families:
            for rest in tree.paths(stem[-1]):
                yield self._names(stem[:-1] + rest)

    def free_links(self) -> list[int]:
        """The links that black could take, on any of the paths."""
        found: set[int] = set()
        for stem, tree in self.families:
            found.update(links_along(self.position.map, self._names(stem)), tree.links(stem[-1]))
        return sorted(filter(self.position.is_free, found))

    def sample(self, chance: Chance) -> Path:
        """One of the paths, each as likely as any other."""
        names = [", ".join(self._names(family.stem)) for family in self.families]
        stem, tree = self.families[choose(chance, names, [family.size for family in self.families])]
        path = list(stem)
        while path[-1] != tree.root:
            onward = [city for city, _ in tree.steps(path[-1])]
            path.append(onward[choose(chance, self._names(onward), [tree.ways[city] for city in onward])])
        return self._names(path)

    def through(self, link: int) -> Path:
        """The first of the paths that uses a link of `free_links`."""
        for stem, tree in self.families:
            path = list(stem)
            passed = link in links_along(self.position.map, self._names(stem))
            if passed or link in tree.links(stem[-1]):
                while path[-1] != tree.root:
                    city, by = next(
                        s for s in tree.steps(path[-1]) if passed or s[1] == link or link in tree.links(s[0])
                    )
                    passed = passed or by == link
                    path.append(city)
                return self._names(path)
        raise ValueError(f"no path uses link {link}")


def choose(chance: Chance, options: Sequence[str], weights: Sequence[int] | None = None) -> int:
    """One of black's choices. A forced one is not a pick."""
    return chance.pick("blocker", options, weights) if len(options) > 1 else 0


def links_along(board: Map, path: Sequence[str]) -> list[int]:
    return [board.track(path[i : i + 2]).link for i in range(len(path) - 1)]


def detours(position: Position, cities: Sequence[str], occupied: str = "all") -> Detours | None:
    """The paths for a ticket under either reading of "occupied", or None if no path has a free link."""
    board = position.map
    start, end = map(board.city, cities)
    if occupied == "any":
        costs = [spaces if position.is_free(link) else None for link, spaces in enumerate(board.lengths)]
        tree = grow(board.neighbours, costs, end)
        if start in tree.distance:
            return Detours(position, tree.distance[start], (Family((start,), tree),))
    if start == end or not has_free_link(position, cities):
        return None
    spaces, families = _search(position, start, end)
    return Detours(
        position, spaces, tuple(sorted(families, key=lambda family: family.stem)), occupied == "any"
    )


def has_free_link(position: Position, cities: Sequence[str]) -> bool:
    """Whether any simple path between two cities has a free link."""
    board = position.map
    path = _a_shortest_path(board, *cities)
    # Simple paths between two cities use exactly the biconnected components that any one of them crosses.
    return any(map(position.is_free, path)) or any(
        _components(board)[link] & ~position.occupied for link in path
    )


@lru_cache(maxsize=2048)
def _a_shortest_path(board: Map, a: str, b: str) -> list[int]:
    path = next(board.tree(board.city(b)).paths(board.city(a)))
    return links_along(board, [board.cities[city] for city in path])


@lru_cache(maxsize=16)
def _components(board: Map) -> dict[int, int]:
    """For each link, the links of its biconnected component."""
    import networkx as nx

    masks = (
        sum(1 << board.track(edge).link for edge in edges)
        for edges in nx.biconnected_component_edges(board.graph)
    )
    return {link: mask for mask in masks for link in bits(mask)}


def _search(position: Position, start: int, end: int) -> tuple[int, list[Family]]:
    board, direct = position.map, position.map.tree(end)
    if families := _undiverted(position, direct, start):
        return direct.distance[start], families
    at_least = _bounds(position, direct)
    best: int | None = None
    runs: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, (start,))]
    while runs and (best is None or runs[0][0] <= best):
        _, length, run = heappop(runs)
        onward: Tree | None = None
        for city, link in board.neighbours[run[-1]]:
            reach = length + board.lengths[link]
            if city in run:
                continue
            if not position.is_free(link):
                if city in at_least:
                    heappush(runs, (reach + at_least[city], reach, (*run, city)))
                continue
            if best is not None and reach + direct.distance[city] > best:
                continue
            tree = onward = onward or grow(board.neighbours, board.lengths, end, set(run))
            if city in tree.distance:
                total = reach + tree.distance[city]
                if best is None or total < best:
                    best, families = total, []
                if total == best:
                    families.append(Family((*run, city), tree))
    assert best is not None
    return best, families


def _undiverted(position: Position, direct: Tree, start: int) -> list[Family]:
    """The shortest paths of the empty board that have a free link. Those cannot cross themselves."""
    families: list[Family] = []
    barren: set[int] = set()

    def follow(run: tuple[int, ...]) -> None:
        before = len(families)
        for city, link in direct.steps(run[-1]):
            if position.is_free(link):
                families.append(Family((*run, city), direct))
            elif city not in barren:
                follow((*run, city))
        if len(families) == before:
            barren.add(run[-1])

    follow((start,))
    return families


def _bounds(position: Position, direct: Tree) -> dict[int, int]:
    """For each city, a length that no way from it to the end, by some free link, can beat."""
    board, end = position.map, direct.root
    occupied, lengths, distance = position.occupied, board.lengths, direct.distance
    cities = {city for link in bits(occupied) for city in board.links[link].ends} - {end}
    heap = [
        (lengths[link] + distance[other], city)
        for city in cities
        for other, link in board.neighbours[city]
        if not occupied >> link & 1 and (other == end or len(board.neighbours[other]) > 1)
    ]
    heapify(heap)
    bounds: dict[int, int] = {}
    while heap:
        bound, city = heappop(heap)
        if city not in bounds:
            bounds[city] = bound
            for other, link in board.neighbours[city]:
                if occupied >> link & 1 and other != end and other not in bounds:
                    heappush(heap, (bound + lengths[link], other))
    return bounds
