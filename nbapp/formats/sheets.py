"""Sheets of cells: what every kind of source is turned into."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nbapp.errors import InputError
from nbapp.formats.archives import Upload

MOST_COLUMNS = 100

Line = tuple[int, list[str]]
"""A row's number in its file, and its cells."""


class Sheet(NamedTuple):
    """One grid of cells, such as a CSV file. `title` says which table it is; `where` is for messages."""

    title: str
    where: str
    read: Callable[[], Iterable[Line]]
    incidental: bool = False
    """It may only happen to lie beside the tables, so it gives way to a CSV file or a workbook."""
    file: str = ""
    """Sheets that share one are used together or not at all."""


@dataclass
class Contents:
    """What a source holds. `settings` is its TOML file, or the workbook's sheet that stands for one."""

    name: str = ""
    """Of the file or folder; empty for several files, and for most Python objects."""
    is_file: bool = False
    sheets: list[Sheet] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    settings_where: str = ""
    picture: Upload | None = None

    def add_settings(self, where: str, settings: dict[str, Any]) -> None:
        if self.settings_where:
            raise InputError(f"Both {self.settings_where} and {where} hold settings. Keep one.")
        self.settings, self.settings_where = settings, where


def cell_text(value: Any) -> str:
    """A value as it would be typed: 2.0 is 2, a missing value is empty, and a list is 'red/blue'."""
    if isinstance(value, list | tuple):
        return "/".join(map(str, value))
    if value is None or (isinstance(value, float) and value != value):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def cell_at(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def width(cells: list[str]) -> int:
    """The number of cells that are filled."""
    return sum(map(bool, cells))
