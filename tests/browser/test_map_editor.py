"""Drawing a map by mouse, by touch and by keyboard."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from nbapp.board.reading import read_map
from nbapp.formats.tables import Upload
from tests.board.drawn import picture_file
from tests.browser.driving import PHONE

CITIES = {
    "Ash": (80, 80),
    "<b>Elm": (230, 80),
    "Oak": (380, 80),
    "Fir": (380, 230),
    "Yew": (230, 230),
    "Box": (80, 230),
}


def drawing(tab):
    return tab.find(".bl-canvas").evaluate("el => el.drawing")


def city(tab, name):
    return next(found for found in drawing(tab)["cities"] if found["name"] == name)


def new_map(open_tab, **options):
    tab = open_tab(tab="maps", **options)
    tab.press("New map")
    return tab


def add_cities(tab, names):
    for name in names:
        (tab.page.touchscreen.tap if tab.touch else tab.page.mouse.click)(*tab.on_canvas(CITIES[name]))
        tab.page.keyboard.type(name)
        tab.key("Enter")


def drag(tab, start, end, drop=True):
    start, end = tab.on_canvas(start), tab.on_canvas(end)
    tab.page.mouse.move(*start)
    tab.page.mouse.down()
    tab.page.mouse.move(*end, steps=3)
    if drop:
        tab.page.mouse.up()
    tab.settle()


def swipe(tab, *fingers):
    """Each finger goes from one place on the canvas to another."""
    session = tab.context.new_cdp_session(tab.page)
    starts, ends = ([tab.on_canvas(place) for place in places] for places in zip(*fingers, strict=True))
    for kind, points in (("touchStart", starts), ("touchMove", ends), ("touchEnd", [])):
        touches = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    tab.settle()


def test_a_town_is_drawn_with_the_mouse_downloaded_and_played(open_tab):
    tab = new_map(open_tab)
    tab.upload("town.png", picture_file((640, 410)), "input[accept^='.png']")
    add_cities(tab, CITIES)
    tab.press("Join cities")
    for a, b in pairwise(list(CITIES)[:5]):
        drag(tab, a, b)
    assert (tab.find(".bl-warning-marks circle").count(), tab.text(".bl-sketch-warnings li")) == (
        1,
        "Box is cut off from the rest.",
    )
    for name in ("Yew", "Box"):
        tab.page.mouse.click(*tab.on_canvas(name))
    tab.press("Move")

    answered = tab.find(".bl-canvas").get_attribute("data-answered")
    drag(tab, "Box", (80, 330), drop=False)
    assert float(tab.find(".bl-canvas-cities circle").last.get_attribute("cy")) == pytest.approx(330, abs=1)
    assert (
        tab.find(".bl-canvas").get_attribute("data-answered") == answered
    )  # the kernel has heard nothing yet
    tab.page.mouse.up()
    drag(tab, (155, 80), (155, 110))
    label = city(tab, "Oak")["label"]
    drag(tab, (380 + label[0], 80 + label[1]), (440, 80))
    drag(tab, "Fir", "Yew")
    assert ("on top of Yew" in tab.notice, city(tab, "Fir")["at"]) == (True, [380, 230])

    tab.page.reload()
    tab.ready()
    board = read_map(Upload("town.zip", tab.download("Download as a zip of CSV files").read_bytes())).map
    assert board.places == {
        name: pytest.approx(at, abs=1) for name, at in (CITIES | {"Box": (80, 330)}).items()
    }
    assert board.appearance.bends[0] == ("<b>Elm", "Ash", pytest.approx(-0.2, abs=0.01))
    assert ("Oak", pytest.approx(60, abs=1), pytest.approx(0, abs=1)) in board.appearance.labels
    assert tab.page.locator(".bl-maps b").count() == 0
    tab.press("Play it")
    expect(tab.find(".bl-board[data-drawn='My map'] image")).to_have_attribute("opacity", "0.35")


def test_a_finger_adds_joins_drags_and_pinches(open_tab):
    tab = new_map(open_tab, size=PHONE, touch=True)
    add_cities(tab, ["Ash", "Yew"])
    tab.press("Join cities")
    swipe(tab, ("Ash", "Yew"))
    tab.press("Tunnel")
    tab.press("Move")
    swipe(tab, ("Yew", (80, 200)))
    assert city(tab, "Yew")["at"] == pytest.approx([80, 200], abs=2)
    assert (drawing(tab)["links"][0]["tracks"], tab.overflow()[0]) == ([[3, "black", "tunnel", 0]], 0)

    def apart():
        return tab.on_canvas("Yew")[1] - tab.on_canvas("Ash")[1]

    before = apart()
    swipe(tab, ((300, 200), (250, 200)), ((400, 200), (450, 200)))
    assert apart() == pytest.approx(2 * before, rel=0.05)


def test_the_keyboard_does_it_all(open_tab):
    tab = new_map(open_tab)
    tab.find(".bl-canvas [role=application]").focus()

    def keys(text):
        for key in text.split():
            tab.key(key)

    keys("Enter A s h Enter" + " ArrowRight" * 12 + " Enter E l m Enter j n Enter n Enter")
    assert [link["cities"] for link in drawing(tab)["links"]] == [["Ash", "Elm"]]
    before = city(tab, "Elm")["at"]
    keys("m Shift+ArrowDown")
    assert city(tab, "Elm")["at"][1] > before[1]
    keys("n Shift+ArrowDown Enter")
    assert (drawing(tab)["links"][0]["bend"] > 0, tab.text(".bl-selection strong")) == (True, "Ash–Elm")
    keys("Delete")
    assert drawing(tab)["links"] == []
    keys("Control+z Control+z Control+z Control+y")
    assert (drawing(tab)["links"][0]["bend"], city(tab, "Elm")["at"][1] > before[1]) == (0, True)


def test_a_double_tap_adds_one_city(open_tab):
    tab = new_map(open_tab)
    tab.double_tap(".bl-canvas")
    tab.page.keyboard.type("Ash")
    tab.key("Enter")
    assert [found["name"] for found in drawing(tab)["cities"]] == ["Ash"]


def test_a_name_that_is_taken_keeps_its_field_open(open_tab):
    tab = new_map(open_tab)
    add_cities(tab, ["Ash"])
    tab.page.mouse.click(*tab.on_canvas(CITIES["Oak"]))
    tab.page.keyboard.type("ash")
    tab.key("Enter")
    expect(tab.find(".bl-canvas > input")).to_have_value("ash")
    assert ("already a city" in tab.notice, tab.find(".bl-new-city").count()) == (True, 1)
    tab.page.keyboard.type("Oak")
    tab.key("Enter")
    assert city(tab, "Oak")["at"] == pytest.approx(CITIES["Oak"], abs=1)
    expect(tab.find(".bl-canvas > input")).to_have_count(0)


def test_a_new_routes_form_comes_into_view_on_a_phone(open_tab):
    tab = new_map(open_tab, size=(390, 780), touch=True)
    add_cities(tab, ["Ash", "Yew"])
    tab.press("Join cities")
    for name in ("Ash", "Yew"):
        tab.page.touchscreen.tap(*tab.on_canvas(name))
        tab.settle()
    expect(tab.find(".bl-selection")).to_be_in_viewport(ratio=0.99)
    expect(tab.find(".bl-canvas")).to_be_in_viewport(ratio=0.5)
    tab.press("Black")
    tab.press("Ferry")
    expect(tab.find(".bl-links .bl-on-black").first).to_have_css("fill", "rgb(255, 255, 255)")
