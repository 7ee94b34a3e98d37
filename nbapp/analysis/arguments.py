"""Checking the arguments of the public analysis functions."""

from collections.abc import Sequence
from typing import Any

from nbapp.board.map import Map
from nbapp.errors import InputError, require_int
from nbapp.games.game import Game
from nbapp.games.rails.view import RailView


def rail_game(game: object) -> Game:
    if not isinstance(game, Game) or game.variant.engine != "rails":
        raise InputError(f"This needs a classic, rdt or solo game, not {game!r:.60}.")
    return game


def require_seat(game: Game, seat: object) -> int:
    number = require_int("seat", seat)
    if number not in range(game.players):
        seats = f"the seats are 0 to {game.players - 1}" if game.players > 1 else "the only seat is 0"
        raise InputError(f"There is no seat {number}; {seats}.")
    return number


def rail_view(game: object, seat: int | None = None) -> RailView:
    """A view as it is; of a game, the given seat's, else that of the seat to move, else the first's."""
    view = game
    if isinstance(game, Game):
        view = game.view((game.seat or 0) if seat is None else require_seat(game, seat))
    if not isinstance(view, RailView) or view.seat is None:
        raise InputError(
            f"This needs a classic, rdt or solo game, or a seat's view of one, not {game!r:.60}."
        )
    if seat is not None and require_int("seat", seat) != view.seat:
        raise InputError(
            f"This is the view of seat {view.seat}, which cannot see the tickets of seat {seat}."
        )
    return view


def cities_and_number(board: Map, given: Any, what: str) -> tuple[tuple[str, str], int | None]:
    """Read ("Denver", "Omaha"), with or without a whole number after the cities."""
    match given if isinstance(given, Sequence) else None:
        case [str(a), str(b)]:
            number = None
        case [str(a), str(b), third] if str(third).isdecimal():
            number = int(third)
        case _:
            raise InputError(f"{what}, not {given!r:.60}.")
    return (board.cities[board.city(a)], board.cities[board.city(b)]), number
