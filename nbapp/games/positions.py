"""Games that start from a given position. Each engine's `placing` module reads its own keywords."""

import dataclasses
import random
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, TypeVar

from nbapp.board.map import Ticket, Track
from nbapp.errors import InputError, unknown
from nbapp.formats.serialize import decode
from nbapp.games import catalogue
from nbapp.games.game import NO_POSITION, Game, dealing_arguments, set_up_arguments
from nbapp.games.house_rules import HouseRule

T = TypeVar("T")
UNKNOWN = "unknown"
"""In place of a card or a ticket: one to be dealt from the seed."""
_DEEPEST = 6


def set_up(
    game: str,
    map: Any = None,
    *,
    players: int | None = None,
    seed: int | None = None,
    deck: Any = None,
    house_rules: Iterable[HouseRule] = (),
    settings: Mapping[str, Any] | None = None,
    **position: Any,
) -> Game:
    """Start a game from a position. What is not given is dealt from the seed.

    Parameters
    ----------
    game, map, players, seed, deck, house_rules
        As for `new_game`.
    settings : dict, optional
        The game's settings. They may also be keywords, as for `new_game`.
    **position
        In the rail games: `routes`, `hands` and `tickets`, each a dict by seat, `row` and `to_move`.
        In Bucket List: `hands`, `countries`, `top` and `to_move`. The manual lists the rarer ones.

    Returns
    -------
    Game
        The position is its move 0. An impossible one raises InputError with the cause.

    Examples
    --------
    >>> import nbapp
    >>> game = nbapp.set_up(
    ...     "solo",
    ...     routes={0: [("Denver", "Santa Fe")], "black": [("Helena", "Denver")]},
    ...     hands={0: {"red": 3}},
    ...     tickets={0: [("Denver", "El Paso")]},
    ... )
    >>> view = game.view(0)
    >>> view.trains, view.trains_needed(view.tickets[0])
    ((43,), 2)
    """
    variant, material, players, seed = dealing_arguments(game, map, players, seed, deck)
    if not isinstance(settings, Mapping | None):
        raise InputError(f"settings must be a dict, not {settings!r:.60}.")
    chosen, placed = dict(settings or {}), {}
    keywords = [field.name for field in dataclasses.fields(variant.positions.shape)]
    for name, value in position.items():
        # `tickets` is both: a setting when it is a word.
        if name in variant.offered and (name not in keywords or isinstance(value, str)):
            chosen[name] = value
        elif name not in keywords:
            raise unknown(f"part of a {game} position, or setting,", name, [*keywords, *variant.offered])
        elif value is not None:
            placed[name] = _as_json(value, name)
    return Game(variant, material, players, seed, chosen, house_rules, placed)


def _as_json(value: Any, name: str, depth: int = 0) -> Any:
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, int | Integral):
        return int(value)
    if isinstance(value, Ticket):
        return [*value.cities, "random" if value.kind == "random" else value.value]
    if isinstance(value, Track):
        return [*value.cities, value.track]
    if depth < _DEEPEST and isinstance(value, Mapping):
        return {str(key): _as_json(item, name, depth + 1) for key, item in value.items()}
    if depth < _DEEPEST and isinstance(value, Iterable):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return [_as_json(item, name, depth + 1) for item in items]
    raise InputError(f"{name} takes names and whole numbers, in lists and dicts, not {value!r:.60}.")


def read(shape: type[T], data: Mapping[str, Any], where: str = "position") -> T:
    """A dataclass from JSON data that has no other keys."""
    names = [field.name for field in dataclasses.fields(shape)]  # type: ignore[arg-type]
    for name in data:
        if name not in names:
            raise unknown(f"part of the {where}", name, names)
    return decode(shape, data, where)


def checked_seat(seat: object, players: int, name: str) -> int:
    if str(seat) not in map(str, range(players)):
        seats = f"the seats are 0 to {players - 1}" if players > 1 else "the only seat is 0"
        raise InputError(f"{name}: there is no seat {seat!s:.40}; {seats}.")
    return int(str(seat))


def by_seat(given: Mapping[str, T], players: int, name: str) -> dict[int, T]:
    return {checked_seat(seat, players, name): given[seat] for seat in sorted(given)}


def in_range(name: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise InputError(f"{name} must be from {least} to {most}, not {value}.")
    return value


def seen_arguments(game: str, material: Any, view: Any, rng: random.Random) -> dict[str, Any]:
    """`set_up`'s arguments from a view."""
    if view.step is None:
        raise InputError(NO_POSITION)
    variant = catalogue.variant(game)
    position = variant.positions.seen(view, rng)
    return set_up_arguments(variant, material, len(view.hand_sizes), view.rules, position)


def sample(game: str, material: Any, view: Any, rng: random.Random) -> Game:
    if not isinstance(rng, random.Random):
        raise InputError(f"rng must be a random.Random, not {rng!r:.60}.")
    return set_up(**seen_arguments(game, material, view, rng), seed=rng.randrange(10**12))
