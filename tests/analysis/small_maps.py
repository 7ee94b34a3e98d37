"""Maps small enough for brute force, and the brute force that several tests share."""

import random
from itertools import combinations

import networkx as nx

from nbapp.board.map import Map, Route, Ticket


def drawn(text, tickets=""):
    """From "A-B 2, B-C 1", and tickets written the same way."""

    def rows(words):
        return [(tuple(row.split()[0].split("-")), int(row.split()[1])) for row in words.split(",") if row]

    return Map("Sketch", [Route(*row) for row in rows(text)], [Ticket(*row) for row in rows(tickets)])


def scattered(seed, cities, extra=3, doubles=0, tickets=0, longest=4):
    """A random tree with some more links, and some second tracks of any length."""
    rng = random.Random(seed)
    names = [f"C{i:03}" for i in range(cities)]
    links = {(rng.choice(names[:i]), names[i]) for i in range(1, cities)}
    pairs = list(combinations(names, 2))
    links = sorted(links | set(rng.sample(pairs, min(extra, len(pairs)))))
    routes = [Route(link, rng.randint(1, longest)) for link in links + rng.sample(links, doubles)]
    return Map(
        f"Random {seed}", routes, [Ticket(rng.choice(pairs), rng.randint(1, 9)) for _ in range(tickets)]
    )


def joins(links, pairs):
    pieces = nx.utils.UnionFind()
    for link in links:
        pieces.union(*link.cities)
    return all(pieces[a] == pieces[b] for a, b in pairs)


def fewest_trains(board, pairs, costs=None):
    """Tries every set of links. None if the pairs cannot be joined."""
    costs = costs or board.lengths
    usable = [link for link in board.links if costs[link.id] is not None]
    sets = (links for size in range(len(usable) + 1) for links in combinations(usable, size))
    return min((sum(costs[link.id] for link in links) for links in sets if joins(links, pairs)), default=None)
