import io
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from nbapp.board.appearance import Appearance
from nbapp.board.map import Map, Route
from nbapp.board.picture import read_picture
from nbapp.board.reading import load_map
from nbapp.cli import main
from nbapp.errors import InputError
from nbapp.figures.style import CARD_COLOURS
from nbapp.printing.full_board import FullBoard
from nbapp.printing.paper import rgb
from nbapp.printing.printout import printout
from nbapp.printing.spaces import USUAL_SPACE
from tests.page import Dashboard

MM = 72 / 25.4
FILLS = {rgb(colour) for colour in CARD_COLOURS.values()}
ROUTES = [Route(("Ash", "Elm"), 4, "red"), Route(("Elm", "Oak"), 3, "blue"), Route(("Ash", "Oak"), 5)]
WOODS = Map("Woods", ROUTES, places={"Ash": (0, 0), "Elm": (47, 0), "Oak": (47, 37)}, points={5: 11})


def pages(data):
    return PdfReader(io.BytesIO(data)).pages


def paths(page):
    """(operator, fill, points) for each path of straight lines, in millimetres from the page's top left."""
    height, matrix, fill, saved, points = float(page.mediabox.height), np.eye(3), None, [], []
    for numbers, operator in page.get_contents().operations:
        if operator == b"q":
            saved.append((matrix, fill))
        elif operator == b"Q":
            matrix, fill = saved.pop()
        elif operator == b"cm":
            matrix = np.column_stack([np.array(numbers, float).reshape(3, 2), [0, 0, 1]]) @ matrix
        elif operator in (b"rg", b"g"):
            fill = tuple(round(255 * n) for n in (numbers * 3)[:3])
        elif operator in (b"m", b"l"):
            x, y, _ = np.array([*numbers, 1], float) @ matrix
            points = [*points * (operator == b"l"), complex(x, height - y) / MM]
        elif operator in (b"S", b"B", b"f", b"f*", b"B*"):
            yield operator, fill, points
            points = []


def spaces(page):
    """Each space's four corners."""
    return [at[:4] for op, fill, at in paths(page) if op == b"B" and fill in FILLS and len(at) in (4, 5)]


def sides(corners):
    return [abs(b - a) for a, b in pairwise(corners[:3])]


def poster(board):
    (page,) = pages(printout(board, ["full-board"], poster=True).data)
    return page


@pytest.mark.slow
@pytest.mark.parametrize("name", ["usa", "europe", "italy", "classroom"])
def test_a_bundled_board_has_every_space_at_20_by_9_and_none_collide(name):
    board = load_map(name)
    made = printout(board, ["full-board"], poster=True)
    (page,) = pages(made.data)
    measured = [sides(corners) for corners in spaces(page)]
    assert measured == [pytest.approx([20, 9], abs=0.02)] * sum(track.spaces for track in board.tracks)
    assert made.warnings == []
    text = " ".join(page.extract_text().split())
    assert [city for city in board.cities if city not in text] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4)), ("a3", (297, 420))]
)
def test_the_sheets_overlap_by_10_mm_and_make_up_the_poster(paper, size):
    first, *sheets = pages(printout(WOODS, ["full-board"], paper).data)
    plan = first.extract_text()
    whole, found = [sum(corners) / 4 for corners in spaces(poster(WOODS))], set()
    for sheet in sheets:
        width, height = float(sheet.mediabox.width) / MM, float(sheet.mediabox.height) / MM
        assert sorted((width, height)) == pytest.approx(size, abs=0.1)
        row, column = re.search(r"([A-Z])(\d+) · Woods", sheet.extract_text()).groups()
        assert row + column in plan
        assert any(op == b"S" and abs(at[-1] - at[0] - 100) < 0.01 for op, _, at in paths(sheet) if at)
        shift = complex((int(column) - 1) * (width - 30), (ord(row) - ord("A")) * (height - 30))
        drawn = [sum(corners) / 4 + shift for corners in spaces(sheet)]
        assert all(sides(corners) == pytest.approx([20, 9], abs=0.02) for corners in spaces(sheet))
        for i, centre in enumerate(whole):
            if 0 < (centre - shift).real < width and 0 < (centre - shift).imag < height:
                assert min(abs(centre - other) for other in drawn) < 0.05
                found.add(i)
    assert len(found) == 12
    assert f"{len(sheets)} sheets make a board" in plan


def test_it_has_the_maps_own_points_and_a_score_track():
    text = " ".join(poster(WOODS).extract_text().split())
    assert re.search("Spaces ?3 ?4 ?5 ?Points ?4 ?7 ?11", text)
    assert "".join(map(str, range(100))) in text.replace(" ", "")


@pytest.mark.slow
def test_it_shows_the_picture_the_bends_and_the_labels():
    Image.new("RGB", (60, 40), "green").save(file := io.BytesIO(), "PNG")
    picture = read_picture("green.png", file.getvalue())
    drawn = WOODS.replace(appearance=Appearance(picture=picture, bends=(("Ash", "Elm", -0.3),)))
    assert [image.image.size for image in poster(drawn).images] == [(60, 40)]

    def rise(board):
        heights = [sum(corners).imag / 4 for corners in spaces(poster(board))[:4]]
        return heights[0] - heights[1]

    assert (abs(rise(WOODS)) < 0.01, rise(drawn) > 10) == (True, True)

    def gap(offset):
        labels, found = (("Ash", 0, 30), ("Elm", 0, offset)), {}
        page = poster(drawn.replace(appearance=replace(drawn.appearance, labels=labels)))
        page.extract_text(visitor_text=lambda text, _, at, *__: found.setdefault(text.strip(), at[5] / MM))
        return found["Elm"] - found["Ash"]

    assert [gap(30), gap(-20)] == pytest.approx([0, 40], abs=0.5)


def test_crossing_routes_are_named_in_a_warning():
    routes = [Route(("A", "C"), 9), Route(("B", "D"), 9), Route(("A", "B"), 6)]
    places = {"A": (0, 0), "B": (10, 0), "C": (10, 10), "D": (0, 10)}
    straight = Appearance(bends=(("A", "C", 0), ("B", "D", 0)))
    (warning,) = FullBoard(Map("Cross", routes, places=places, appearance=straight), USUAL_SPACE).warnings
    assert "A–C and B–D" in warning


def test_a_route_drawn_far_too_short_is_named_in_the_refusal():
    board = WOODS.replace(routes=[*ROUTES, Route(("Oak", "Yew"), 6)], places=WOODS.places | {"Yew": (49, 37)})
    with pytest.raises(
        InputError, match=r"limit is 3 square metres.*Oak–Yew is drawn short for its 6 spaces"
    ):
        printout(board, ["full-board"])


def test_a_huge_map_is_refused_before_its_routes_are_placed(monkeypatch):
    monkeypatch.delattr("nbapp.printing.spaces.geometry")
    places = {f"T{i}": (i, i % 2) for i in range(500)}
    with pytest.raises(InputError, match=r"Long needs a board of at least 4\.\d × .* 3 m a side"):
        printout(
            Map("Long", [Route(cities, 2) for cities in pairwise(places)], places=places), ["full-board"]
        )


def test_the_command_takes_a_size_for_the_spaces(tmp_path):
    out = tmp_path / "board.pdf"
    flags = ["--parts", "full-board", "--poster", "--space", "26.5x8"]
    assert not main(["cards", "classroom", *flags, "--out", str(out)])
    (page,) = pages(out.read_bytes())
    assert {tuple(round(side, 1) for side in sides(corners)) for corners in spaces(page)} == {(26.5, 8)}


@pytest.mark.slow
def test_the_page_takes_a_size_for_the_spaces(monkeypatch):
    monkeypatch.setenv("BRANCHLINE_JOBS", "slices")
    page = Dashboard("maps").choose("Map", "Classroom").press("Print").tick("Full-size board")
    page.fill("Space length (mm)", 25).fill("Space width (mm)", 11).tick("One poster page")
    ((_, data),) = page.press("Download PDF").finish_jobs().downloads
    assert {tuple(round(side, 1) for side in sides(corners)) for corners in spaces(pages(data)[-1])} == {
        (25, 11)
    }


@pytest.mark.parametrize(("players", "words"), [((2, 3), "2 to 3 players"), ((2, 2), "2 players")])
def test_it_says_how_many_play_and_with_how_many_trains(players, words):
    text = " ".join(poster(WOODS.replace(players=players, settings={"trains": 20})).extract_text().split())
    assert re.search(f"Woods ?{words} ?20 trains each ?Spaces", text)


def test_each_name_has_a_halo():
    modes = [numbers for numbers, operator in poster(WOODS).get_contents().operations if operator == b"Tr"]
    assert modes == [[1]] * len(WOODS.cities)
