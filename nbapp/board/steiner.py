"""The cheapest networks that join cities: spanning trees, Steiner trees and Steiner forests.

Trees come from Dreyfus and Wagner's table of every subset of the cities to join, whose time triples
with each city. One table then answers for all subsets, which is what comparing choices needs.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from nbapp.board.map import Link, Map, bits
from nbapp.board.paths import Costs, cheapest

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Ends = tuple[int, int]
FAR = 1 << 24
"""The cost of joining what cannot be joined."""
_CELLS = 1 << 18
"""How many numbers one step of filling the table may hold."""


class Network(NamedTuple):
    """Links, and the trains that they take. No network for the same job takes fewer than `at_least`."""

    trains: int
    links: tuple[Link, ...]
    at_least: int

    @property
    def exact(self) -> bool:
        return self.at_least == self.trains


def most_cities(board: Map) -> int:
    """How many cities can be joined exactly, in well under a second, on a map of this size."""
    size = len(board.cities)
    return 14 if size <= 100 else 12 if size <= 400 else 8


def spanning_tree(board: Map) -> Network:
    """The cheapest network that reaches every city."""
    import networkx as nx

    edges = nx.minimum_spanning_edges(board.graph, weight="spaces", data=False)
    return _network(board, board.lengths, {board.track(edge).link for edge in edges})


def steiner_forest(board: Map, pairs: Iterable[Sequence[str]]) -> Network:
    """The cheapest links that join each pair of cities. They need not be in one piece."""
    ends = [(board.city(a), board.city(b)) for a, b in pairs]
    return Joiner(board, board.lengths, ends).forest(ends)


class Joiner:
    """Joins any of some pairs of cities, where a link may cost nothing or be closed.

    Beyond `most_cities`, the earlier pairs are joined exactly and the rest are added by shortest paths.
    """

    def __init__(self, board: Map, costs: Costs, pairs: Iterable[Ends]) -> None:
        self.board, self.costs = board, costs
        self._apart = _distances(board, costs)
        # Cities that are joined already count as one, the first of them.
        self._same: list[int] = self._apart.argmin(axis=1).tolist()
        cities: dict[int, None] = {}
        for ends in self._open(pair for pair in pairs if self.can_join(pair)):
            if len(cities.keys() | ends) <= most_cities(board):
                cities |= dict.fromkeys(ends)
        self._cities = list(cities)
        self._bit = {city: 1 << i for i, city in enumerate(cities)}
        self._table = _fill(self._apart, self._cities[:-1])
        self._splits: dict[tuple[int, ...], tuple[int, tuple[int, ...]]] = {(): (0, ())}
        self._trees: dict[tuple[int, int], frozenset[int]] = {}

    def can_join(self, pair: Ends) -> bool:
        return bool(self._apart[pair] < FAR)

    def forest(self, pairs: Iterable[Ends]) -> Network:
        """The cheapest network for pairs that `can_join`. Its links include those that cost nothing."""
        pairs = list(pairs)
        wanted = self._open(pairs)
        known = [self._bit[a] | self._bit[b] for a, b in wanted if a in self._bit and b in self._bit]
        at_least, trees = self._split(_merged(known))
        links = {link for tree in trees for link in self._tree(*self._rooted(tree))}
        if len(known) < len(wanted):
            at_least = max(at_least, *(int(self._apart[ends]) for ends in wanted))
            links = self._improved(self._paths(pairs, links), pairs)
        return _network(self.board, self.costs, set().union(*self._paths(pairs, links)), at_least)

    def _open(self, pairs: Iterable[Ends]) -> list[Ends]:
        return [(self._same[a], self._same[b]) for a, b in pairs if self._apart[a, b]]

    def _rooted(self, cities: int) -> tuple[int, int]:
        """A set of cities as the table holds it: all but the last, and that one."""
        last = cities.bit_length() - 1
        return cities ^ 1 << last, self._cities[last]

    def _split(self, groups: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
        """The cheapest way to share groups of cities out among trees: its cost, and each tree's cities."""
        if groups not in self._splits:
            ways = []
            for others in _subsets((1 << len(groups) - 1) - 1):
                tree = groups[-1] + sum(groups[i] for i in bits(others))
                cost, trees = self._split(tuple(group for group in groups if not group & tree))
                ways.append((cost + int(self._table[self._rooted(tree)]), (tree, *trees)))
            self._splits[groups] = min(ways, key=lambda way: way[0])
        return self._splits[groups]

    def _tree(self, cities: int, root: int) -> frozenset[int]:
        """The links behind one number of the table: a path from the root to a fork, and two trees."""
        if (cities, root) not in self._trees:
            if cities.bit_count() == 1:
                links = self._path(self.costs, (root, self._cities[cities.bit_length() - 1]))
            else:
                parts = list(_subsets(cities & cities - 1))[:-1]
                forks = self._table[parts] + self._table[[cities - part for part in parts]]
                which, fork = divmod(int((forks + self._apart[root]).argmin()), len(self._apart))
                branches = self._tree(parts[which], fork) | self._tree(cities - parts[which], fork)
                links = self._path(self.costs, (root, fork)) | branches
            self._trees[cities, root] = links
        return self._trees[cities, root]

    def _path(self, costs: Costs, pair: Ends) -> frozenset[int]:
        way = cheapest(self.board.neighbours, costs, *pair)
        assert way
        return frozenset(way[1])

    def _paths(self, pairs: Sequence[Ends], built: Collection[int]) -> list[frozenset[int]]:
        """Each pair's path in turn, where what is built so far costs nothing."""
        costs = [0 if link in built else cost for link, cost in enumerate(self.costs)]
        paths = []
        for pair in pairs:
            paths.append(self._path(costs, pair))
            for link in paths[-1]:
                costs[link] = 0
        return paths

    def _improved(self, paths: list[frozenset[int]], pairs: Sequence[Ends]) -> set[int]:
        """Lift each pair's path and lay it again beside all the others, which never costs more."""
        for i, pair in enumerate(pairs):
            paths[i] = self._paths([pair], set().union(*paths[:i], *paths[i + 1 :]))[0]
        return set().union(*paths)


def _network(board: Map, costs: Costs, links: Collection[int], at_least: int | None = None) -> Network:
    trains = sum(costs[link] or 0 for link in links)
    found = tuple(board.links[link] for link in sorted(links))
    return Network(trains, found, trains if at_least is None else at_least)


def _subsets(mask: int) -> Iterator[int]:
    """Largest first, and the empty one last."""
    subset = mask
    while subset:
        yield subset
        subset = subset - 1 & mask
    yield 0


def _merged(sets: Iterable[int]) -> tuple[int, ...]:
    """Pairs that share a city must share a tree."""
    groups: list[int] = []
    for new in sets:
        groups = [g for g in groups if not g & new] + [new | sum(g for g in groups if g & new)]
    return tuple(sorted(groups))


def _distances(board: Map, costs: Costs) -> NDArray[np.int32]:
    """Between all cities, by Floyd and Warshall's method."""
    import numpy as np

    apart = np.full((len(board.cities),) * 2, FAR, np.int32)
    np.fill_diagonal(apart, 0)
    for link, cost in zip(board.links, costs, strict=True):
        if cost is not None:
            apart[link.ends] = apart[link.ends[::-1]] = cost
    for city in range(len(apart)):
        np.minimum(apart, apart[:, city, None] + apart[city], out=apart)
    return apart


def _fill(apart: NDArray[np.int32], cities: Sequence[int]) -> NDArray[np.int32]:
    """For each subset of the cities and each city of the map, the cheapest tree that joins them all."""
    import numpy as np

    table = np.zeros((1 << len(cities), len(apart)), np.int32)
    table[[1 << i for i in range(len(cities))]] = apart[list(cities)]
    sizes = np.bitwise_count(np.arange(len(table)))
    for size in range(2, len(cities) + 1):
        level = np.flatnonzero(sizes == size)
        step = max(1, _CELLS // (len(apart) * max(len(apart), 1 << size - 1)))
        for first in range(0, len(level), step):
            sets = level[first : first + step]
            parts, rest = np.zeros((1, len(sets)), int), sets & sets - 1
            while rest.any():
                parts, rest = np.vstack([parts, parts + (rest & -rest)]), rest & rest - 1
            forks = (table[parts[1:]] + table[sets - parts[1:]]).min(axis=0)
            table[sets] = np.minimum((forks[:, :, None] + apart).min(axis=1), FAR)
    return table
