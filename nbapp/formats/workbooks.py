"""Read and write .xlsx workbooks."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from nbapp.errors import InputError
from nbapp.formats.archives import Upload, zip_members
from nbapp.formats.pictures import picture_header
from nbapp.formats.problems import Warn
from nbapp.formats.safe_csv import cell, uncell
from nbapp.formats.sheets import MOST_COLUMNS, Contents, Sheet, cell_text

Grid = dict[int, dict[int, Any]]
"""A sheet's filled cells, by row and then by column, both from 1."""
Rows = list[list[Any]]

MOST_MERGED = 200_000


def add_workbook(
    contents: Contents, file: Upload, settings: str, is_table: Callable[[str], bool], warn: Warn
) -> None:
    """Add its sheets. The one called `settings` holds keys and values."""
    has_formulas = any(b"</f>" in part.read() for part in zip_members(file) if part.name.endswith(".xml"))
    grids = _grids(file, computed=True)
    if has_formulas:  # one that no spreadsheet has computed yet stands for its own text
        for title, typed in _grids(file, computed=False).items():
            grids[title] = {number: row | grids[title].get(number, {}) for number, row in typed.items()}
    for title, grid in grids.items():
        where = f"{file.name}, sheet {title}"
        # A lone sheet called "Map" is more likely the map than its settings.
        named = title.strip().lower() in (settings, f"{settings}.toml", "settings")
        if grid and named and all(len(row) < 3 for row in grid.values()):
            contents.add_settings(where, _settings(where, grid, warn))
        elif grid or is_table(title):
            lines = [(n, [cell_text(row.get(i + 1)) for i in range(max(row))]) for n, row in grid.items()]
            contents.sheets.append(Sheet(title, where, lines.copy, incidental=not grid))


def _settings(where: str, grid: Grid, warn: Warn) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for number, row in grid.items():
        first, *values = (row[column] for column in sorted(row))
        name = str(first).strip().lower()
        if not values:
            warn(f"{where}, row {number}", f"Not read: {name[:40]!r} has no value beside it.")
        elif name in found:
            raise InputError(f"{where}, row {number}: {name[:40]!r} is given twice. Keep one.")
        elif name not in ("key", "setting"):
            value = int(values[0]) if isinstance(values[0], float) and values[0].is_integer() else values[0]
            found[name] = uncell(value) if isinstance(value, str) else value
    return found


def _grids(file: Upload, computed: bool) -> dict[str, Grid]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other things we do not read
            book = load_workbook(io.BytesIO(file.data), read_only=True, data_only=computed)
            return {sheet.title: _grid(sheet) for sheet in book.worksheets}
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise InputError(f"{file.name}: not a workbook that can be read ({error}).") from None


def _grid(sheet: Any) -> Grid:
    """Columns past the limit share one place, which is enough to warn of them."""
    sheet.reset_dimensions()
    grid: Grid = defaultdict(dict)
    for number, values in enumerate(islice(sheet.values, 2**20), 1):
        for column, value in enumerate(values, 1):
            if value not in (None, ""):
                grid[number][min(column, MOST_COLUMNS + 1)] = value
    _fill_merged(sheet, grid)
    return dict(grid)


def _fill_merged(sheet: Any, grid: Grid) -> None:
    """A cell merged over several rows belongs to each of them."""
    from openpyxl.utils import range_boundaries

    # openpyxl lists merged cells only outside read-only mode, where one huge range exhausts the memory.
    with sheet._get_source() as source:
        ranges = re.findall(
            r"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""", source.read().decode(errors="replace")
        )
    last, filled = max(grid, default=0), 0
    for column, top, _, bottom in map(range_boundaries, ranges):
        if column in grid.get(top, {}):
            below = range(top + 1, min(bottom, last) + 1)
            if (filled := filled + len(below)) > MOST_MERGED:
                raise ValueError("too many cells are merged")
            for number in below:
                if number in grid:
                    grid[number].setdefault(column, grid[top][column])


def workbook(sheets: Mapping[str, Rows], picture: bytes = b"") -> bytes:
    """An .xlsx file with a sheet for each table, whose first row is its header. A picture goes on the last."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if value is None else cell(value) for value in row])
        for column in sheet.iter_cols():
            column[0].font = Font(bold=True)
            widest = max(len(str(c.value)) for c in column)
            sheet.column_dimensions[column[0].column_letter].width = min(widest, 60) + 3
            for text in (c for c in column if isinstance(c.value, str)):
                text.data_type = "s"  # or a name such as #REF! would be an error value
        sheet.freeze_panes = "A2"
    if picture:
        sheet.add_image(_jpeg_image(picture), "D2")
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _jpeg_image(jpeg: bytes) -> Any:
    """openpyxl's own would ask Pillow for the size, and the static site has no Pillow."""
    from openpyxl.drawing.image import Image

    image = Image.__new__(Image)
    image.width, image.height, *_ = picture_header(jpeg)
    image.format, image._data = "jpeg", lambda: jpeg
    return image
