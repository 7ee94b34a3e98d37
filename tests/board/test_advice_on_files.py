"""What the reader makes of files that are nearly right, and what it says of those that are not."""

import io

import pytest
from openpyxl import load_workbook

from nbapp.board.reading import read_map
from nbapp.errors import InputError
from nbapp.formats.tables import Upload
from nbapp.formats.workbooks import workbook

LIAISONS = Upload("liaisons.csv", "Départ;Arrivée;Longueur\nParis;Lyon;4\nLyon;Nice;2\n".encode())
VILLES = Upload("villes.csv", b"ville;x;y\nParis;0;0\nLyon;1;2\nNice;2;3\n")


def test_the_one_file_that_could_hold_the_routes_is_read_as_them():
    board, warnings = read_map([LIAISONS, VILLES, Upload("notes.txt", b"To do")])

    assert (len(board.tracks), board.places["Nice"]) == (2, (2, 3))
    assert "liaisons.csv: Read as the routes, since nothing else holds them." in warnings


def test_of_two_such_files_both_are_named_and_neither_is_guessed():
    with pytest.raises(InputError, match=r"Not read: liaisons.csv and billets.csv. Put “routes” in the name"):
        read_map([LIAISONS, VILLES, LIAISONS._replace(name="billets.csv")])


def test_a_map_that_extends_another_takes_no_stray_file_for_its_routes():
    board, _ = read_map([LIAISONS, Upload("notes.txt", b"To do"), Upload("map.toml", b'extends = "usa"')])

    assert len(board.tracks) == 100


def test_totals_that_were_never_computed_are_not_routes():
    book = load_workbook(io.BytesIO(workbook({"routes": [["From", "To", "Length"], ["Ash", "Elm", 2]]})))
    book.active.append(["Total", None, "=SUM(C2:C2)"])
    book.active.append(["Average:", None, "=AVERAGE(C2:C2)"])
    book.save(file := io.BytesIO())

    board, warnings = read_map(Upload("total.xlsx", file.getvalue()))

    assert board.cities == ("Ash", "Elm")
    assert sum("looks like a note" in warning for warning in warnings) == 2


def test_errors_come_in_row_order_under_the_files_own_headings():
    with pytest.raises(InputError) as refusal:
        read_map(Upload("a.csv", b"From,To,Cars\nAsh,Elm,x\nAsh,,2\nElm,Oak,1\n"))

    assert str(refusal.value).splitlines()[1:3] == [
        "a.csv, row 2: 'Cars' should be a whole number from 1 to 99, not 'x'.",
        "a.csv, row 3: 'To' is empty; it should be a name.",
    ]


@pytest.mark.parametrize("names", [("A", "B", "C"), ("Ash", "Elm", "Oak")])
def test_a_distance_matrix_is_recognised(names):
    with pytest.raises(InputError, match=r"It is a matrix. List the routes one to a row"):
        read_map(Upload("m.csv", ",{0},{1},{2}\n{0},,2,3\n{1},2,,1\n{2},3,1,\n".format(*names).encode()))
