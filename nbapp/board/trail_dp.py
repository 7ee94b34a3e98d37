"""The longest trail of a network with many loops, by dynamic programming over a path decomposition.

Tracks form one trail exactly when they are connected and at most two cities have an odd number of
them. So the tracks are taken or left one at a time, in an order that keeps few cities half decided.
Those cities are the frontier, and choices that look the same from it are merged. The time is
exponential in the frontier's width, not in the number of tracks.
"""

from heapq import nlargest
from typing import NamedTuple

Exits = dict[int, list[tuple[int, int, int]]]
"""For each city: (the track's bit, the city at its other end, its spaces)."""
Trail = tuple[int, int]
"""Its spaces, and its tracks as a bitmask."""
State = tuple[tuple[int, ...], int, int]
"""Each frontier city's component (0 for none), a bitmask of the odd ones, and the ends not yet used."""

FIRST_BEAM, MOST_ORDERS = 32, 24


class _Step(NamedTuple):
    """One track to take or leave. Cities are named by their places in the frontier."""

    bit: int
    spaces: int
    new: int
    """How many cities join the frontier."""
    ends: tuple[int, int]
    done: tuple[int, ...]
    """The cities that have no later track, last first."""
    later: int
    """The spaces of all later tracks."""
    frontier: tuple[tuple[int, int], ...]
    """For each city that stays: whether its later tracks are odd in number, and the shortest of them."""
    beyond: tuple[int, list[int]]
    """The shortest tracks of the odd cities not yet reached: their sum, and the two longest."""


def longest_in_mesh(exits: Exits) -> Trail:
    """The exact answer for a connected network. Narrow beam searches first find a trail to beat."""
    exits, best = _reduced(exits)
    starts = list(exits)[:: len(exits) // MOST_ORDERS + 1]
    steps = _steps(exits, min(_city_order(exits, start) for start in starts)[1])
    beam, exact = FIRST_BEAM, False
    while not exact:
        best, exact = _search(steps, best, beam)
        beam *= 8
    return best


def _reduced(exits: Exits) -> tuple[Exits, Trail]:
    """A smaller network, and a trail that it may have lost. The longer of that and its own is the answer.

    A longest trail need not end in a city with two tracks, so those become one. It uses at most two of a
    city's dead ends; where the city has just one other track, a trail that uses two has nothing else.
    """
    ways = {city: list(found) for city, found in exits.items()}
    best, queue = (0, 0), list(ways)
    for city in queue:
        here = ways.get(city, [])
        dead = sorted((way for way in here if len(ways[way[1]]) == 1), key=lambda way: -way[2])
        if len(dead) > 1:
            best = max(best, (dead[0][2] + dead[1][2], dead[0][0] | dead[1][0]))
        for way in dead[1 if len(here) - len(dead) == 1 else 2 :]:
            here.remove(way)
            del ways[way[1]]
        if len(here) == 2 and here[0][1] != here[1][1]:
            (bit_a, a, to_a), (bit_b, b, to_b) = ways.pop(city)
            ways[a][ways[a].index((bit_a, city, to_a))] = bit_a | bit_b, b, to_a + to_b
            ways[b][ways[b].index((bit_b, city, to_b))] = bit_a | bit_b, a, to_a + to_b
            queue += a, b
    return ways, best


def _city_order(exits: Exits, start: int) -> tuple[int, list[int]]:
    """A greedy order that keeps the frontier narrow, after an estimate of the work that it takes."""
    waiting = {city: {other for _, other, _ in ways} for city, ways in exits.items()}
    neighbours = {city: tuple(others) for city, others in waiting.items()}
    order: dict[int, None] = {}
    reached, work, width = {start: 0}, 0, 0

    def growth(city: int) -> int:
        return bool(waiting[city]) - sum(c in order and len(waiting[c]) == 1 for c in neighbours[city])

    while reached:
        city = min(reached, key=lambda c: (growth(c), len(waiting[c]) - len(neighbours[c]), -reached[c]))
        width += growth(city)
        work += 3**width
        order[city] = None
        del reached[city]
        for other in neighbours[city]:
            waiting[other].discard(city)
        reached |= dict.fromkeys(waiting[city], len(order))
    return work, list(order)


def _steps(exits: Exits, order: list[int]) -> list[_Step]:
    rank = {city: i for i, city in enumerate(order)}
    left = {city: [spaces for _, _, spaces in ways] for city, ways in exits.items()}
    later = sum(map(sum, left.values())) // 2
    unreached = {city: min(lengths) for city, lengths in left.items() if len(lengths) % 2}
    frontier: list[int] = []
    steps = []
    for city in order:
        for bit, other, spaces in (way for way in exits[city] if rank[way[1]] < rank[city]):
            new = [end for end in (other, city) if end not in frontier]
            frontier += new
            ends = frontier.index(other), frontier.index(city)
            for end in (other, city):
                left[end].remove(spaces)
                unreached.pop(end, None)
            done = tuple(sorted((i for i in ends if not left[frontier[i]]), reverse=True))
            frontier = [end for end in frontier if left[end]]
            later -= spaces
            staying = tuple((len(left[end]) % 2, min(left[end])) for end in frontier)
            beyond = sum(unreached.values()), nlargest(2, unreached.values())
            steps.append(_Step(bit, spaces, len(new), ends, done, later, staying, beyond))
    return steps


def _search(steps: list[_Step], best: Trail, beam: int) -> tuple[Trail, bool]:
    """The best trail so far, and whether the beam was wide enough to prove that it is the longest."""
    states: dict[State, Trail] = {((), 0, 2): (0, 0)}
    exact = True
    for step in steps:
        following: dict[State, Trail] = {}
        a, b = step.ends
        for (parts, odd, ends), (length, used) in states.items():
            parts += (0,) * step.new
            taken = _joined(parts, a, b), odd ^ 1 << a ^ 1 << b, ends
            for state, trail in (
                ((parts, odd, ends), (length, used)),
                (taken, (length + step.spaces, used | step.bit)),
            ):
                after, closed = _without(state, step.done)
                if closed:
                    best = max(best, trail)
                elif after and trail > following.get(after, (-1, 0)):
                    following[after] = trail
        gains = {key: _most_gain(step, *key) for key in {state[1:] for state in following}}
        bounds = {state: trail[0] + gains[state[1:]] for state, trail in following.items()}
        hopeful = [state for state, bound in bounds.items() if bound > best[0]]
        if len(hopeful) > beam:
            hopeful, exact = nlargest(beam, hopeful, key=bounds.__getitem__), False
        states = {state: following[state] for state in hopeful}
    return best, exact


def _joined(parts: tuple[int, ...], a: int, b: int) -> tuple[int, ...]:
    merged = parts[a], parts[b]
    return tuple([-1 if i in (a, b) or (part and part in merged) else part for i, part in enumerate(parts)])


def _without(state: State, done: tuple[int, ...]) -> tuple[State | None, bool]:
    """The state once some cities leave the frontier, if it can go on; and whether a trail is complete."""
    parts, odd, ends = state
    for i in done:
        part, parts = parts[i], parts[:i] + parts[i + 1 :]
        ends -= odd >> i & 1
        odd = odd >> i + 1 << i | odd & (1 << i) - 1
        if ends < 0 or (part and part not in parts):
            return None, ends >= 0 and not any(parts)
    numbers = {0: 0}
    return (tuple([numbers.setdefault(part, len(numbers)) for part in parts]), odd, ends), False


def _most_gain(step: _Step, odd: int, ends: int) -> int:
    """An upper bound on the spaces to come: a city that would be odd is an end, or leaves out a track."""
    short = [spaces for i, (parity, spaces) in enumerate(step.frontier) if odd >> i & 1 != parity]
    total, longest = step.beyond
    lost = total + sum(short) - sum(sorted(short + longest, reverse=True)[:ends])
    return step.later - (lost + 1) // 2
