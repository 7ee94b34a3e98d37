"""Sketches, their edits and their warnings, with no page."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from nbapp.board.map import COLOURS, GREY
from nbapp.board.name_size import half_size
from nbapp.board.picture import read_picture
from nbapp.board.reading import bundled_maps, load_map, read_map
from nbapp.board.writing import as_zip
from nbapp.errors import InputError
from nbapp.features.maps.editor import edits
from nbapp.features.maps.editor.checks import sketch_warnings
from nbapp.features.maps.editor.colours import balanced
from nbapp.features.maps.editor.sketch import Sketch, sketch_of
from nbapp.features.maps.editor.storage import sketch_from_data, sketch_to_data
from nbapp.figures.geometry import geometry
from nbapp.formats.tables import Upload
from tests.board.drawn import picture_file
from tests.support import sketch as small_map

ASH_ELM, ASH_OAK = ("Ash", "Elm"), ("Ash", "Oak")


def edited(sketch, change, *arguments):
    return edits.settled(sketch, change(sketch, *arguments))


def square(*links):
    """Ash and Elm above Fir and Oak, three spaces apart."""
    sketch = Sketch()
    for name, point in {"Ash": 0, "Elm": 120, "Fir": 120j, "Oak": 120 + 120j}.items():
        sketch = edited(sketch, edits.add_city, name, complex(point))
    for link in links:
        sketch = edited(sketch, edits.join, link.split("-"))
    return sketch


def warnings(sketch):
    return [warning.text for warning in sketch_warnings(sketch)]


def colour_spaces(sketch):
    spaces = Counter()
    for track in sketch.map.tracks:
        spaces[track.colour] += track.spaces
    return spaces


@pytest.mark.parametrize("name", bundled_maps())
def test_a_map_opened_in_the_editor_plays_the_same_and_keeps_its_places_and_bends(name):
    board = load_map(name)
    again = sketch_of(board).map
    assert (again.digest, again.places, again.settings) == (board.digest, board.places, board.settings)
    assert [c.bend for c in geometry(again).curves] == [c.bend for c in geometry(board).curves]


def test_cities_in_one_place_are_opened_apart():
    sketch = sketch_of(small_map("A-B 1, B-C 2", places={"A": (0, 0), "B": (0, 0), "C": (5, 0)}))
    assert len(set(sketch.at.values())) == 3


def test_a_length_and_a_tickets_value_follow_the_drawing_until_they_are_set():
    sketch = edited(square("Ash-Elm", "Elm-Oak"), edits.add_ticket, ("Oak", "Ash"))
    assert (sketch.link(ASH_ELM).spaces, sketch.ticket(ASH_OAK).value) == (3, 6)
    sketch = edited(sketch, edits.move_city, "Ash", -70 + 0j)
    assert (sketch.link(ASH_ELM).spaces, sketch.ticket(ASH_OAK).value) == (5, 8)
    sketch = edited(edited(sketch, edits.set_length, ASH_ELM, 4), edits.set_value, ASH_OAK, 20)
    sketch = edited(sketch, edits.move_city, "Ash", 0j)
    assert (sketch.link(ASH_ELM).spaces, sketch.ticket(ASH_OAK).value) == (4, 20)
    sketch = edited(edited(sketch, edits.set_length, ASH_ELM, None), edits.set_value, ASH_OAK, None)
    assert (sketch.link(ASH_ELM).spaces, sketch.ticket(ASH_OAK).value) == (3, 6)
    assert edited(sketch, edits.resize_spaces, 1.5).link(ASH_ELM).spaces == 2


def test_a_name_moves_out_of_a_new_routes_way_unless_it_was_placed():
    sketch = square()
    assert sketch.city("Fir").label[1] < 0  # above it, where the route will go
    assert edited(sketch, edits.join, ("Ash", "Fir")).city("Fir").label != sketch.city("Fir").label
    placed = edited(sketch, edits.move_label, "Fir", -20j)
    assert edited(placed, edits.join, ("Ash", "Fir")).city("Fir").label == (0, -20)


def test_renaming_a_city_keeps_its_routes_shape_and_its_tickets():
    sketch = edited(edited(square("Ash-Elm"), edits.bend_link, ASH_ELM, 0.2), edits.add_ticket, ASH_OAK)
    renamed = edited(sketch, edits.rename_city, "Ash", " Yew ")
    assert renamed.curves["Elm", "Yew"].at(0.5) == sketch.curves[ASH_ELM].at(0.5)
    assert [ticket.cities for ticket in renamed.tickets] == [("Oak", "Yew")]
    gone = edited(renamed, edits.delete_city, "Yew")
    assert (gone.links, gone.tickets) == ((), ())


@pytest.mark.parametrize("name", ["ash", "", "x" * 101, "# 1", '"', "ditto"])
def test_a_name_that_is_taken_or_that_a_file_would_lose_is_refused(name):
    with pytest.raises(InputError):
        edits.rename_city(square(), "Elm", name)


def test_warnings_say_what_is_wrong_and_where():
    assert warnings(square()) == warnings(square("Ash-Elm", "Elm-Oak", "Fir-Oak")) == []
    assert warnings(square("Ash-Elm", "Elm-Oak")) == ["Fir is cut off from the rest."]
    crossed = square("Ash-Oak", "Elm-Fir", "Ash-Elm")
    assert sketch_warnings(crossed) == [("Ash–Oak crosses Elm–Fir.", pytest.approx(60 + 60j), ASH_OAK)]
    bent = edited(square("Ash-Elm", "Fir-Oak", "Ash-Fir"), edits.bend_link, ASH_ELM, 0.6)
    assert warnings(bent) == []
    assert warnings(edited(bent, edits.bend_link, ("Fir", "Oak"), -0.6)) == ["Ash–Elm crosses Fir–Oak."]
    for spaces, text in ((6, "short for 6 spaces"), (1, "long for 1 space")):
        sketch = edited(square("Ash-Elm", "Elm-Oak", "Fir-Oak"), edits.set_length, ASH_ELM, spaces)
        assert warnings(sketch) == [f"Ash–Elm is drawn too {text}."]


def test_balancing_evens_the_colours_and_keeps_fixed_and_grey_ones():
    usa = sketch_of(load_map("usa"))
    red = [[t if t.colour == GREY else replace(t, colour="red") for t in link.tracks] for link in usa.links]
    lopsided = replace(
        usa, links=tuple(replace(k, tracks=tuple(t)) for k, t in zip(usa.links, red, strict=True))
    )
    fixed = ("Helena", "Seattle")

    even = balanced(edits.set_colour(lopsided, fixed, 0, "pink"))

    assert colour_spaces(even) == dict.fromkeys(COLOURS, 27) | {GREY: colour_spaces(usa)[GREY]}
    assert even.link(fixed).tracks[0].colour == "pink"
    assert all(
        len({t.colour for t in k.tracks}) == len(k.tracks) or k.tracks[0].colour == GREY for k in even.links
    )
    assert balanced(even) == even
    assert GREY not in colour_spaces(balanced(sketch_of(small_map("A-B 1, B-C 2"))))


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_drawn_can_be_stored_and_survives_download_and_upload(seed):
    rng = random.Random(seed)
    sketch = edited(square("Ash-Elm"), edits.set_picture, read_picture("a.png", picture_file()))
    for _ in range(120):
        cities = rng.sample(sorted(sketch.at), 2)
        link = rng.choice(sketch.links).cities
        point = complex(rng.uniform(-200, 600), rng.uniform(-200, 400))
        name = rng.choice(["", "=1+1", "Zürich", "Zurich", "Total", "007", "a, b", "NA", "#1", "red"])
        with suppress(InputError):
            sketch = edited(
                sketch,
                *rng.choice(
                    [
                        (edits.add_city, name, point),
                        (edits.rename_city, cities[0], name),
                        (edits.move_city, cities[0], point),
                        (edits.move_label, cities[0], point),
                        (edits.join, cities),
                        (edits.add_ticket, cities),
                        (edits.bend_link, link, rng.uniform(-1, 1)),
                        (edits.set_kind, link, rng.choice(["ferry", "tunnel"]), 3),
                        (edits.set_length, link, rng.randint(1, 9)),
                        (edits.set_double, link, True),
                        (edits.resize_spaces, rng.choice([0.9, 1.1])),
                        (balanced,),
                    ]
                ),
            )
    assert sketch_from_data(sketch_to_data(sketch), sketch.appearance.picture) == sketch
    while sketch.cut_off:
        sketch = edited(sketch, edits.join, (sketch.cut_off[0], min(sketch.at.keys() - sketch.cut_off)))
    board = read_map(Upload("map.zip", as_zip(sketch.map))).map
    assert board == sketch.map
    assert sketch_of(board).map == board


def test_suggestions_stay_suggestions_after_download_and_upload():
    sketch = edited(square("Ash-Elm", "Elm-Oak", "Fir-Oak"), edits.set_length, ASH_ELM, 5)
    sketch = edited(sketch, edits.add_ticket, ASH_OAK)
    again = sketch_of(read_map(Upload("map.zip", as_zip(sketch.map))).map)
    larger = edited(again, edits.resize_spaces, 1.5)
    assert [link.spaces for link in larger.links] == [5, 2, 2]
    assert (larger.ticket(ASH_OAK).value, larger.trains_fixed) == (7, False)
    assert sketch_of(edits.set_trains(sketch, 30).map).trains_fixed


@pytest.mark.parametrize("name", ["Lighthouse", "Old Lighthouse Point"])
def test_a_name_near_the_pictures_edge_stays_on_it_and_adds_no_strip(name):
    sketch = edited(Sketch(), edits.set_picture, read_picture("a.png", picture_file((640, 410))))
    sketch = edited(edited(sketch, edits.add_city, name, 615 + 130j), edits.add_city, "Ash", 400 + 130j)
    board = edited(sketch, edits.join, (name, "Ash")).map
    assert geometry(board).picture_box == pytest.approx((0, 0, *board.placement[1:3]), abs=1)
    placed = geometry(board).names[name]
    assert placed.centre.real + half_size(placed.lines)[0] < board.placement.width


def test_the_frame_holds_a_name_that_was_not_placed_by_hand():
    sketch = square()
    far = replace(sketch, cities=(replace(sketch.cities[0], label=(-290.0, 0.0)), *sketch.cities[1:]))
    assert far.frame[0] < -290 - half_size(("Ash",))[0]
