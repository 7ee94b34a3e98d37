"""The three modes of the Table panel on a phone, and the Print section. They share one page load."""

import pytest
from pypdf import PdfReader

from nbapp import load_map
from nbapp.games.rails.settings import RailRules
from nbapp.games.settings import described
from tests.browser.driving import PHONE, Tab

USA, EUROPE = load_map("usa"), load_map("europe")
SIZES = """panel => {
    const controls = [...panel.querySelectorAll("button, select, summary")].filter((el) => el.checkVisibility());
    return [panel.scrollWidth - panel.clientWidth, Math.min(...controls.map((el) => el.offsetHeight))];
}"""


@pytest.fixture(scope="module")
def phone(browser, server):
    tab = Tab(browser, server.url + "&tab=table", size=PHONE, touch=True)
    yield tab
    tab.close()
    assert tab.errors + tab.outside == []


def begin(phone, mode, board):
    phone.act("open_tab", "Table")
    phone.press(mode)
    phone.choose("Map", board)


def says(phone):
    """The large words. Whatever they are, the page must suit a thumb."""
    overflow, lowest = phone.find(".tb-companion").evaluate(SIZES)
    assert overflow == 0
    assert lowest >= 40
    return phone.text(".tb-words h2")


def in_sight(phone, selector):
    """Whether the first of these is on the screen with nothing over it."""
    return phone.find(selector).first.evaluate(
        """el => {
            const { x, width, bottom } = el.getBoundingClientRect();
            return el.contains(document.elementFromPoint(x + width / 2, bottom - 3));
        }"""
    )


def pinch(phone, spans):
    box, fingers = phone.find(".bl-board").bounding_box(), phone.context.new_cdp_session(phone.page)
    for kind, span in zip(("touchStart", "touchMove", "touchMove"), spans, strict=True):
        points = [{"x": PHONE[0] / 2 + side * span, "y": box["y"] + 100} for side in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.settle()


def test_pairing_cards(phone):
    begin(phone, "Pair cards", "USA")
    for city in ("Denver", "Boston", "Miami"):
        phone.choose("Red card", city)
    phone.choose("Blue card", "Salt Lake City")
    assert says(phone) == "2 blue to go"
    phone.press("Show the board")
    whole = phone.find(".bl-paper").bounding_box()["width"]
    pinch(phone, (40, 80, 120))
    assert phone.find(".bl-paper").bounding_box()["width"] == pytest.approx(3 * whole, rel=0.05)
    pinch(phone, (150, 90, 30))
    for city in ("Boston", "Duluth"):
        phone.click_city(city)
    assert says(phone) == "14 ways to pair them"
    assert phone.find(".tb-way").count() == 14
    assert in_sight(phone, ".tb-way")
    phone.click(".tb-answers summary")
    assert "Denver and Salt Lake City are next to each other." in phone.text(".tb-answers")
    phone.press("Keep Boston–Duluth and Miami–Boston")
    assert phone.text(".tb-slips") == "10 Boston–Duluth 12 Miami–Boston"
    phone.press("Deal me cards")
    assert "to pair them" in says(phone)
    assert "Keep at least 1 ticket." in phone.text(".tb-words")


def test_running_the_blocker(phone):
    begin(phone, "Blocker", "USA")
    phone.choose("Printed ticket", "Houston–Duluth (8)")
    phone.choose("Black's tickets", "I draw black's tickets myself")
    phone.press("Start the game")
    phone.click_track(USA.track(("Helena", "Seattle")))
    assert says(phone) == "Claim Helena–Seattle?"
    phone.click(".tb-route")
    assert "You claimed Helena–Seattle" in phone.text(".tb-words")
    phone.press("Undo")
    phone.choose("Routes from a city", "Denver")
    phone.press("Denver–Santa Fe, 2 grey")
    assert says(phone) == "Draw a ticket for black"
    phone.choose("Printed ticket", "Denver–El Paso (4)")
    assert says(phone) == "Black train on Santa Fe–El Paso"
    assert in_sight(phone, ".tb-route")
    phone.press("Show the board")
    phone.click_track(USA.track(("Helena", "Seattle")))
    assert phone.notice == "Helena–Seattle is not on black's path for Denver–El Paso."
    assert in_sight(phone, ".tb-tools")

    phone.page.reload()
    phone.ready()
    phone.click(".tb-route")
    assert phone.text(".tb-trains") == "Your trains: 43. Black's: 44."
    assert "Duluth–Houston" in phone.text(".tb-slips")
    phone.choose("Black's tickets", "The companion draws black's tickets")
    phone.press("Drew cards")
    assert says(phone).startswith("Black train on")
    assert phone.find(".tb-large > *").count() > 0


def test_scoring_a_game(phone):
    begin(phone, "Score", "Europe")
    phone.choose("Game", "Random tickets")
    phone.choose("Player 2's colour", "Black trains")
    phone.press("Enter the routes")
    phone.click_track(EUROPE.track(("Berlin", "Wien")))
    phone.choose("Routes from a city", "Berlin")
    phone.press("Berlin–Essen, 2 blue")
    phone.press("Amsterdam–Essen, 3 yellow")  # the list has moved on to Essen
    assert "3 routes, 37 trains left" in phone.text(".tb-words")
    phone.press("Stations")
    phone.click_city("Wien")
    phone.act("open_stage", "Tickets")
    for red, blue in (("Amsterdam", "Zagrab"), ("Berlin", "Essen")):
        phone.choose("Red city", red)
        phone.choose("Blue city", blue)
    assert in_sight(phone, ".tb-slip small")
    phone.choose("Printed ticket", "Roma–Berlin (9)")
    assert says(phone) == "Enter Blue's tickets"
    phone.press("Black, 12")
    phone.press("Routes")
    phone.choose("Routes from a city", "Wien")
    phone.press("Berlin–Wien, 3 green")
    assert "already taken" in phone.notice
    phone.press("Wien–Zagrab, 2 grey")
    phone.act("choose_seat", 0)
    phone.press("Result")
    value = EUROPE.distance("Amsterdam", "Zagrab")
    assert phone.text(".bl-sums tbody") == (
        f"Routes 10 2 Tickets completed {value} 0 Tickets missed -9 0 Invalid tickets -2 0 "
        f"Longest path 10 0 Unused station bonus 8 12 Total {17 + value} 14"
    )
    assert in_sight(phone, ".bl-sums")
    assert says(phone) == f"Blue wins with {17 + value}."
    assert "The station in Wien borrows Wien–Zagrab." in phone.text(".tb-answers")


def test_a_double_tap_does_one_thing(phone):
    begin(phone, "Blocker", "Europe")
    phone.press("Go on without entering any")
    phone.double_tap("button:text-is('Drew cards')")
    assert says(phone).startswith("Black train on")
    assert phone.text(".tb-trains") == "Your trains: 45. Black's: 45."

    phone.press("Settings")
    phone.press("New game")
    phone.choose(described(RailRules)["segment"].label, described(RailRules)["segment"].choices["random"])
    phone.press("Settings")
    phone.press("Go on without entering any")
    phone.double_tap("button:text-is('Drew cards')")
    assert phone.text(".tb-trains") == "Your trains: 45. Black's: 44."

    begin(phone, "Score", "USA")
    phone.press("Enter the routes")
    phone.choose("Routes from a city", "Denver")
    phone.double_tap(".tb-route")
    assert "1 route," in phone.text(".tb-words")


def test_downloading_cards(phone):
    for name in ("Map maker", "Print"):
        phone.press(name)
    phone.click("label:has-text('Blue deck') input")
    phone.choose("Paper", "US Letter")
    pages = PdfReader(phone.download("Download PDF")).pages
    assert (len(pages), pages[0].mediabox.width) == (5, 612)
    assert "5 pages: the red deck" in phone.text("[role=status]")
