"""How a game or a map shows itself in a notebook: the one place where rules reach up to widgets."""

from typing import Any


def show_game(game: Any) -> Any:
    from nbapp.widgets.play import PlayPanel

    return PlayPanel(game)._repr_mimebundle_() | {"text/plain": repr(game)}


def show_map(board: Any) -> Any:
    from nbapp.widgets.tickets import TicketsPanel

    return TicketsPanel(board)._repr_mimebundle_() | {"text/plain": repr(board)}
