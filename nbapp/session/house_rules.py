"""The house rules that the page may offer: those that the server was started with."""

import json
import os
from collections.abc import Iterable
from functools import cache

from nbapp.bots.loading import load_house_rules
from nbapp.errors import InputError
from nbapp.games.house_rules import HouseRule, overrides
from nbapp.games.protocol import Variant

VARIABLE = "BRANCHLINE_HOUSE_RULES"
"""A JSON list of `file.py:Name`, in a kernel's environment. A page has no say in it."""


def offered_house_rules() -> tuple[HouseRule, ...]:
    return _loaded(os.environ.get(VARIABLE, "[]"))


@cache
def _loaded(names: str) -> tuple[HouseRule, ...]:
    return tuple(load_house_rules(json.loads(names)))


def for_game(rules: Iterable[HouseRule], variant: Variant) -> list[HouseRule]:
    """Those that a game would ever ask."""
    return [rule for rule in rules if any(overrides(rule, hook) for hook in variant.hooks)]


def offer_house_rules(given: Iterable[str]) -> None:
    """Offer these to the pages of every kernel that this process starts. Each is `file.py:Name`."""
    names = load_house_rules(given := list(given)).names
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Two house rules are called {twice[0]}. Give each a name of its own.")
    os.environ[VARIABLE] = json.dumps([os.path.abspath(one) for one in given])
