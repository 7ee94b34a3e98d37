"""What happened in a game, as a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nbapp.games.game import Game

if TYPE_CHECKING:
    import pandas as pd


def event_table(game: Game) -> pd.DataFrame:
    """A row for each event of a game, hidden facts included.

    Parameters
    ----------
    game : Game
        Any game, finished or not.

    Returns
    -------
    pandas.DataFrame
        The event's `move` (0 is the deal), `type`, `seat` and sentence as `text`, then a column for each fact.

    Examples
    --------
    >>> import nbapp
    >>> nbapp.event_table(nbapp.new_game("classic", seed=1)).type[0]
    'deal'
    """
    import pandas as pd

    names = [seat.name for seat in game.seats]
    rows = [
        {"move": node.depth, "type": None, "seat": None, "text": game.variant.describe(event, names), **event}
        for node in game.history.head.line()
        for event in node.events
    ]
    # Nullable types, or a count that only some events have would turn into 3.0.
    return pd.DataFrame(rows).convert_dtypes()
