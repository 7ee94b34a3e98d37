"""A table's rows, which read their own cells."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from nbapp.english import listing
from nbapp.formats.problems import Problems

LONGEST_TEXT = 100
YES = frozenset(
    ["yes", "y", "true", "t", "1", "x", "ja", "oui", "si", "sì", "sí", "wahr", "vrai", "vero", "✓"]
)
NO = frozenset(["no", "n", "false", "f", "0", "nein", "non", "falsch", "faux", "falso"])
BLANKS = frozenset(["", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"])
NUMBER = re.compile(r"[+-]?(\d{1,20}([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?")


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """What 'City A', 'city_a' and 'cityA' have in common."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:200]).casefold()))


def as_number(text: str) -> float | None:
    """With a decimal point or a decimal comma."""
    text = unicodedata.normalize("NFKC", text).lstrip("'").replace("−", "-").removesuffix("°").lower()
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def is_number(text: str) -> bool:
    return as_number(text) is not None


@dataclass
class Row:
    """A cell that cannot be read notes an error, clears `ok` and gives a placeholder, so reading goes on."""

    file: str
    line: int
    cells: dict[str, str]
    problems: Problems = field(repr=False)
    headings: Mapping[str, str] = field(default_factory=dict, repr=False)
    """What the file calls each column."""
    ok: bool = True

    @property
    def where(self) -> str:
        return f"{self.file}, row {self.line}"

    def __getitem__(self, column: str) -> str:
        """The cell as it stands; empty if the table has no such column."""
        return self.cells.get(column, "")

    def has(self, column: str) -> bool:
        return self[column].casefold() not in BLANKS

    def error(self, sentence: str) -> None:
        self.ok = False
        self.problems.error(self.where, sentence)

    def warn(self, sentence: str) -> None:
        self.problems.warn(self.where, sentence)

    def refuse(self, column: str, wanted: str, near: Collection[str] = ()) -> None:
        heading = self.headings.get(column) or column
        name = column if heading.casefold() == column else repr(heading[:40])
        if not self[column]:
            self.error(f"{name} is empty; it should be {wanted}.")
        else:
            hint = self.problems.near(self[column][:LONGEST_TEXT], near)
            self.error(f"{name} should be {wanted}, not {self[column][:40]!r}.{hint}")

    def text(self, column: str) -> str:
        """A cell that must be filled."""
        if not 0 < len(self[column]) <= LONGEST_TEXT:
            self.refuse(column, f"a name of up to {LONGEST_TEXT} letters" if self[column] else "a name")
        return self[column][:LONGEST_TEXT]

    def integer(self, column: str, low: int, high: int, default: int | None = None) -> int:
        if default is not None and not self.has(column):
            return default
        value = as_number(self[column])
        # 1,000 and 1.000 are one to some people and a thousand to others.
        if value is None or value % 1 or not low <= value <= high or re.search(r"[.,]000$", self[column]):
            self.refuse(column, f"a whole number from {low} to {high}")
            return low
        return int(value)

    def number(self, column: str, low: float = -1e9, high: float = 1e9) -> float:
        value = as_number(self[column])
        if value is None or not low <= value <= high:
            self.refuse(column, "a number" if value is None else f"a number from {low:,.0f} to {high:,.0f}")
            return 0.0
        if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", self[column]) and low <= value * 1000 <= high:
            self.problems.warn(self.file, "A comma in a number is read as a decimal point, so 1,500 is 1.5.")
        return value

    def flag(self, column: str) -> bool:
        """Yes or no; an empty cell is no."""
        word = self[column].casefold()
        if word not in YES | NO | BLANKS and word != column:
            self.refuse(column, "yes or no")
        return word in YES or word == column

    def choice(
        self, column: str, options: Iterable[str] | Mapping[str, str], default: str | None = None
    ) -> str:
        """One of some words, in any case. A mapping gives other spellings and what each means."""
        meanings = dict(options) if isinstance(options, Mapping) else {word: word for word in options}
        for word, meaning in meanings.items():
            if key(word) == key(self[column]):
                return meaning
        if default is not None and not self.has(column):
            return default
        names = list(dict.fromkeys(meanings.values()))
        self.refuse(column, listing(names, "or"), names)
        return names[0]
