"""Read named tables as people really save them: find each table, its header and its columns."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from nbapp.english import listing
from nbapp.errors import InputError
from nbapp.formats.rows import Problems, Row, as_number, key
from nbapp.formats.safe_csv import uncell
from nbapp.formats.sources import MOST_COLUMNS, Sheet, Source, Upload, open_source
from nbapp.formats.text import Line, split_lines, tidy

__all__ = ["Column", "Problems", "Row", "Source", "Table", "Tables", "Upload", "is_number", "read_tables"]

TITLE_ROWS = 30
TOTALS = ("total", "totals", "grandtotal", "sum", "average", "count", "summe", "gesamt", "totale", "итого")


def is_number(text: str) -> bool:
    return as_number(text) is not None


@dataclass(frozen=True)
class Column:
    """`synonyms` are other headers, with spaces between, best first; case and punctuation do not count.

    `looks` tells the column by its cells where no header names it. Without it, an optional column
    needs its header and a required one takes any cells.
    """

    name: str
    synonyms: str = ""
    required: bool = True
    looks: Callable[[str], bool] | None = None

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

    @property
    def required(self) -> list[Column]:
        return [column for column in self.columns if column.required]


@dataclass
class Tables:
    """What was found. A table that is absent, or whose columns are not clear, is not in `rows`."""

    name: str
    about: dict[str, Any]
    about_where: str
    problems: Problems
    rows: dict[str, list[Row]] = field(default_factory=dict)
    where: dict[str, str] = field(default_factory=dict)
    """The file or sheet of each table that is there, readable or not."""
    guessed: set[str] = field(default_factory=set)
    """The tables that have no header."""
    skipped: list[str] = field(default_factory=list)
    """The files and sheets that were not read."""


def read_tables(source: Source, tables: Sequence[Table], about: str = "map.toml") -> Tables:
    """A lone file is the first table unless it says otherwise. Errors wait in `problems`."""
    problems = Problems()
    contents = open_source(source, about, problems.warn)
    found = Tables(contents.name, contents.about, contents.about_where, problems)
    most = max(table.most_rows for table in tables) + 2 * TITLE_ROWS
    named = {sheet: _named(sheet.title, tables) for sheet in contents.sheets}
    alone = len(contents.sheets) == 1
    spare: dict[str, list[Line]] = {}
    for sheet in sorted(named, key=lambda sheet: named[sheet] is None):
        table = named[sheet]
        try:
            lines = _filled(sheet, most)
        except InputError as error:
            (problems.errors if table or alone else problems.warnings).append(str(error))
            found.where |= {(table or tables[0]).name: sheet.where} if table or alone else {}
            continue
        if alone and not found.about:
            table = _headed(lines, [table or tables[0], *tables]) or tables[0]
        elif table is None:
            table = _headed(lines, [t for t in tables if t.name not in found.where])
            table = table or (tables[0] if alone else None)
            if table and table is not tables[0]:
                problems.warn(sheet.where, f"Read as the {table.name}, going by its header.")
        if table is None:
            spare[sheet.where] = lines
        elif table.name in found.where:
            problems.error(sheet.where, f"{found.where[table.name]} also holds {table.name}. Keep one.")
        else:
            found.where[table.name] = sheet.where
            _read(found, table, sheet.where, lines)
    _read_spare(found, tables, spare)
    return found


def _read_spare(found: Tables, tables: Sequence[Table], spare: dict[str, list[Line]]) -> None:
    """If the first table is missing and just one sheet could be it, it is, as it would be on its own."""
    main = tables[0]
    could = [where for where, lines in spare.items() if any(_is_data(cells, main) for _, cells in lines)]
    if len(could) == 1 and main.name not in found.where and "extends" not in found.about:
        found.where[main.name] = where = could[0]
        found.problems.warn(where, f"Read as the {main.name}, since nothing else holds them.")
        _read(found, main, where, spare.pop(where))
    found.skipped = list(spare)
    for where in spare:
        found.problems.warn(where, f"Not read: it is not called {listing([t.name for t in tables], 'or')}.")


def _is_data(cells: list[str], table: Table) -> bool:
    return _width(cells) >= max(3, len(table.required)) and any(map(is_number, cells))


def _is_matrix(lines: list[Line]) -> bool:
    """Whether the names along a top row are those down the side."""
    side = [cells[0] for _, cells in lines]
    tops = ([*filter(None, cells[1:])] for _, cells in lines[:TITLE_ROWS])
    return any(
        len(set(top)) > 2 and top == side[i : i + len(top)] and not all(map(is_number, top))
        for i, top in enumerate(tops, 1)
    )


def _named(title: str, tables: Sequence[Table]) -> Table | None:
    """The table that a name such as 'Wales - Routes (2)' stands for."""
    words = set(re.findall(r"[^\W\d_]+", re.sub("ticket.?to.?ride", "", title.casefold())))
    named = [table for table in tables if words & {table.name, *table.synonyms.split()}]
    return named[0] if len(named) == 1 else None


def _headed(lines: list[Line], tables: Sequence[Table]) -> Table | None:
    """The first table whose required columns are all in the header."""
    for table in tables:
        if (at := _header(lines, table)) is not None:
            names = _matches(lines[at][1], table)
            if all(column.name in names for column in table.required) and len(names) > 1:
                return table
    return None


def _filled(sheet: Sheet, most: int) -> list[Line]:
    rows = list(islice(((n, cells) for n, cells in sheet.read() if any(map(str.strip, cells))), most))
    if all(len(cells) == 1 for _, cells in rows):  # a CSV file that a spreadsheet put into one column
        text = "\n".join(cells[0].replace("\n", " ") for _, cells in rows)
        rows = [(rows[min(i, len(rows)) - 1][0], cells) for i, cells in split_lines(sheet.where, text)]
    return [(n, [uncell(tidy(cell)) for cell in cells[:MOST_COLUMNS]]) for n, cells in rows]


def _matches(cells: list[str], table: Table) -> dict[str, list[int]]:
    """For each column that a header names, the places with its best name. Units in brackets do not count."""
    keys = [(key(cell), key(re.sub(r"[(\[].*", "", cell))) for cell in cells]
    found: dict[str, list[int]] = {}
    for column in table.columns:
        taken = {places[0] for places in found.values()}
        for word in column.keys:
            if places := [i for i, both in enumerate(keys) if word in both and i not in taken]:
                found[column.name] = places
                break
    return found


def _header(lines: list[Line], table: Table) -> int | None:
    """Which line names the most columns. Numbers mark a line as data, even between cities A and B."""
    found = ((len(_matches(cells, table)), cells) for _, cells in lines[:TITLE_ROWS])
    scores = [0 if names < 3 and any(map(is_number, cells)) else names for names, cells in found]
    return scores.index(max(scores)) if max(scores, default=0) > 1 else None


def _read(found: Tables, table: Table, where: str, lines: list[Line]) -> None:
    problems = found.problems
    if _is_matrix(lines):
        needed = listing(column.name for column in table.required)
        problems.error(where, f"It is a matrix. List the {table.name} one to a row instead, with {needed}.")
        return
    above, header, body = _parts(lines, table)
    for number, cells in above:
        if _is_data(cells, table):
            problems.warn(f"{where}, row {number}", "Not read, because it is above the header.")
    body = _without_notes(body, header, where, problems)
    if len(body) > table.most_rows:
        problems.error(where, f"Over the limit of {table.most_rows:,} rows of {table.name}.")
    elif not body:
        found.rows[table.name] = []
    elif (places := _columns(table, header, body, where, problems)) is not None:
        found.guessed |= set() if header else {table.name}
        found.rows[table.name] = rows = []
        headings = {name: _at(header, i) for name, i in places.items()}
        for number, cells in body:
            row = Row(where, number, {name: _at(cells, i) for name, i in places.items()}, problems, headings)
            spare = [c for i, c in enumerate(cells) if c and i >= len(header) and i not in places.values()]
            if header and spare:
                row.warn(f"{spare[0][:40]!r} is not read, because its column has no header.")
            rows.append(row)


def _at(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _parts(lines: list[Line], table: Table) -> tuple[list[Line], list[str], list[Line]]:
    """The title rows, the header if there is one, and the rows of data."""
    at = _header(lines, table)
    if at is not None:
        return lines[:at], lines[at][1], lines[at + 1 :]
    wide = [i for i, (_, cells) in enumerate(lines) if _width(cells) >= max(3, len(table.required))]
    first = next((i for i in wide[:TITLE_ROWS] if any(map(is_number, lines[i][1]))), None)
    if first is None:
        return [], [], lines
    wordy = [i for i in wide if i < first]
    # A row of words is a header in a language we do not know, unless its words recur as data.
    if wordy and not set(filter(None, lines[wordy[-1]][1])) & {
        c for _, cells in lines[first:] for c in cells
    }:
        return lines[: wordy[-1]], lines[wordy[-1]][1], lines[wordy[-1] + 1 :]
    below = {cell for _, cells in lines[first:] for cell in cells if cell}
    start = next((i for i in range(first) if _width(lines[i][1]) > 1 and below & set(lines[i][1])), first)
    return lines[:start], [], lines[start:]


def _is_total(cells: list[str]) -> bool:
    """A formula that no spreadsheet has computed yet is still its own text."""
    first, *rest = filter(None, cells)
    return key(first) in TOTALS and all(is_number(cell) or re.match(r"=\w+\(", cell) for cell in rest)


def _without_notes(body: list[Line], header: list[str], where: str, problems: Problems) -> list[Line]:
    """Without comments, repeated headers, and the total or footnote under a table."""
    data = (i for i, (_, cells) in enumerate(body) if _width(cells) > 1 and not _is_total(cells))
    last = max(data, default=len(body))
    kept = []
    for i, (number, cells) in enumerate(body):
        first = next(filter(None, cells), "")
        comment = re.match(r"(#+|//)( |$)", first) or (first.startswith("#") and _width(cells) == 1)
        if (
            cells == header
            or not first
            or (comment and _width(cells) < 3)
            or re.fullmatch("[-=:]{3,}", first)
        ):
            continue
        if comment or i > last:
            problems.warn(f"{where}, row {number}", f"Not read: {first[:40]!r} looks like a note.")
        else:
            kept.append((number, cells))
    return kept


def _columns(
    table: Table, header: list[str], body: list[Line], where: str, problems: Problems
) -> dict[str, int] | None:
    """Where each column is: by its header, or failing that by its cells."""
    errors = len(problems.errors)
    matches = _matches(header, table)
    places = {name: found[0] for name, found in matches.items()}
    for name, found in matches.items():
        if any(i not in places.values() for i in found[1:]):
            problems.error(where, f"More than one column is headed {header[found[0]]!r}. Which is {name}?")
    cells = [[c for _, row in body if (c := _at(row, i))] for i in range(max(len(row) for _, row in body))]
    free = [i for i, column in enumerate(cells) if column and i not in places.values()]
    free = [i for i in free if not _numbers_rows(cells, i)]
    understood = all(column.name in matches for column in table.required)
    unnamed = [column for column in table.columns if column.name not in places]
    wordy = [i for i in free if not any(c.looks and _fits(c, cells[i], False) for c in table.columns)]
    if len(wordy) >= sum(column.required and not column.looks for column in unnamed):
        free.sort(key=lambda i: i not in wordy)  # so that names do not take the lengths or colours
    guessed = []
    for column in unnamed:
        fits = [i for i in free if _fits(column, cells[i], bool(matches and _at(header, i)))]
        if understood and column.looks in (None, is_number):
            fits = []
        elif understood and any(c.looks is column.looks and c.name in places for c in table.columns):
            fits = [i for i in fits if not _at(header, i)]  # "Owner" is not a second colour
        if fits and not (matches and column.looks is is_number and len(fits) > 1):
            places[column.name] = fits[0]
            free.remove(fits[0])
            guessed += [f"{header[fits[0]]!r} as {column.name}"] if _at(header, fits[0]) else []
        elif column.required:
            spare = [repr(heading[:40]) for i in free if (heading := _at(header, i))]
            near = f" If it is {listing(spare[:6], 'or')}, rename that." if spare else ""
            needed = listing(c.name for c in table.required)
            problems.error(where, f"No {column.name} column was found; the {table.name} need {needed}.{near}")
    if guessed:
        problems.warn(where, f"Read {listing(guessed)}. If that is wrong, rename the columns.")
    for i in free if not header else ():
        problems.warn(where, f"Column {i + 1} ({cells[i][0][:40]!r}, ...) is not read, as it has no header.")
    return places if len(problems.errors) == errors else None


def _numbers_rows(cells: list[list[str]], place: int) -> bool:
    """Whether a first column only counts the rows, as pandas and databases write one."""
    counts = [[str(n) for n in range(start, start + len(cells[0]))] for start in (0, 1)]
    return place == 0 and cells[0] in counts and len(cells) > 1 and not all(map(is_number, cells[1]))


def _fits(column: Column, cells: list[str], headed: bool) -> bool:
    cells = cells[:: len(cells) // 200 + 1]
    if column.looks is None:
        return column.required and not (headed and all(map(is_number, cells)))
    return sum(map(column.looks, cells)) > len(cells) / 2
