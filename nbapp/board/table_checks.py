"""Recognise common layouts that are not a table of city pairs, so that a refusal can name its one cause."""

import re
from collections.abc import Callable
from itertools import takewhile

from nbapp.formats.rows import is_number
from nbapp.formats.sheets import Line, cell_at

PAIR = re.compile(r"(.+?)(?: ?(?:<?->|[–—→↔/]) ?| - | to |-)(.+)")
SAMPLE_ROWS = 300


def why_not_pairs(lines: list[Line], is_colour: Callable[[str], bool]) -> str | None:
    """Why these rows do not each join two cities, if their layout is a known one."""
    rows = [["" if is_colour(cell) else cell for cell in cells] for _, cells in lines[:SAMPLE_ROWS]]
    return _cities_above(lines) or _pair_in_one_cell(rows)


def _cities_above(lines: list[Line]) -> str | None:
    """Rows that are one name each, which the rows below them use."""
    above = list(takewhile(lambda line: len(line[1]) < 3 or not any(map(is_number, line[1])), lines))
    below = "".join(f" {' '.join(cells)} " for _, cells in lines[len(above) :][:SAMPLE_ROWS])
    names = [" ".join(filter(None, cells)) for _, cells in above[:SAMPLE_ROWS]]
    if sum(f" {name} " in below for name in names) <= max(2, len(names) / 10):
        return None
    return (
        f"Rows {above[0][0]} to {above[-1][0]} are a list of cities, not part of the table: delete them, "
        "and put commas between the cells of the rest."
    )


def _pair_in_one_cell(rows: list[list[str]]) -> str | None:
    """One column of 'Ash-Elm' and 'Elm-Oak', whose names are not also cells of their own."""
    columns = [[cell_at(cells, i) for cells in rows] for i in range(max(map(len, rows), default=0))]
    pairs = [[found for cell in column if (found := PAIR.fullmatch(cell[:200]))] for column in columns]
    joined = [found for found in pairs if len(found) > len(rows) / 2 and _is_chained(found)]
    if len(joined) != 1 or any(joined[0][0][1] in column for column in columns):
        return None
    return f"Two cities share a cell, as in {joined[0][0][0][:40]!r}: give each its own column, city_a and city_b."


def _is_chained(pairs: list[re.Match[str]]) -> bool:
    """Whether some name is on both sides, which tells pairs from names such as Saint-Denis."""
    firsts, seconds = ({found[side].casefold() for found in pairs} for side in (1, 2))
    return any(len(name) > 2 and not is_number(name) for name in firsts & seconds)
