"""Turn one sheet into a table's rows: tell data from titles and notes, and name what is left out."""

import re
from collections.abc import Collection

from nbapp.english import listing
from nbapp.formats.headers import TITLE_ROWS, find_columns, has_header, split_at_header
from nbapp.formats.problems import Problems
from nbapp.formats.rows import Row, is_number, key
from nbapp.formats.schema import Table
from nbapp.formats.sheets import Line, cell_at, width

LONGEST_TITLE = 3
"""In rows."""
TOTALS = ("total", "totals", "grandtotal", "sum", "average", "count", "summe", "gesamt", "totale", "итого")
DITTO = re.compile(r"""[-–— ]*(["〃“”„″»]|''|’’|,,|//)[-–— ]*|ditto|idem""", re.IGNORECASE)


def read_rows(
    table: Table,
    where: str,
    lines: list[Line],
    names: Collection[str],
    problems: Problems,
    beside: Collection[str],
) -> list[Row] | None:
    """None if the sheet is not laid out as this table. `names` are known to be data, in lower case.

    `beside` names the tables that the source has.
    """
    if reason := _why_not(table, lines):
        problems.error(where, reason)
        return None
    above, header, body = split_at_header(lines, table)
    _warn_of_rows_above(table, above, where, problems)
    body = _without_notes(table, body, header, names, where, problems)
    if len(body) > table.most_rows:
        problems.error(where, f"Over the limit of {table.most_rows:,} rows of {table.name}.")
        return None
    if not body:
        return []
    if (places := find_columns(table, header, body, where, problems, beside)) is None:
        return None
    problems.row_counts[where] = len(body)
    headings = {name: cell_at(header, i) for name, i in places.items()}
    rows = [
        Row(where, number, {name: cell_at(cells, i) for name, i in places.items()}, problems, headings)
        for number, cells in body
    ]
    _fill_dittos(rows)
    return rows


def _why_not(table: Table, lines: list[Line]) -> str | None:
    if _is_matrix(lines):
        needed = listing(column.name for column in table.required)
        return f"It is a matrix. List the {table.name} one to a row instead, with {needed}."
    return table.why_not(lines) if table.why_not and not has_header(lines, table) else None


def _is_matrix(lines: list[Line]) -> bool:
    """Whether the names along a top row are those down the side."""
    side = [cells[0] for _, cells in lines]
    tops = ([*filter(None, cells[1:])] for _, cells in lines[:TITLE_ROWS])
    return any(
        len(set(top)) > 2 and top == side[i : i + len(top)] and not all(map(is_number, top))
        for i, top in enumerate(tops, 1)
    )


def _first(cells: list[str]) -> str:
    return next(filter(None, cells), "")


def _is_comment(cells: list[str]) -> bool:
    return bool(re.match(r"(#+|//)( |$)", _first(cells))) or (
        _first(cells).startswith("#") and width(cells) == 1
    )


def _warn_of_rows_above(table: Table, above: list[Line], where: str, problems: Problems) -> None:
    """Only comments and a short title go without saying."""
    for number, cells in above:
        if table.could_hold(cells):
            problems.warn(f"{where}, row {number}", "Not read, because it is above the header.")
    text = [number for number, cells in above if not (table.could_hold(cells) or _is_comment(cells))]
    if len(text) > LONGEST_TITLE:
        problems.warn(where, f"Not read: rows {text[0]} to {text[-1]}, which are above the table.")


def _is_total(cells: list[str]) -> bool:
    """A formula that no spreadsheet has computed yet is still its own text."""
    rest = [*filter(None, cells)][1:]
    return key(_first(cells)) in TOTALS and all(is_number(cell) or re.match(r"=\w+\(", cell) for cell in rest)


def _without_notes(
    table: Table, body: list[Line], header: list[str], names: Collection[str], where: str, problems: Problems
) -> list[Line]:
    """Without comments, repeated headers, and the total or footnote under a table."""

    def is_data(cells: list[str]) -> bool:
        known = _first(cells).casefold() in names and width(cells) >= len(table.required)
        return known or (width(cells) > 1 and not _is_total(cells))

    is_list = all(width(cells) < 2 for _, cells in body)
    last = (
        len(body)
        if is_list
        else max((i for i, line in enumerate(body) if is_data(line[1])), default=len(body))
    )
    kept = []
    for i, (number, cells) in enumerate(body):
        first, comment = _first(cells), _is_comment(cells)
        if cells == header or not first or (comment and width(cells) < 3) or re.fullmatch("[-=:]{3,}", first):
            continue
        if comment or i > last:
            problems.warn(f"{where}, row {number}", f"Not read: {first[:40]!r} looks like a note.")
        else:
            kept.append((number, cells))
    return kept


def _fill_dittos(rows: list[Row]) -> None:
    """A ditto mark stands for the cell above it. The first in each column is pointed out."""
    told = set()
    for i, row in enumerate(rows):
        for column, cell in row.cells.items():
            if not DITTO.fullmatch(cell):
                continue
            if i == 0:
                row.error(f"The ditto mark {cell} has no row above it.")
                continue
            row.cells[column] = rows[i - 1][column]
            if column not in told:
                told.add(column)
                row.warn(f"The ditto mark {cell} is read as the cell above it, here {row[column][:40]!r}.")
