"""Read map.toml: a map's name, credit, players, points per length, picture and settings."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from nbapp.board.map import LONGEST_TRACK
from nbapp.board.picture import Box
from nbapp.errors import InputError
from nbapp.formats.rows import as_number
from nbapp.formats.tables import Tables
from nbapp.formats.text import tidy

SettingCheck = Callable[[dict[str, Any]], object]
"""Raises InputError for settings that no game has."""


@dataclass
class MapInfo:
    """None and empty mean not stated."""

    name: str = ""
    credit: str = ""
    extends: str = ""
    picture: str = ""
    picture_box: Box | None = None
    space_length: float | None = None
    players: tuple[int, int] | None = None
    points: dict[int, int] = field(default_factory=dict)
    settings: dict[str, int | bool | str] = field(default_factory=dict)


def read_map_info(found: Tables, check: SettingCheck | None) -> MapInfo:
    info, stated = MapInfo(), dict(found.settings)
    if isinstance(stated.get("settings"), dict):
        stated |= stated.pop("settings")
    for key, value in stated.items():
        try:
            _set_entry(info, key.lower(), value)
        except InputError as error:
            found.problems.error(found.settings_where, f"{key} should be {error}, not {value!r:.40}.")
    for key, value in info.settings.items():
        try:
            if check:
                check({key: value})
        except InputError as error:
            found.problems.error(found.settings_where, str(error))
    return info


def _set_entry(info: MapInfo, key: str, value: Any) -> None:
    if key in ("name", "credit", "extends", "picture"):
        longest = 1_000 if key == "credit" else 100
        if not isinstance(value, str | int | float) or len(str(value)) > longest:
            raise InputError(f"text of up to {longest} letters")
        setattr(info, key, tidy(str(value)))
    elif key == "picture_box":
        info.picture_box = _box(value)
    elif key == "space_length":
        info.space_length = as_number(str(value))
        if not 1e-9 <= (info.space_length or 0) <= 1e9:
            raise InputError("a number above 0")
    elif key == "players":
        info.players = _players(value)
    elif key == "points":
        info.points |= _points(value)
    elif key.startswith("points."):  # as a workbook's sheet has it
        info.points |= _points({key.removeprefix("points."): value})
    elif isinstance(value, int | bool | str):
        info.settings[key] = value
    else:
        raise InputError("a whole number, a word, true or false")


def _box(value: Any) -> Box:
    """[0, 0, 800, 600] or "0, 0, 800, 600"."""
    cells = [as_number(cell.strip()) for cell in str(value).strip("[]").split(",")]
    sides = [side for side in cells if side is not None and abs(side) <= 1e9]
    if not len(cells) == len(sides) == 4 or min(sides[2:]) <= 0:
        raise InputError("its left, top, width and height, such as [0, 0, 800, 600]")
    return sides[0], sides[1], sides[2], sides[3]


def _players(value: Any) -> tuple[int, int]:
    """[2, 4] or "2-4"; a lone number is the most."""
    found = re.fullmatch(r"\[?([1-5])(?:\s*(?:,|-|–|to)\s*([1-5]))?\]?", str(value).strip())
    if not found or found[1] > (found[2] or found[1]):
        raise InputError("the fewest and the most, from 1 to 5, such as [2, 4]")
    return (int(found[1]), int(found[2])) if found[2] else (min(2, int(found[1])), int(found[1]))


def _points(value: Any) -> dict[int, int]:
    """A table by length, or a list that starts at length 1."""
    table = dict(enumerate(value, 1)) if isinstance(value, list) else value
    if not isinstance(table, dict) or not all(
        re.fullmatch("[0-9]{1,3}", str(number)) for entry in table.items() for number in entry
    ):
        raise InputError("whole points for each length, such as {7 = 18, 10 = 30}")
    if not all(1 <= int(length) <= LONGEST_TRACK for length in table):
        raise InputError(f"for lengths from 1 to {LONGEST_TRACK}")
    return {int(length): int(points) for length, points in table.items()}
