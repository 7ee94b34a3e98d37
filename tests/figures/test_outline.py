import base64
import io
from dataclasses import replace

import pytest
from PIL import Image

from nbapp.board.map import Map
from nbapp.board.picture import read_picture
from nbapp.board.reading import load_map
from nbapp.figures.board import board_figure
from nbapp.figures.geometry import CITY, geometry
from nbapp.figures.outline import outline
from nbapp.widgets.board_drawing import drawing

OUTLINED = ["usa", "usa-1910", "europe", "italy"]


def on_land(board, point):
    """A line westwards from a point on land crosses the coast an odd number of times."""
    crossings = (
        a.real + (point - a).imag / (b - a).imag * (b - a).real
        for ring in outline(board).coasts
        for a, b in zip(ring, [*ring[1:], ring[0]], strict=True)
        if (a.imag > point.imag) != (b.imag > point.imag)
    )
    return sum(x < point.real for x in crossings) % 2 == 1


@pytest.mark.parametrize("name", OUTLINED)
def test_every_city_is_wholly_on_land(name):
    board = load_map(name)
    rim = [0, *(CITY * 1j ** (step / 2) for step in range(8))]
    cities = geometry(board).cities
    assert [city for city, at in cities.items() if not all(on_land(board, at + p) for p in rim)] == []
    assert "Natural Earth" in board.credit


@pytest.mark.parametrize(("name", "ferries"), [("europe", 11), ("italy", 9)])
def test_every_ferry_is_on_water_in_its_middle_and_for_half_its_spaces(name, ferries):
    board = load_map(name)
    shape, tracks = geometry(board), [track for track in board.tracks if track.kind == "ferry"]
    assert len({track.link for track in tracks}) == ferries
    for track in tracks:
        assert not any(on_land(board, shape.curves[track.link].at(s)) for s in (0.35, 0.5, 0.65)), track
        assert 2 * sum(on_land(board, space.centre) for space in shape.spaces[track.id]) <= track.spaces, (
            track
        )


def test_the_figure_and_the_page_show_one_small_picture():
    europe = load_map("europe")
    (image,), (sent,) = board_figure(europe).layout.images, drawing(europe)["pictures"]
    assert image.source == sent["source"]
    assert base64.b64decode(image.source.partition(",")[2]).decode() == outline(europe).svg
    assert len(image.source) < 30_000


def test_a_stored_or_edited_copy_keeps_its_outline():
    usa = load_map("usa")
    assert outline(Map.from_data(usa.to_data() | {"name": "Ours", "credit": ""})) == outline(usa)
    moved = usa.replace(places=usa.places | {"Seattle": (14, 21), "Miami": (146, 93)})
    assert on_land(moved, geometry(moved).cities["Boston"])


def test_other_maps_have_none():
    usa, file = load_map("usa"), io.BytesIO()
    Image.new("RGB", (150, 90)).save(file, "PNG")
    others = [
        load_map("classroom"),
        usa.replace(places=None),
        usa.replace(places={city: (160 - x, y) for city, (x, y) in usa.places.items()}),
        usa.replace(places=usa.places | {"Miami": (200, 140)}),
        usa.replace(appearance=replace(usa.appearance, picture=read_picture("a.png", file.getvalue()))),
    ]
    assert [outline(board) for board in others] == [None] * 5
