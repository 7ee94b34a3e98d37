"""What a table is called, and which columns it has."""

from collections.abc import Callable
from dataclasses import dataclass

from nbapp.formats.rows import is_number, key
from nbapp.formats.sheets import Line, width


@dataclass(frozen=True)
class Column:
    """`synonyms` are other headers, with spaces between, best first; case and punctuation do not count.

    `accepts` tells the column by its cells where no header names it. Without it, an optional column
    needs its header and a required one takes any cells.
    """

    name: str
    synonyms: str = ""
    required: bool = True
    accepts: Callable[[str], bool] | None = None
    unless: str = ""
    """A required column may be absent if this other table is there. The caller then works it out, or refuses."""

    @property
    def keys(self) -> list[str]:
        return [key(word) for word in (self.name, *self.synonyms.split())]


@dataclass(frozen=True)
class Table:
    """`synonyms` are other names for its file or sheet. Without a header, columns come in this order."""

    name: str
    columns: tuple[Column, ...]
    synonyms: str = ""
    most_rows: int = 5_000
    labels: str = ""
    """Headers of columns that are never read, whatever their cells look like."""
    why_not: Callable[[list[Line]], str | None] | None = None
    """Why rows whose header does not name the required columns cannot be this table."""

    @property
    def required(self) -> list[Column]:
        return [column for column in self.columns if column.required]

    @property
    def titles(self) -> set[str]:
        return {self.name, *self.synonyms.split()}

    def could_hold(self, cells: list[str]) -> bool:
        """Whether a row looks like data: it is wide enough, and has a number."""
        return width(cells) >= max(3, len(self.required)) and any(map(is_number, cells))
