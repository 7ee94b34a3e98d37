"""Checks that the public widgets' traits share."""

from collections.abc import Iterable
from typing import Any

from nbapp.board.map import Map
from nbapp.errors import InputError, require_int
from nbapp.games.game import Game


def as_sequence(value: Any, wanted: str) -> tuple[Any, ...]:
    if isinstance(value, str | dict) or not isinstance(value, Iterable):
        raise InputError(f"It must be {wanted}, not {value!r:.60}.")
    return tuple(value)


def as_cities(board: Map, value: Any, most: int | None = None) -> tuple[str, ...]:
    names = as_sequence(value, "a tuple of city names")
    if most is not None and len(names) > most:
        raise InputError(f"It can have at most {most} cities, not {len(names)}.")
    return tuple(board.cities[board.city(str(name))] for name in names)


def as_game(value: Any) -> Game:
    if not isinstance(value, Game):
        raise InputError(f"It must be a game from new_game or load_game, not {value!r:.60}.")
    return value


def as_number(value: Any, low: int, high: int) -> int:
    if not low <= (number := require_int("It", value)) <= high:
        raise InputError(f"It must be from {low} to {high}, not {number}.")
    return number


def as_flag(value: Any) -> bool:
    if value not in (True, False):
        raise InputError(f"It must be True or False, not {value!r:.60}.")
    return bool(value)
