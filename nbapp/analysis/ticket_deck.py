"""Make a deck of tickets with a chosen spread of values that uses every city about equally."""

import random
from collections.abc import Callable
from typing import Any

from nbapp.analysis.design import pair_values
from nbapp.board.map import Map, Ticket
from nbapp.board.reading import load_map
from nbapp.english import count
from nbapp.errors import InputError, require_int, unknown
from nbapp.formats.serialize import decode
from nbapp.games.rails.settings import RailRules, of_map

MOST_TICKETS, PASSES = 1_000, 12
# Each spread turns a ticket's place in the deck, from 0 to 1, into its place in the range of values.
SPREADS: dict[str, Callable[[float], float]] = {
    "even": lambda place: place,
    "short": lambda place: place**2,
    "middle": lambda place: 0.5 + (place - 0.5) * (0.5 + 2 * (place - 0.5) ** 2),
    "long": lambda place: 1 - (1 - place) ** 2,
}


def usual_deck(board: Map) -> tuple[int, tuple[int, int]]:
    """A size that names each city about twice, and values without the most extreme ones."""
    import numpy as np

    values = pair_values(board)[pair_values(board) > 0]
    if not len(values):
        return 1, (1, 1)
    # Beyond half of a player's trains, a ticket leaves no room for others.
    near = values[values <= of_map(board).get("trains", RailRules().trains) // 2]
    values = near if len(near) >= 2 * len(board.cities) else values
    low, high = (int(value) for value in np.quantile(values, [0.02, 0.995], method="nearest"))
    pairs = int(((values >= low) & (values <= high)).sum()) // 2
    return max(1, min(len(board.cities), pairs)), (low, high)


def with_ticket_deck(
    map: Any, tickets: int = 30, values: tuple[int, int] | None = None, spread: str = "even", seed: int = 0
) -> Map:
    """The map with a new deck. Each ticket is valid, is worth its shortest path, and is there once.

    The cities are used as equally as the values allow. The map's own tickets, long ones too, are replaced.

    Parameters
    ----------
    map : Map, str or path
        As `load_map` takes it.
    tickets : int
        How many, up to 1,000.
    values : (int, int), optional
        The least and the greatest value. By default, all but the map's most extreme ones.
    spread : {"even", "short", "middle", "long"}
        Which values are the commonest.
    seed : int
        Another seed gives another deck.

    Returns
    -------
    Map

    Examples
    --------
    >>> import nbapp
    >>> italy = nbapp.with_ticket_deck("italy", 20, values=(5, 14))
    >>> len(italy.tickets), max(ticket.value for ticket in italy.tickets)
    (20, 14)
    """
    board = load_map(map)
    seed = require_int("seed", seed)
    if not isinstance(spread, str) or spread not in SPREADS:
        raise unknown("spread", spread, SPREADS)
    if not 1 <= decode(int, tickets, "tickets") <= MOST_TICKETS:
        raise InputError(f"A deck has 1 to {MOST_TICKETS:,} tickets, not {tickets}.")
    low, high = usual_deck(board)[1] if values is None else decode(tuple[int, int], values, "values")
    pairs = _pairs_by_value(board, low, high)
    if (found := sum(len(ends) for ends in pairs.values())) < tickets:
        raise InputError(
            f"{board.name} has {count(found, 'valid ticket')} worth {low} to {high}. "
            "Ask for fewer, or widen the values."
        )
    wanted = _values({value: len(ends) for value, ends in pairs.items()}, tickets, SPREADS[spread])
    chosen = _spread_over_cities(pairs, wanted, len(board.cities), seed)
    deck = [Ticket((board.cities[a], board.cities[b]), value) for value, a, b in chosen]
    return board.replace(tickets=deck)


def _pairs_by_value(board: Map, low: int, high: int) -> dict[int, Any]:
    import numpy as np

    values = np.triu(pair_values(board))
    ends = np.argwhere((values >= max(1, low)) & (values <= high))
    worth = values[ends[:, 0], ends[:, 1]]
    order = worth.argsort(kind="stable")
    found, starts = np.unique(worth[order], return_index=True)
    return dict(zip(found.tolist(), np.split(ends[order], starts[1:]), strict=False))


def _values(left: dict[int, int], tickets: int, spread: Callable[[float], float]) -> list[int]:
    """Where the map has run out of pairs of a value, the nearest value stands in."""
    low, high, values = min(left), max(left), []
    for i in range(tickets):
        ideal = low - 0.5 + (high - low + 1) * spread((i + 0.5) / tickets)
        values.append(min((abs(value - ideal), value) for value in left if left[value])[1])
        left[values[-1]] -= 1
    return values


def _spread_over_cities(
    pairs: dict[int, Any], values: list[int], cities: int, seed: int
) -> list[tuple[int, ...]]:
    """Give each ticket the least used cities of its value; then take each back and choose again."""
    import numpy as np

    rng, uses = random.Random(seed), np.zeros(cities)
    taken = {value: np.zeros(len(ends), dtype=bool) for value, ends in pairs.items()}
    values = sorted(values, key=lambda value: len(pairs[value]))
    picks: dict[int, int] = {}
    for _ in range(PASSES):
        for ticket, value in enumerate(values):
            ends = pairs[value]
            if ticket in picks:
                uses[ends[picks[ticket]]] -= 1
                taken[value][picks[ticket]] = False
            # Squares, so that no city is loaded heavily to spare two others.
            crowding = np.where(taken[value], np.inf, uses[ends[:, 0]] ** 2 + uses[ends[:, 1]] ** 2)
            picks[ticket] = pick = rng.choice(np.flatnonzero(crowding == crowding.min()).tolist())
            uses[ends[pick]] += 1
            taken[value][pick] = True
    return [(value, *pairs[value][picks[ticket]].tolist()) for ticket, value in enumerate(values)]
