"""How often a deal of red and blue cards from full decks is dead, and what a random ticket is worth.

There are too many deals to list: 51 million on USA. But given the red cards, blue cards that are valid
with the same reds are alike, so the rules are asked about one deal of each kind and the rest are counted.
"""

from __future__ import annotations

import random
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from typing import TYPE_CHECKING, Any, NamedTuple

from nbapp.analysis.probability import Probability
from nbapp.analysis.tickets import counting, value_rows
from nbapp.board.map import Map, bits
from nbapp.board.reading import load_map
from nbapp.english import count
from nbapp.games.rails.pairing import most_pairs, why_invalid
from nbapp.games.rails.settings import RailRules

if TYPE_CHECKING:
    import pandas as pd

EXACT_CITIES = 150
SAMPLES = 200_000
HANDS_IN_A_STEP, KINDS_IN_A_STEP = 2000, 20
COLUMNS = ("measure", "value", "low", "high", "exact")


class Deal(NamedTuple):
    label: str
    cards: int
    """Of each colour."""
    wanted: int


DEALS = {
    "dead_first_deal": Deal("First deal", 3, RailRules().first_pairs),
    "dead_three_ticket": Deal("Three-ticket rule", 3, RailRules(three_ticket=True).first_pairs),
    "dead_later_draw": Deal("Later draw", RailRules().later_cards, 1),
    "dead_four_card": Deal("Four-card rule", RailRules(four_card=True).later_cards, 1),
}


class Odds(NamedTuple):
    values: dict[int, int]
    """How many valid pairs of cities have each value."""
    dead: dict[str, Probability]

    @property
    def mean_value(self) -> float | None:
        """None on a map where every city is next to every other."""
        pairs = sum(self.values.values())
        return sum(value * number for value, number in self.values.items()) / pairs if pairs else None

    @property
    def summary(self) -> str:
        if not self.values:
            return "no pair of cities makes a valid ticket."
        pairs = count(sum(self.values.values()), "valid pair")
        return f"{pairs}, worth {min(self.values)} to {max(self.values)} points, {self.mean_value:.2f} on average."

    @property
    def exact(self) -> bool:
        return all(share.exact for share in self.dead.values())


def odds(map: Any, value: str | None = None) -> pd.DataFrame:
    """A valid random ticket's mean value, and the chance that each kind of deal is dead.

    Parameters
    ----------
    map : Map, str or path
        Anything that `load_map` takes.
    value : "spaces" or "links", optional
        How a path is counted. By default, as the map counts it.

    Returns
    -------
    pandas.DataFrame
        The rows `mean_value`, `dead_first_deal`, `dead_three_ticket`, `dead_later_draw` and `dead_four_card`,
        each with its `value`. Above 150 cities a chance may not be `exact`, and `low` to `high` is its 95% interval.

    Examples
    --------
    >>> import nbapp
    >>> print(f"{nbapp.odds('usa').value['dead_three_ticket']:.2%}")
    1.94%
    """
    import pandas as pd

    found = odds_of(load_map(map), value)
    rows = [("mean_value", *[found.mean_value] * 3, True)]
    rows += [(name, *share, share.exact) for name, share in found.dead.items()]
    return pd.DataFrame(rows, columns=list(COLUMNS)).set_index("measure")


def odds_of(board: Map, value: str | None = None) -> Odds:
    return _odds(board, counting(board, value))


@lru_cache(maxsize=8)
def _odds(board: Map, value: str) -> Odds:
    values = Counter(worth for _, _, worth, valid in value_rows(board, value) if valid)
    dead = {name: dead_chance(board, deal.cards, deal.wanted) for name, deal in DEALS.items()}
    return Odds(dict(sorted(values.items())), dead)


def dead_deals(board: Map, cards: int, wanted: int) -> tuple[int, int]:
    """How many deals of so many cards a colour cannot make the valid tickets wanted, and how many there are."""
    return _dead(_count_deals(board, cards, None), wanted)


def dead_chance(board: Map, cards: int, wanted: int) -> Probability:
    if _samples(board, cards) is None:
        dead, deals = dead_deals(board, cards, wanted)
        return Probability.known(dead / deals)
    dead, deals = _dead(_count_deals(board, cards, SAMPLES), wanted)
    return Probability.sampled(dead / deals, SAMPLES)


def _samples(board: Map, cards: int) -> int | None:
    return None if len(board.cities) <= EXACT_CITIES or cards < 3 else SAMPLES


def counting_deals(board: Map) -> Iterator[None]:
    """The long part of `odds_of`, done ahead in short steps."""
    for deal in DEALS.values():
        yield from _counting(board, deal.cards, _samples(board, deal.cards))


def _dead(deals: Sequence[int], wanted: int) -> tuple[int, int]:
    """A short deck deals what it has, and no more tickets are wanted than that could make."""
    return sum(deals[: min(wanted, len(deals) - 1)]), sum(deals)


def _count_deals(board: Map, cards: int, samples: int | None) -> list[int]:
    """How many deals make at most 0, 1, 2... valid tickets: with every red hand, or a sample of them."""
    deque(_counting(board, cards, samples), maxlen=0)
    return _counted(board, cards, samples)


@lru_cache(maxsize=8)
def _counted(board: Map, cards: int, samples: int | None) -> list[int]:
    """Empty until `_counting` has run to its end."""
    return []


def _counting(board: Map, cards: int, samples: int | None) -> Iterator[None]:
    if counted := _counted(board, cards, samples):
        return
    cities, rng = range(len(board.cities)), random.Random(0)
    cards = min(cards, len(cities))
    hands: Iterable[Sequence[int]] = (
        combinations(cities, cards)
        if samples is None
        else (rng.sample(cities, cards) for _ in range(samples))
    )
    partners = []
    for red in board.cities:
        partners.append(
            sum(1 << i for i, blue in enumerate(board.cities) if not why_invalid(board, red, blue))
        )
        yield
    # Red hands are alike in turn when the same reds are neighbours and their kinds of blue are as many.
    alike: dict[tuple[Any, ...], list[Any]] = {}
    for done, reds in enumerate(hands):
        if done % HANDS_IN_A_STEP == 0:
            yield
        among = tuple([partners[a] >> b & 1 for a, b in combinations(reds, 2)])
        kinds = _kinds(partners, reds)
        alike.setdefault((among, tuple(map(int.bit_count, kinds))), [0, reds, kinds])[0] += 1
    deals = [0] * (cards + 1)
    verdicts: dict[tuple[Any, ...], int] = {}
    for done, ((among, sizes), (number, reds, kinds)) in enumerate(alike.items()):
        if done % KINDS_IN_A_STEP == 0:
            yield
        for blues, takes in _blue_hands(tuple(min(size, cards) for size in sizes), cards):
            if (among, blues) not in verdicts:
                example = [city for kind, take in takes for city in list(bits(kinds[kind]))[:take]]
                names = ([board.cities[city] for city in hand] for hand in (reds, example))
                verdicts[among, blues] = most_pairs(board, next(names), next(names), cards)
            deals[verdicts[among, blues]] += number * prod([comb(sizes[kind], take) for kind, take in takes])
    counted[:] = deals


def _kinds(partners: Sequence[int], reds: Sequence[int]) -> list[int]:
    """The blue cards, sorted by the reds that they are valid with.

    A blue of a red's own city is a kind apart, since two of those could repeat a pair.
    """
    own = [1 << red for red in reds]
    kinds = [(1 << len(partners)) - 1 - sum(own)]
    for red in reds:
        valid = partners[red]
        kinds = [kind & valid for kind in kinds] + [kind & ~valid for kind in kinds]
    return kinds + own


@lru_cache(maxsize=4096)
def _blue_hands(sizes: tuple[int, ...], cards: int) -> list[tuple[tuple[int, ...], list[tuple[int, int]]]]:
    """Each way to take the cards from kinds of these sizes: as a kind for each card, and as a count of each kind."""
    hands = combinations_with_replacement([kind for kind, size in enumerate(sizes) if size], cards)
    counted = ((hand, list(Counter(hand).items())) for hand in hands)
    return [(hand, takes) for hand, takes in counted if all(take <= sizes[kind] for kind, take in takes)]
