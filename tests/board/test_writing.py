import csv
import io
import zipfile
from itertools import pairwise

import pytest
from openpyxl import load_workbook

from nbapp.board.map import Map, Route, Ticket
from nbapp.board.reading import bundled_maps, load_map, read_map
from nbapp.board.writing import as_workbook, as_zip
from nbapp.formats.tables import Upload

NAMES = ["=1+1", "<b>x</b>", "@home", "'=2", "-3", 'Say "a;b", too', "#REF!", "007", "Київ", "NA", "Total"]
AWKWARD = Map(
    '=Woods "2"',
    [Route(cities, 10, "red") for cities in pairwise(NAMES)],
    [Ticket(("=1+1", "007"), 0, long=True)],
    {name: (-i / 4, i) for i, name in enumerate(NAMES)},
    points={1: 0, 10: 30},
    players=(3, 3),
    settings={"trains": 20, "doubles": "open", "last_round": False},
    credit="+ friends \\ 😀",
)


@pytest.mark.parametrize("board", [*map(load_map, bundled_maps()), AWKWARD], ids=lambda board: board.name)
@pytest.mark.parametrize(("write", "name"), [(as_zip, "map.zip"), (as_workbook, "map.xlsx")])
def test_a_written_map_reads_back_the_same(board, write, name):
    assert read_map(Upload(name, write(board))) == (board, ())


def test_no_exported_cell_is_a_formula():
    cells = [
        cell for sheet in load_workbook(io.BytesIO(as_workbook(AWKWARD))) for row in sheet for cell in row
    ]
    text = zipfile.ZipFile(io.BytesIO(as_zip(AWKWARD))).read("routes.csv").decode("utf-8-sig")
    names = {name for row in csv.reader(text.splitlines()) for name in row}

    assert {cell.data_type for cell in cells} == {"s", "n", "b"}
    assert "'=1+1" in names
    assert not any(name.startswith(("=", "@", "-")) for name in names)


def test_a_laid_out_map_is_written_with_its_positions():
    board = Map("Woods", AWKWARD.routes, points=AWKWARD.points)

    again = read_map(Upload("woods.xlsx", as_workbook(board))).map

    assert again.places == {city: pytest.approx(at, abs=0.001) for city, at in board.positions.items()}
