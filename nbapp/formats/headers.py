"""Find a sheet's header, and which of its columns is which."""

import re
from collections.abc import Collection

from nbapp.english import listing
from nbapp.formats.problems import Problems
from nbapp.formats.rows import is_number, key
from nbapp.formats.schema import Column, Table
from nbapp.formats.sheets import Line, cell_at, width

TITLE_ROWS = 30


def named_columns(header: list[str], table: Table) -> dict[str, list[int]]:
    """For each column that a header names, the places with its best name. Units in brackets do not count."""
    keys = [(key(cell), key(re.sub(r"[(\[].*", "", cell))) for cell in header]
    found: dict[str, list[int]] = {}
    for column in table.columns:
        taken = {places[0] for places in found.values()}
        for word in column.keys:
            if places := [i for i, both in enumerate(keys) if word in both and i not in taken]:
                found[column.name] = places
                break
    return found


def has_header(lines: list[Line], table: Table) -> bool:
    """Whether a header names all the required columns, and at least two."""
    at = _header_row(lines, table)
    names = {} if at is None else named_columns(lines[at][1], table)
    return len(names) > 1 and all(column.name in names for column in table.required)


def _header_row(lines: list[Line], table: Table) -> int | None:
    """Which line names the most columns. Numbers mark a line as data, even between cities A and B."""
    found = ((len(named_columns(cells, table)), cells) for _, cells in lines[:TITLE_ROWS])
    scores = [0 if names < 3 and any(map(is_number, cells)) else names for names, cells in found]
    if max(scores, default=0) > 1:
        return scores.index(max(scores))
    return (
        0 if scores[:1] == [len(table.required)] and not any(map(table.could_hold, _cells(lines))) else None
    )


def _cells(lines: list[Line]) -> list[list[str]]:
    return [cells for _, cells in lines]


def split_at_header(lines: list[Line], table: Table) -> tuple[list[Line], list[str], list[Line]]:
    """The title rows, the header if there is one, and the rows of data."""
    rows, at = _cells(lines), _header_row(lines, table)
    if at is not None:
        return lines[:at], rows[at], lines[at + 1 :]
    wide = [i for i, cells in enumerate(rows) if width(cells) >= max(3, len(table.required))]
    first = next((i for i in wide[:TITLE_ROWS] if any(map(is_number, rows[i]))), None)
    if first is None:
        return [], [], lines
    below = {cell for cells in rows[first:] for cell in cells if cell}
    # A row of words is a header in a language we do not know, unless its words recur as data.
    at = max((i for i in wide if i < first), default=None)
    if at is not None and below.isdisjoint(rows[at]):
        return lines[:at], rows[at], lines[at + 1 :]
    start = next((i for i in range(first) if width(rows[i]) > 1 and not below.isdisjoint(rows[i])), first)
    return lines[:start], [], lines[start:]


def find_columns(
    table: Table, header: list[str], body: list[Line], where: str, problems: Problems, beside: Collection[str]
) -> dict[str, int] | None:
    """Where each column is: by its header, or failing that by its cells. All others are named in a warning."""
    errors = len(problems.errors)
    named = named_columns(header, table)
    places = {name: found[0] for name, found in named.items()}
    for name, found in named.items():
        if any(i not in places.values() for i in found[1:]):
            problems.error(where, f"More than one column is headed {header[found[0]]!r}. Which is {name}?")
    size = max(map(len, [header, *_cells(body)]))
    cells = [[cell for _, row in body if (cell := cell_at(row, i))] for i in range(size)]
    guessed = _guess_columns(table, header, cells, places)
    places |= guessed
    unread = [i for i in range(size) if i not in places.values() and (cells[i] or cell_at(header, i))]
    lacking = [column for column in table.required if column.name not in places]
    if any(column.unless not in beside for column in lacking):
        missing = [column.name for column in lacking]
        spare = [repr(heading[:40]) for i in unread if (heading := cell_at(header, i))]
        advice = f" If it is {listing(spare[:6], 'or')}, rename that." if spare else ""
        needed = listing(column.name for column in table.required)
        problems.error(
            where, f"No {listing(missing, 'or')} column was found; the {table.name} need {needed}.{advice}"
        )
    if told := [f"{header[i][:40]!r} as {name}" for name, i in guessed.items() if cell_at(header, i)]:
        problems.warn(where, f"Read {listing(told)}. If that is wrong, rename the columns.")
    if len(problems.errors) > errors:
        return None
    absent = [column.name for column in table.columns if column.name not in places]
    _warn_of_unread(unread, header, body, absent, where, problems)
    return places


def _warn_of_unread(
    unread: list[int],
    header: list[str],
    body: list[Line],
    absent: Collection[str],
    where: str,
    problems: Problems,
) -> None:
    if headings := [heading[:40] for i in unread if (heading := cell_at(header, i))]:
        hint = next(filter(None, (problems.near(heading, absent) for heading in headings)), "")
        noun = "columns" if len(headings) > 1 else "column"
        problems.warn(where, f"Not read: the {noun} {listing(map(repr, headings))}.{hint}")
    for i in unread:
        if not cell_at(header, i):
            number, cell = next((number, row[i]) for number, row in body if cell_at(row, i))
            problems.warn(
                where, f"Not read: column {i + 1}, which has no header ({cell[:40]!r} in row {number})."
            )


def _guess_columns(
    table: Table, header: list[str], cells: list[list[str]], named: dict[str, int]
) -> dict[str, int]:
    """The places of the columns that no header names, going by their cells."""
    free = [
        i
        for i, column in enumerate(cells)
        if column
        and i not in named.values()
        and key(cell_at(header, i)) not in table.labels.split()
        and not _numbers_rows(cells, i)
    ]
    understood = all(column.name in named for column in table.required)
    unnamed = [column for column in table.columns if column.name not in named]
    wordy = [i for i in free if not any(c.accepts and _fits(c, cells[i], False) for c in table.columns)]
    if len(wordy) >= sum(column.required and not column.accepts for column in unnamed):
        free.sort(key=lambda i: i not in wordy)  # so that names do not take the lengths or colours
    found: dict[str, int] = {}
    for column in unnamed:
        if understood and column.accepts in (None, is_number):
            continue
        fits = [i for i in free if _fits(column, cells[i], bool(named and cell_at(header, i)))]
        if understood and any(c.accepts is column.accepts and c.name in named | found for c in table.columns):
            fits = [i for i in fits if not cell_at(header, i)]  # "Owner" is not a second colour
        if fits and not (named and column.accepts is is_number and len(fits) > 1):
            found[column.name] = fits[0]
            free.remove(fits[0])
    return found


def _numbers_rows(cells: list[list[str]], place: int) -> bool:
    """Whether a first column only counts the rows, as pandas and databases write one."""
    counts = [[str(n) for n in range(start, start + len(cells[0]))] for start in (0, 1)]
    return place == 0 and cells[0] in counts and len(cells) > 1 and not all(map(is_number, cells[1]))


def _fits(column: Column, cells: list[str], headed: bool) -> bool:
    cells = cells[:: len(cells) // 200 + 1]
    if column.accepts is None:
        joins_names = set(cells) <= {"-", "–", "—", "->", "<->", "→", "↔", "to"}
        return column.required and not joins_names and not (headed and all(map(is_number, cells)))
    return sum(map(column.accepts, cells)) > len(cells) / 2
