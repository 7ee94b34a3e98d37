"""The words that people see for a table's columns and groups."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from nbapp.analysis.setups import NO_RULE
from nbapp.english import listing
from nbapp.games import catalogue
from nbapp.games.settings import SettingInfo, described

COLUMNS = {
    "won": "wins",
    "finished": "games finished",
    "tickets": "tickets held",
    "completed": "tickets completed",
    "longest": "longest path",
    "routes": "points for routes",
    "tickets_won": "points for tickets",
    "tickets_lost": "points lost on tickets",
    "longest_path": "longest path bonus",
    "network": "one network bonus",
    "stations": "points for stations",
    "house_rule_points": "points from house rules",
    "players": "number of players",
    "used": "links used",
    "contested": "links contested",
    "contests": "contested links a game",
    "kept": "tickets kept",
    "stalled": "games that end with nobody able to move",
}


@cache
def _settings() -> dict[str, SettingInfo]:
    """By the name of the column that a sweep gives each."""
    variants = map(catalogue.variant, catalogue.GAMES)
    found = {name: about for variant in variants for name, about in described(variant.settings).items()}
    return {f"{name}_setting" if name in COLUMNS else name: about for name, about in found.items()}


@cache
def _bundled_name(word: str, key: str) -> str:
    variant = next(each for each in map(catalogue.variant, catalogue.GAMES) if each.material == word)
    return str(variant.load(key).name) if key in variant.bundled() else key


def column_label(name: str) -> str:
    """'points for tickets', 'Four-card rule'. A user's own column only loses its underscores."""
    if about := _settings().get(name):
        return about.label
    return COLUMNS.get(name, str(name).replace("_", " "))


def seat_label(seat: Any) -> str:
    """Tables count seats from 0, and people count from 1."""
    return f"Player {int(seat) + 1}"


def group_name(by: Sequence[str], key: Sequence[Any]) -> str:
    """'planner, Trains: 30'."""
    return ", ".join(_value_label(name, value) for name, value in zip(by, key, strict=True))


def _value_label(name: str, value: Any) -> str:
    text = str(value)
    if name == "seat" and text.isdecimal():
        return seat_label(value)
    if name == "players":
        return f"{text} player{'s' * (text != '1')}"
    if name == "game" and text in catalogue.GAMES:
        return catalogue.variant(text).title
    if name in ("map", "deck"):
        return _bundled_name(name, text)
    if name in ("bot", "bots", "seats"):
        return text
    if name == "house_rules":
        # It is missing in the rows of a plain experiment that was joined to this one.
        return listing(text.split(",")) if isinstance(value, str) and text != NO_RULE else "No house rule"
    about = _settings().get(name)
    words = {"True": "on", "False": "off", **(about.choices if about else {})}
    return f"{column_label(name)}: {words.get(text, text)}"
