"""The rail games for reinforcement learning. PettingZoo is an optional extra, imported when first needed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from nbapp.errors import InputError
from nbapp.games.game import new_game
from nbapp.games.house_rules import HouseRule

if TYPE_CHECKING:
    from nbapp.learning.environment import RailEnv


def env(
    game: str,
    map: Any = None,
    *,
    players: int | None = None,
    house_rules: Iterable[HouseRule] = (),
    render_mode: str | None = None,
    **settings: Any,
) -> RailEnv:
    """A rail game as a PettingZoo AEC environment, with action masks. It needs the `env` extra.

    Parameters
    ----------
    game : {"classic", "rdt", "solo"}
    map, players, house_rules
        As for `new_game`.
    render_mode : "ansi", optional
        Makes `render` give the last move's events as text.
    **settings
        The game's settings.

    Returns
    -------
    pettingzoo.AECEnv
        Its `game` is the Game being played, and `actions` names each action number.

    Examples
    --------
    >>> import nbapp
    >>> env = nbapp.env("classic", players=3)
    >>> env.reset(seed=1)
    >>> mask = env.observe("player_0")["action_mask"]
    >>> env.actions[mask.argmax()]
    ('keep', (0, 1), ())
    """
    if game == "bucket":
        raise InputError("The environment is for the rail games: classic, rdt and solo.")
    if "seed" in settings:
        raise InputError("Give the seed to the environment's reset: env.reset(seed=1).")
    if render_mode not in (None, "ansi"):
        raise InputError(f"render_mode must be 'ansi' or None, not {render_mode!r:.60}.")
    first = new_game(game, map, players=players, house_rules=house_rules, **settings)
    try:
        from nbapp.learning.environment import RailEnv
    except ModuleNotFoundError as error:
        raise ImportError(
            "nbapp.env needs PettingZoo. In Branchline's folder, run: pip install '.[env]'"
        ) from error
    return RailEnv(first, render_mode)
