"""The exact chance of each ticket that black may end up with, from what is known of the decks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import factorial, perm
from typing import TYPE_CHECKING, Any, NamedTuple

from nbapp.board.map import in_order
from nbapp.games.rails.detours import has_free_link
from nbapp.games.rails.pairing import Pair
from nbapp.games.rails.position import Position
from nbapp.games.rails.supply import Supply

if TYPE_CHECKING:
    from numpy.typing import NDArray

EXACT_CITIES = 60
"""With red and blue cards, the largest map on which every pair is worked through."""
_MOST_WORK = 300_000
"""The most states that a sweep over the cards may have, which bounds its time and memory."""
Card = tuple[int, int]
"""0 for red or 1 for blue, and a city."""


class _SweepStep(NamedTuple):
    """One card of a sweep: the axes of its bad partners, then those of the cards with none left to meet."""

    card: Card
    joins: list[int]
    leaves: list[int]


class TooManyCards(Exception):
    """There are too many red and blue cards, too closely knit, for an exact answer in good time."""


def ticket_chances(position: Position, supply: Supply) -> dict[Pair, float]:
    """By cities in name order. Empty when no ticket has a path to block, so that black draws none."""
    board = position.map
    if supply.rules.uses_random and len(board.cities) > EXACT_CITIES:
        raise TooManyCards
    usable = {cities for cities in set(supply.black_pairs()) if has_free_link(position, cities)}
    if not usable:
        return {}
    found: dict[Pair, float] = {}
    for cities, chance in (_paired if supply.rules.uses_random else _printed)(supply, usable):
        found[in_order(cities)] = found.get(in_order(cities), 0) + chance
    return found


def _printed(supply: Supply, usable: set[Pair]) -> list[tuple[Pair, float]]:
    """Black draws through the bag, then the queue under it, then the discards, until a ticket is of use."""
    pile, tickets = supply.printed, supply.map.tickets
    heaps = (pile.bag, *([card] for card in pile.under), pile.discards)
    useful = ([tickets[card].cities for card in heap if tickets[card].cities in usable] for heap in heaps)
    first = next(filter(None, useful))
    return [(cities, 1 / len(first)) for cities in first]


def _paired(supply: Supply, usable: set[Pair]) -> list[tuple[Pair, float]]:
    """If the bags run out with no good pair, black starts again from all the cards, as often as it takes."""
    names = supply.map.cities

    def first_good(reds: Sequence[int], blues: Sequence[int]) -> dict[Pair, float]:
        bad = frozenset((r, b) for r in reds for b in blues if (names[r], names[b]) not in usable)
        return {(names[r], names[b]): p for (r, b), p in first_pairs(tuple(reds), tuple(blues), bad).items()}

    found = first_good(supply.red.bag, supply.blue.bag)
    rest = 1 - sum(found.values())
    again = first_good(supply.red.cards(), supply.blue.cards()) if rest > 1e-13 else {}
    whole = sum(again.values())
    return [*found.items(), *((cities, rest * chance / whole) for cities, chance in again.items())]


@lru_cache(maxsize=4)
def first_pairs(
    reds: tuple[int, ...], blues: tuple[int, ...], bad: frozenset[tuple[int, int]]
) -> dict[tuple[int, int], float]:
    """Turning over two equal decks together, the chance that each pair is the first that is not bad.

    Good pairs are not equally likely: a city with many neighbours is more often thrown away early. A pair
    comes after k bad ones in as many ways as k bad pairs can be made from the other cards, times k!.
    Those are counted in one sweep over the cards, backwards and then forwards with a card set aside.
    """
    import numpy as np

    size = len(reds)
    partners: dict[Card, set[Card]] = {
        (side, c): set() for side, deck in enumerate((reds, blues)) for c in deck
    }
    for red, blue in bad:
        partners[0, red].add((1, blue))
        partners[1, blue].add((0, red))
    if len(bad) == size * size:
        return {}
    steps = _sweep(partners)
    # A table has an axis for k, one for each waiting card, and then one for the card of this step.
    # Along a card's axis, 0 is free and 1 is paired or set aside.
    table = np.array([factorial(k) / perm(size, k + 1) ** 2 for k in range(size)])
    ahead: dict[Card, NDArray[Any]] = {}
    for step in reversed(steps):
        for axis in reversed(step.leaves):
            table = np.stack([table, table], axis)
        for axis in step.joins:
            table[_both(slice(-1), axis, 0)] += table[_both(slice(1, None), axis, 1)]
        ahead[step.card], table = table[..., 1].copy(), table[..., 0]
    found = {}
    behind: NDArray[Any] = np.eye(size)[0]
    for i, step in enumerate(steps):
        table, behind = _advance(behind, step, aside=True), _advance(behind, step)
        for later in steps[i + 1 :]:
            (side, red), (other, blue) = sorted((step.card, later.card))
            if side != other and (red, blue) not in bad:
                found[red, blue] = float(np.einsum("i,i", table.ravel(), ahead[later.card].ravel()))
            table = _advance(table, later)
    return found


def _both(k: slice, axis: int, state: int) -> tuple[Any, ...]:
    """Where a waiting card and the new card are both in one state."""
    return k, *[slice(None)] * (axis - 1), state, ..., state


def _advance(before: NDArray[Any], step: _SweepStep, aside: bool = False) -> NDArray[Any]:
    import numpy as np

    table: NDArray[Any] = np.zeros((*before.shape, 2))
    table[..., int(aside)] = before
    for axis in step.joins:
        table[_both(slice(1, None), axis, 1)] += table[_both(slice(-1), axis, 0)]
    for axis in step.leaves:
        table = table.take(0, axis) + table.take(1, axis)
    return table


def _sweep(partners: Mapping[Card, set[Card]]) -> list[_SweepStep]:
    """An order for the cards that keeps few of them waiting for partners, the best from several starts."""
    starts = sorted(partners, key=lambda card: (len(partners[card]), card))
    work, steps = min((_sweep_from(start, partners) for start in starts[:24]), key=lambda way: way[0])
    if work > _MOST_WORK:
        raise TooManyCards
    return steps


def _sweep_from(start: Card, partners: Mapping[Card, set[Card]]) -> tuple[int, list[_SweepStep]]:
    unseen = {card: set(others) for card, others in partners.items()}
    todo, waiting = set(partners), list[Card]()

    def crowding(card: Card) -> tuple[int, int, Card]:
        met = partners[card] - unseen[card]
        return (
            bool(unseen[card]) - sum(len(unseen[other]) == 1 for other in met),
            len(unseen[card]) - 2 * len(met),
            card,
        )

    work, steps = 0, list[_SweepStep]()
    while todo:
        card = min(todo, key=crowding) if steps else start
        todo.remove(card)
        for other in partners[card]:
            unseen[other].remove(card)
        axes = list(enumerate([*waiting, card], start=1))
        joins = [axis for axis, other in axes if other in partners[card]]
        steps.append(_SweepStep(card, joins, [axis for axis, other in reversed(axes) if not unseen[other]]))
        waiting = [other for _, other in axes if unseen[other]]
        work += 1 << len(axes)
    return work, steps
