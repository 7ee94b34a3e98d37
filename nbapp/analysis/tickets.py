"""What tickets are worth on a map."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Any

from nbapp.board.map import Map
from nbapp.board.reading import load_map
from nbapp.errors import InputError
from nbapp.games.rails.pairing import why_invalid
from nbapp.games.rails.settings import rules_of

if TYPE_CHECKING:
    import pandas as pd

VALUE_COLUMNS = ("city_a", "city_b", "value", "valid")
PRINTED_COLUMNS = ("city_a", "city_b", "printed", "value")


def counting(board: Map, value: str | None) -> str:
    """Whether a random ticket is worth its `spaces` or its `links`: as asked, or else as the map has it."""
    if value not in (None, "spaces", "links"):
        raise InputError(f"value must be spaces or links, not {value!r:.60}.")
    return value or rules_of(board).value


def value_rows(board: Map, value: str | None = None) -> Iterator[tuple[str, str, int, bool]]:
    value = counting(board, value)
    for a, b in combinations(board.cities, 2):
        yield a, b, board.distance(a, b, value), why_invalid(board, a, b) is None


def printed_rows(board: Map, value: str | None = None) -> Iterator[tuple[str, str, int, int]]:
    value = counting(board, value)
    for ticket in board.tickets:
        yield *ticket.cities, ticket.value, board.distance(*ticket.cities, value)


def ticket_values(map: Any, value: str | None = None) -> pd.DataFrame:
    """What every pair of cities is worth as a random ticket.

    Parameters
    ----------
    map : Map, str or path
        Anything that `load_map` takes.
    value : "spaces" or "links", optional
        How a path is counted. By default, as the map counts it.

    Returns
    -------
    pandas.DataFrame
        A row for each unordered pair: `city_a`, `city_b`, its `value`, and whether it is `valid`.

    Examples
    --------
    >>> import nbapp
    >>> values = nbapp.ticket_values("usa").set_index(["city_a", "city_b"]).value
    >>> int(values["Boston", "Duluth"])
    10
    """
    import pandas as pd

    return pd.DataFrame(value_rows(load_map(map), value), columns=list(VALUE_COLUMNS))


def printed_tickets(map: Any, value: str | None = None) -> pd.DataFrame:
    """Each printed ticket's points beside its shortest path.

    Parameters
    ----------
    map : Map, str or path
        Anything that `load_map` takes.
    value : "spaces" or "links", optional
        How a path is counted. By default, as the map counts it.

    Returns
    -------
    pandas.DataFrame
        A row for each ticket: `city_a`, `city_b`, its `printed` points, and the `value` of its shortest path.

    Examples
    --------
    >>> import nbapp
    >>> len(nbapp.printed_tickets("usa").query("printed != value"))
    5
    """
    import pandas as pd

    return pd.DataFrame(printed_rows(load_map(map), value), columns=list(PRINTED_COLUMNS))
