"""The errors and warnings of one reading, collected so that a user can mend them all in one go."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from nbapp.english import count, listing
from nbapp.errors import InputError, suggestion

MOST_ERRORS, MOST_WARNINGS, MOST_LOGGED = 200, 20, 5
MANY_ROWS = 10
# Comparing two names costs about the square of their length; this is a second or so of it.
SEARCH_EFFORT = 5_000_000

Warn = Callable[[str, str], None]
"""Takes a place and a sentence."""


@dataclass
class Problems:
    """Each error or warning is a line: 'routes.csv, row 3: ...'."""

    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    row_counts: dict[str, int] = field(default_factory=dict)
    """For each file that was read as a table."""
    effort: int = field(default=SEARCH_EFFORT, repr=False)

    def error(self, where: str, sentence: str) -> None:
        self.errors.append(f"{where}: {sentence}")

    def warn(self, where: str, sentence: str) -> None:
        self.warnings.append(f"{where}: {sentence}")

    def near(self, word: str, known: Collection[str]) -> str:
        """' Did you mean ...?', until thousands of unknown names have used up the time for searching."""
        self.effort -= len(known) * len(word) ** 2
        return suggestion(word, known) if self.effort > 0 else ""

    def raise_errors(self) -> None:
        """If there is an error, raise them all as one, followed by the warnings, which may be the cause."""
        if not self.errors:
            return
        errors = self._summarised(in_file_order(self.errors))
        warnings = sorted(in_file_order(self.warnings), key=lambda warning: _place(warning)[1] > 0)
        lines = [f"{count(len(errors), 'problem')}:"] if len(errors) > 1 else []
        lines += _first(errors, MOST_ERRORS) + _first([f"Warning: {w}" for w in warnings], MOST_WARNINGS)
        raise InputError("\n".join(lines))

    def _summarised(self, errors: list[str]) -> list[str]:
        """A fault that most of a table's rows share has one cause, so it is told once."""
        alike = defaultdict(list)
        for error in errors:
            pattern = re.sub(r"""'.*?'|".*?"| (Did you mean|Use) .*""", "", error.partition(": ")[2])
            alike[_place(error)[0], pattern].append(error)
        told: dict[str, str] = {}
        for (file, _), group in alike.items():
            rows = len({_place(error) for error in group})
            if rows >= MANY_ROWS and 2 * rows > (total := self.row_counts.get(file, 2 * rows)):
                told |= dict.fromkeys(group, f"{group[0]} {rows:,} of its {total:,} rows have this fault.")
        return list(dict.fromkeys(told.get(error, error) for error in errors))


def _first(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most else [*lines[:most], f"... and {len(lines) - most:,} more."]


def _place(problem: str) -> tuple[str, int]:
    file, _, row = problem.partition(": ")[0].partition(", row ")
    return file, int(row) if row.isdecimal() else 0


def in_file_order(problems: Iterable[str]) -> list[str]:
    """Each once, file by file and row by row, which is how a person mends them."""
    files: dict[str, int] = {}

    def order(problem: str) -> tuple[int, int]:
        file, row = _place(problem)
        return files.setdefault(file, len(files)), row

    return sorted(dict.fromkeys(problems), key=order)


def short_listing(names: Sequence[str], most: int = 8) -> str:
    """'a, b and 9 more'."""
    return listing(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def log_warnings(warnings: Sequence[str]) -> None:
    """Log the first few, and say where to find the rest."""
    rest = len(warnings) - MOST_LOGGED
    more = [f"{rest} more, which `branchline check` lists."] if rest > 0 else []
    for warning in (*warnings[:MOST_LOGGED], *more):
        logging.getLogger("nbapp").warning("Warning: %s", warning)
