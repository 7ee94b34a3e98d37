"""Read named tables as people really save them: decide which sheet holds which table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from nbapp.english import listing
from nbapp.errors import InputError
from nbapp.formats.archives import Upload
from nbapp.formats.body import read_rows
from nbapp.formats.headers import TITLE_ROWS, has_header
from nbapp.formats.problems import Problems
from nbapp.formats.rows import Row
from nbapp.formats.safe_csv import uncell
from nbapp.formats.schema import Table
from nbapp.formats.sheets import MOST_COLUMNS, Contents, Line, Sheet
from nbapp.formats.sources import Source, SourceReader
from nbapp.formats.text import split_lines, tidy

__all__ = ["Source", "Tables", "Upload", "read_tables"]

READABLE = "Save it as .xlsx or as CSV."


@dataclass
class Tables:
    """What was found. A table that is absent, or whose columns are not clear, is not in `rows`."""

    where_all: str
    """The whole source, for messages."""
    settings: dict[str, Any]
    settings_where: str
    problems: Problems
    name: str = ""
    """What the files suggest calling it; empty if they suggest nothing."""
    rows: dict[str, list[Row]] = field(default_factory=dict)
    where: dict[str, str] = field(default_factory=dict)
    """The file or sheet of each table that is there, readable or not."""
    skipped: list[str] = field(default_factory=list)
    """The sheets that have rows and were not read."""
    picture: Upload | None = None
    """The file that the settings name as their `picture`."""


def read_tables(source: Source, tables: Sequence[Table], settings_file: str, encoding: str = "") -> Tables:
    """A lone file is the first table unless it says otherwise. Errors wait in `problems`."""
    problems = Problems()
    reader = SourceReader(settings_file, lambda title: bool(_titled(title, tables)), problems.warn, encoding)
    contents = reader.open(source)
    found = Tables(contents.name or "The input", contents.settings, contents.settings_where, problems)
    found.picture = contents.picture
    lines, failures = {}, {}
    for sheet in contents.sheets:
        try:
            lines[sheet] = _lines(sheet, max(table.most_rows for table in tables) + 2 * TITLE_ROWS, problems)
        except InputError as error:
            failures[sheet] = str(error)
    alone = len(lines) == 1 and not any(_titled(sheet.title, tables) for sheet in failures)
    chosen = _choose_sheets(found, tables, lines, alone)
    _report_failures(found, tables, failures, nothing_else=not lines)
    names: set[str] = set()
    for table in (table for table in tables if table in chosen):
        rows = read_rows(table, chosen[table].where, lines[chosen[table]], names, problems, found.where)
        if rows is not None:
            found.rows[table.name] = rows
            names |= {row[column.name].casefold() for row in rows for column in table.required}
    found.name = _suggested_name(contents, tables, [chosen[table] for table in tables if table in chosen])
    return found


def _lines(sheet: Sheet, most: int, problems: Problems) -> list[Line]:
    """The rows that are not empty, tidied."""
    filled = ((number, cells) for number, cells in sheet.read() if tidy("".join(cells)))
    rows = list(islice(filled, most))
    if next(filled, None):
        raise InputError(f"{sheet.where}: Not read: it is over the limit of {most - 2 * TITLE_ROWS:,} rows.")
    if rows and rows[0][0] and all(len(cells) == 1 for _, cells in rows):
        rows = _split_again(sheet.where, rows)
    if any(any(cells[MOST_COLUMNS:]) for _, cells in rows):
        problems.warn(sheet.where, f"Not read: the columns after the first {MOST_COLUMNS}.")
    return [(number, [uncell(tidy(cell)) for cell in cells[:MOST_COLUMNS]]) for number, cells in rows]


def _split_again(where: str, rows: list[Line]) -> list[Line]:
    """A spreadsheet may have put a whole CSV file into one column. A list of names stays as it is."""
    text = "\n".join(cells[0].replace("\n", " ") for _, cells in rows)
    split = [(rows[min(i, len(rows)) - 1][0], cells) for i, cells in split_lines(where, text)]
    return split if any(len(cells) > 2 for _, cells in split) else rows


def _titled(title: str, tables: Sequence[Table]) -> Table | None:
    """The table that a name such as 'Wales - Routes (2)' stands for."""
    words = set(re.findall(r"[^\W\d_]+", re.sub("ticket.?to.?ride", "", title.casefold())))
    named = [table for table in tables if words & table.titles]
    return named[0] if len(named) == 1 else None


def _headed(lines: list[Line], tables: Sequence[Table]) -> Table | None:
    return next((table for table in tables if has_header(lines, table)), None)


def _choose_sheets(
    found: Tables, tables: Sequence[Table], lines: dict[Sheet, list[Line]], alone: bool
) -> dict[Table, Sheet]:
    """By its title, by its header, or as the only one left. Every other sheet is named in a warning."""
    problems, main = found.problems, tables[0]
    chosen: dict[Table, Sheet] = {}
    spare: list[Sheet] = []
    for sheet in sorted(lines, key=lambda sheet: (sheet.incidental, not _titled(sheet.title, tables))):
        table = _titled(sheet.title, tables)
        if alone and not found.settings:
            table = _headed(lines[sheet], [table or main, *tables]) or main
        elif table is None:
            table = _headed(lines[sheet], [t for t in tables if t not in chosen])
            table = table or (main if alone and not sheet.incidental else None)
            if table and table is not main:
                problems.warn(sheet.where, f"Read as the {table.name}, going by its header.")
        rest_of_file = sheet.file and any(other.file == sheet.file for other in spare)
        if table is None or (sheet.incidental and (table in chosen or rest_of_file or not lines[sheet])):
            spare.append(sheet)
        elif chosen.setdefault(table, sheet) is not sheet:
            problems.error(sheet.where, f"{chosen[table].where} also holds {table.name}. Keep one.")
    could = [sheet for sheet in spare if any(main.could_hold(cells) for _, cells in lines[sheet])]
    if len(could) == 1 and main not in chosen and "extends" not in found.settings:
        chosen[main] = spare.pop(spare.index(could[0]))
        problems.warn(could[0].where, f"Read as the {main.name}, since nothing else holds them.")
    found.where = {table.name: sheet.where for table, sheet in chosen.items()}
    found.skipped = [sheet.where for sheet in spare if lines[sheet]]
    for sheet in spare:
        problems.warn(sheet.where, f"Not read: {_why_spare(found, tables, sheet, lines[sheet])}.")
    return chosen


def _why_spare(found: Tables, tables: Sequence[Table], sheet: Sheet, lines: list[Line]) -> str:
    if not lines:
        return "it is empty"
    if table := _titled(sheet.title, tables) or _headed(lines, tables):
        if table.name not in found.where:
            return "the rest of its file is not used"
        return (
            f"the {table.name} are in {found.where[table.name]}. To use these too, put them all in one table"
        )
    return f"it is not called {listing([table.name for table in tables], 'or')}"


def _report_failures(
    found: Tables, tables: Sequence[Table], failures: dict[Sheet, str], nothing_else: bool
) -> None:
    """A sheet that cannot be read is an error if it was meant as a table, and otherwise a warning."""
    main = tables[0]
    lacks_main = main.name not in found.where and "extends" not in found.settings
    for sheet, message in failures.items():
        table = _titled(sheet.title, tables)
        holds_main = lacks_main and (table is main or nothing_else)
        if holds_main if sheet.incidental else table or nothing_else:
            found.problems.errors.append(f"{message} {READABLE}" if sheet.incidental else message)
            found.where.setdefault((table or main).name, sheet.where)
        else:
            found.problems.warnings.append(message)
    if nothing_else:
        found.problems.raise_errors()


def _suggested_name(contents: Contents, tables: Sequence[Table], chosen: list[Sheet]) -> str:
    """The file's or the folder's. Of several files, 'Wales - Routes.csv' gives 'Wales'."""
    if contents.name:
        return tidy(PurePosixPath(contents.name).stem if contents.is_file else contents.name)
    words = "|".join(table.name for table in tables)
    for sheet in chosen:
        if file := re.match(r"(.+)\.\w+(,|$)", PurePosixPath(sheet.where).name):
            stem = re.sub(rf"(?<![^\W_])({words})(?![^\W_])|\(\d+\)", "", file[1], flags=re.IGNORECASE)
            if name := tidy(stem).strip(" -–_."):
                return name
    return ""
