"""What happened in a game, or in every game of an experiment, as a table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from nbapp.analysis.experiments import reopen
from nbapp.errors import InputError
from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.games.house_rules import HouseRule, HouseRules

if TYPE_CHECKING:
    import pandas as pd

_WHICH_GAME = ("run", "seed", "seats", "game", "map", "deck", "settings", "house_rules")
"""Tables that were joined have the same `run` for different games."""


def event_table(
    game: Game | pd.DataFrame,
    *,
    bots: Any = (),
    map: Any = None,
    deck: Any = None,
    house_rules: Iterable[HouseRule] = (),
) -> pd.DataFrame:
    """A row for each event of a game, or of many, hidden facts included.

    Parameters
    ----------
    game : Game or pandas.DataFrame
        Any game, finished or not; or rows of `simulate`'s table, whose games are played again.
    bots, map, deck, house_rules : optional
        For a table: your own ones that it names, as for `reopen`.

    Returns
    -------
    pandas.DataFrame
        The event's `move` (0 is the deal), `type`, `seat`, sentence as `text`, `turn`, and the `city_a` and
        `city_b` of its link, then a column for each fact. From a table, the game's `run` comes first.

    Examples
    --------
    >>> import nbapp
    >>> events = nbapp.event_table(nbapp.simulate("solo", "classroom", games=2, jobs=1))
    >>> events.query("type == 'block'").groupby("run").turn.min().tolist()
    [1, 1]
    """
    import pandas as pd

    offered = HouseRules.checked(house_rules)
    if isinstance(game, Game):
        rows = list(_rows(game))
    elif isinstance(game, pd.DataFrame) and "run" in game and len(game):
        runs = game.drop_duplicates([name for name in _WHICH_GAME if name in game]).to_dict("records")
        rows = [
            {"run": run["run"], **row}
            for run in runs
            for row in _rows(reopen(run, bots=bots, map=map, deck=deck, house_rules=offered))
        ]
    else:
        raise InputError(f"event_table takes a game, or rows of simulate's table, not {game!r:.60}.")
    # Nullable types, or a count that only some events have would turn into 3.0.
    return pd.DataFrame(rows).convert_dtypes()


def _rows(game: Game) -> Iterator[dict[str, Any]]:
    names = [seat.name for seat in game.seats]
    for node in game.history.head.line():
        turn = _turn(game, node)
        for event in node.events:
            city_a, city_b = event.get("cities") or (None, None)
            yield {
                "move": node.depth,
                "type": None,
                "seat": None,
                "text": game.variant.describe(event, names),
                "turn": turn,
                "city_a": city_a,
                "city_b": city_b,
                **event,
            }


def _turn(game: Game, node: Node) -> int:
    """From 1, over all seats. The first choice of tickets is part of the deal, and a block of the turn it answers."""
    before = game.history.state_at(node.parent or node)
    if node.parent is None:
        return before.turns
    kind, _, data = before.steps[-1]
    return before.turns + (kind != "block" and not (kind == "keep" and data.first))
