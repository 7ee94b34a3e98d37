"""The games by name."""

from importlib import import_module

from nbapp.errors import unknown
from nbapp.games.protocol import Variant

GAMES = {"solo": "rails", "rdt": "rails", "classic": "rails", "bucket": "bucket"}
"""Each game and its engine, whose `variants` module holds `VARIANTS`."""


def variant(name: str) -> Variant:
    if not isinstance(name, str) or name not in GAMES:
        raise unknown("game", name, GAMES)
    found: Variant = import_module(f"nbapp.games.{GAMES[name]}.variants").VARIANTS[name]
    return found
