"""Positions that are entered or carried over in the page."""

from collections.abc import Iterable, Mapping
from typing import Any

from nbapp.errors import InputError
from nbapp.games.game import Game
from nbapp.games.house_rules import HouseRule
from nbapp.games.positions import set_up

ON_SHOW = ("routes", "station_cities", "hands", "row", "tickets", "countries", "top", "to_move", "turns")
"""The parts of a position that the set-up screen shows. The rest, such as discards, come only from a game."""


def with_position(
    game: Game, position: Mapping[str, Any], house_rules: Iterable[HouseRule] | None = None
) -> Game:
    """The same game, deal number and players at another position.

    If that fits only without the parts that are not on show, they go: nobody could mend them.
    """

    def build(parts: Mapping[str, Any]) -> Game:
        given = {
            game.variant.material: game.material,
            "settings": game.settings,
            "house_rules": game.house_rules if house_rules is None else house_rules,
        }
        built = set_up(game.name, players=game.players, seed=game.seed, **given, **{"to_move": 0, **parts})
        built.seats = game.seats.copy()
        return built

    try:
        return build(position)
    except InputError:
        return build({name: part for name, part in position.items() if name in ON_SHOW})
