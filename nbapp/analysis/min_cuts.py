"""The minimum cut between each city and one hub, by Edmonds and Karp's maximum flow.

networkx would solve each city afresh, which is slow on a large map. Here a flow may end at any city
that is known to be harder to cut off than its source can be, so most searches stay local.
"""

from collections import Counter

from nbapp.board.map import Map

LINK_WEIGHT = 100_000
"""In a cut, one more link outweighs any number of trains."""

Capacities = list[dict[int, int]]


def minimum_cuts(board: Map, hub: int) -> dict[int, set[int]]:
    """For each city, the smallest set round it that the fewest links, then trains, part from the hub."""
    capacities = [
        {other: LINK_WEIGHT + board.lengths[link] for other, link in neighbours}
        for neighbours in board.neighbours
    ]
    degrees = [sum(each.values()) for each in capacities]
    sides, flows = {hub: {hub}}, dict[int, int]()
    for city in sorted(set(range(len(degrees))) - {hub}, key=lambda city: -degrees[city]):
        sinks = {hub, *(other for other, flow in flows.items() if flow >= degrees[city])}
        flows[city], sides[city] = _maximum_flow(capacities, city, sinks)
    return sides


def _maximum_flow(capacities: Capacities, source: int, sinks: set[int]) -> tuple[int, set[int]]:
    """Its value, and the cities that the source can still reach."""
    flow, total = Counter[tuple[int, int]](), 0
    while True:
        before, queue = {source: source}, [source]
        for city in queue:
            if city in sinks:
                break
            for other, capacity in capacities[city].items():
                if other not in before and flow.get((city, other), 0) < capacity:
                    before[other] = city
                    queue.append(other)
        else:
            return total, set(before)
        path = []
        while city != source:
            path.append((before[city], city))
            city = before[city]
        amount = min(capacities[a][b] - flow[a, b] for a, b in path)
        total += amount
        for a, b in path:
            flow[a, b] += amount
            flow[b, a] -= amount
