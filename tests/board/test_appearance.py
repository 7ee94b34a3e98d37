"""A map's picture, bends and labels, and lengths suggested from positions."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image

import nbapp
from nbapp.board.map import Map
from nbapp.board.picture import read_picture
from nbapp.board.reading import read_map
from nbapp.board.writing import as_workbook, as_zip
from nbapp.figures.geometry import geometry
from nbapp.formats.tables import Upload
from nbapp.games import record
from tests.board.drawn import drawn_map, noisy_picture_file, picture_file

SAMPLES = Path(__file__).parents[1] / "samples"
CITIES = "city,x,y\nAsh,0,0\nElm,37,0\nOak,37,67\nFir,20,0\n"
ROUTES = "city_a,city_b,length,colour\nAsh,Elm,3,red\nElm,Oak,6,red\nAsh,Fir,1,red\n"


def read(**files):
    named = {name.replace("_", "."): data for name, data in files.items()}
    return read_map([Upload(name, d if isinstance(d, bytes) else d.encode()) for name, d in named.items()])


def opened(picture):
    return Image.open(io.BytesIO(picture.jpeg))


@pytest.mark.parametrize(("write", "name"), [(as_zip, "map.zip"), (as_workbook, "map.xlsx")])
def test_a_drawn_map_survives_download_and_upload(write, name):
    assert read_map(Upload(name, write(drawn_map()))) == (drawn_map(), ())


def test_how_a_map_is_drawn_is_outside_its_digest_and_version_1():
    plain = drawn_map().replace(appearance=None)
    assert (plain.digest, plain == drawn_map()) == (drawn_map().digest, False)
    assert drawn_map().to_data().keys() - plain.to_data().keys() == {"version", "appearance"}


def test_a_stored_map_of_version_2_opens_and_a_later_one_is_refused():
    data = json.loads((SAMPLES / "map-v2.json").read_text())
    board = Map.from_data(data)
    assert (board.to_data(), board.appearance.labels) == (data, (("Oak", 30, -12.5),))
    assert opened(board.appearance.picture).size == (40, 30)
    with pytest.raises(nbapp.InputError, match="version 3"):
        Map.from_data(data | {"version": 3})


@pytest.mark.parametrize(
    "change",
    [
        {"bends": [["Ash", "Oak", 0.1]]},
        {"bends": [["Ash", "Elm", 40]]},
        {"labels": [["Yew", 0, 0]]},
        {"space_length": -1},
        {"picture": {"encoded": '/9j/"><script>', "box": [0, 0, 1, 1]}},
        {"picture": {"encoded": "/9j/AAAA", "box": [0, 0, 0, 1]}},
    ],
)
def test_a_damaged_appearance_is_refused(change):
    data = drawn_map().to_data()
    with pytest.raises(nbapp.InputError):
        Map.from_data(data | {"appearance": data["appearance"] | change})


def test_the_board_is_drawn_as_the_designer_drew_it():
    board = drawn_map()
    shape, (image,) = geometry(board), nbapp.board_figure(board).layout.images
    assert (image.x, image.y, image.sizex, image.sizey) == pytest.approx((0, 0, 400, 300))
    assert (board.xy("Elm"), image.opacity, image.layer) == (pytest.approx((220.5, 90)), 0.35, "below")
    assert [curve.bend for curve in shape.curves[:2]] == [-0.25, 0]
    assert shape.names["Oak"].centre == pytest.approx(360 + 227.5j)


def test_a_bend_goes_by_the_order_of_its_rows_cities():
    routes = "from,to,length,colour,bend\nElm,Ash,3,red,0.2\nElm,Oak,6,red,0.2\nAsh,Fir,1,red,\n"
    assert read(routes_csv=routes).map.appearance.bends == (("Ash", "Elm", -0.2), ("Elm", "Oak", 0.2))
    with pytest.raises(nbapp.InputError, match=r"row 2: bend should be a number from -1 to 1, not '7'"):
        read(routes_csv=routes.replace("0.2", "7", 1))


def test_only_the_picture_that_the_settings_name_is_read():
    files = {"routes_csv": ROUTES, "cities_csv": CITIES, "town_png": picture_file()}
    assert read(**files).warnings == ("town.png: Not read: it is a picture.",)
    board, warnings = read(**files, map_toml='picture = "Town.PNG"')
    assert (board.appearance.picture.box[1::2], len(warnings)) == ((0, 67), 1)
    assert "did not come with it" in read(**files, map_toml='picture = "../town.png"').warnings[1]
    with pytest.raises(nbapp.InputError, match=r"town\.png: not a PNG or JPEG"):
        read(**files | {"town_png": b"words"}, map_toml='picture = "town.png"')


def test_a_picture_is_scaled_down_turned_upright_and_loses_the_cameras_notes():
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "A camera"
    image = opened(read_picture("a.jpg", picture_file((2000, 100), "JPEG", exif=notes)))
    assert (image.size, dict(image.getexif())) == ((80, 1600), {})


@pytest.mark.parametrize(("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 32768, 128)])
def test_clear_pixels_are_white_and_deep_greys_stay_grey(mode, colour, grey):
    picture = read_picture("a.png", picture_file(mode=mode, colour=colour))
    assert opened(picture).getpixel((0, 0)) == (grey,) * 3


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: picture_file(form="GIF"), "not a PNG or JPEG"),
        (lambda: noisy_picture_file(40)[:900], "damaged"),
        (lambda: picture_file((8000, 8000), mode="1", colour=0), "50 million pixels"),
    ],
)
def test_a_file_that_is_no_usable_picture_is_refused(make, reason):
    with pytest.raises(nbapp.InputError, match=f"^town.png: .*{reason}"):
        read_picture("town.png", make())


def test_a_record_holds_a_small_copy_of_a_large_picture():
    board = drawn_map(noisy_picture_file(500))
    text = record.dumps(nbapp.new_game("solo", board, seed=1))
    again = record.loads(text, "game.json")
    small, large = again.material.appearance.picture, board.appearance.picture
    assert len(small.jpeg) <= 50_000 < len(large.jpeg)
    assert (small.box, again.material.digest, record.dumps(again)) == (large.box, board.digest, text)


@pytest.mark.parametrize(("header", "cell"), [("", ""), (",length", ",")])
def test_routes_without_lengths_get_them_from_the_positions(header, cell):
    routes = f"from,to,colour{header}\nAsh,Elm,red{cell}\nElm,Oak,red{cell}\nAsh,Fir,red{cell}\n"
    board, (warning,) = read(routes_csv=routes, cities_csv=CITIES)
    assert (board.lengths, "suggested from the cities' positions: 1 to 6" in warning) == ((3, 1, 6), True)
    assert read(routes_csv=routes, cities_csv=CITIES, map_toml="space_length = 20").map.lengths == (1, 1, 3)
    with pytest.raises(nbapp.InputError, match="No length column"):
        read(routes_csv=routes, cities_csv="city\nAsh\nElm\nOak\nFir\n")
