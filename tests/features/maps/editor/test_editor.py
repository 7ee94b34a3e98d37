"""The editor on its page, by the messages that its canvas and controls send."""

from itertools import combinations

import pytest

from nbapp.board.reading import load_map
from nbapp.features.maps.editor.canvas import GESTURES, SketchCanvas
from nbapp.features.maps.editor.model import MapEditor
from tests.board.drawn import picture_file
from tests.forging import NOT_TEXT, actions_of, check_forgeries, snapshot, wander
from tests.page import Dashboard

CITIES = {
    "Ash": (50, 50),
    "Elm": (170, 50),
    "Oak": (290, 50),
    "Fir": (290, 170),
    "Yew": (170, 170),
    "Box": (50, 170),
}
ROUTES = ["Ash", "Elm"], ["Elm", "Oak"], ["Fir", "Oak"], ["Fir", "Yew"], ["Box", "Yew"]


def gesture(page, name, *values):
    return page.send(page.widgets(SketchCanvas)[0], {"gesture": name, "with": list(values)})


def drawn(routes=ROUTES):
    page = Dashboard("maps").press("New map")
    for name, at in CITIES.items():
        gesture(page, "add_city", name, *at)
    page.press("Join cities")
    for a, b in routes:
        gesture(gesture(page, "tap", [a]), "tap", [b])
    return page


def sketch(page):
    return page.widget.panels["Maps"].draft.sketch


def test_a_route_is_joined_by_two_taps_and_set_by_its_form():
    page = drawn(ROUTES[:1])
    assert page.text(".bl-selection strong") == "Ash–Elm"

    page.press("4").press("Red").tick("Double").press("Ferry").choose("Locomotives", "2 locomotives")

    assert [(t.spaces, t.colour, t.kind, t.locomotives) for t in sketch(page).links[0].tracks] == [
        (4, "red", "ferry", 2),
        (4, "black", "ferry", 2),
    ]
    assert (
        gesture(page, "tap", ["Oak"]).text(".bl-editor-prompt")
        == "Now tap the city where the route from Oak ends."
    )


def test_a_ticket_is_added_changed_and_deleted():
    page = gesture(drawn().press("Add tickets"), "connect", ["Oak", "Ash"])
    assert page.text(".bl-ticket-chips") == "Ash–Oak 6"
    assert page.choose("To", "Fir").text(".bl-ticket-chips") == "Ash–Fir 9"
    assert page.fill("Points", 11).text(".bl-ticket-chips") == "Ash–Fir 11"
    assert page.press("Use the shortest path, 9").press("Delete").text(".bl-ticket-chips") == ""
    assert page.press("Undo").text(".bl-ticket-chips") == "Ash–Fir 9"


def test_undo_and_redo_go_through_every_change():
    page = drawn()
    whole = sketch(page)
    for _ in range(len(CITIES) + len(ROUTES)):
        page.press("Undo the last change")
    assert (sketch(page).cities, page.panel.draft.changed_keys) == ((), ())
    for _ in range(len(CITIES) + len(ROUTES)):
        gesture(page, "redo")
    assert sketch(page) == whole
    assert not gesture(gesture(page, "undo"), "move_city", "Ash", 0, 0).panel.draft.later


def test_an_unfinished_draft_and_its_picture_survive_a_reload_and_a_second_tab():
    page = drawn(ROUTES[:2]).upload("Add a picture", {"town.png": picture_file()}).fill("Name", "Our town")
    assert sketch(page.reload()) == sketch(page)
    other = Dashboard("maps").choose("Map", "Our town (draft)")
    assert (sketch(other), bool(sketch(other).appearance.picture)) == (sketch(page), True)

    gesture(page, "add_city", "Bay", 400, 300)
    assert "another tab" in gesture(other, "add_city", "Lime", 400, 100).notice
    gesture(other, "add_city", "Lime", 400, 100)

    assert list(sketch(page.heartbeat()).at)[-2:] == ["Bay", "Lime"]
    assert sketch(page.press("New map")).cities == ()
    assert "Our town (draft)" in page.text("option")


@pytest.mark.parametrize(
    "name", ["Play it", "Playtest it", "Playtest", "Print", "Keep the changes", "Download as a workbook"]
)
def test_a_map_in_pieces_says_what_it_lacks(name):
    page = drawn(ROUTES[:4])
    assert page.press(name).notice == "The map is in pieces. Join Box to the rest."
    assert (page.panel.section, page.panel.draft.key) == ("Design", "new:1")


def test_a_tab_that_is_printing_goes_back_to_design_when_another_breaks_the_map():
    page = drawn()
    other = Dashboard("maps").choose("Map", "My map (draft)").press("Print")
    page.press("Delete")
    assert (other.heartbeat().panel.section, other.notice) == ("Design", "")


def test_the_reports_follow_the_drawing():
    page = drawn(ROUTES[:4]).act("open_page", "Overview")
    assert "in pieces" in page.text()
    assert "Routes 5 100" in gesture(page, "connect", ROUTES[4]).run_timers().text(".bl-measures")
    assert "Routes 6 100" in gesture(page, "connect", ["Ash", "Box"]).run_timers().text(".bl-measures")


def test_one_click_plays_the_draft_and_later_edits_leave_the_game_and_the_bundled_map_alone():
    page = gesture(Dashboard("maps"), "tap", ["Denver", "Omaha"]).press("2").press("Play it")
    game = page.browser.session.game
    assert (page.widget.title, game.name, [seat.bot for seat in game.seats]) == (
        "Play",
        "classic",
        [None, "planner"],
    )

    page.act("open_tab", "Maps").press("6")

    lengths = [
        board.track(("Denver", "Omaha")).spaces
        for board in (page.reload().browser.session.game.material, load_map("usa"))
    ]
    assert (lengths, game.material.digest == load_map("usa").digest) == ([2, 4], False)


def test_a_new_map_has_trains_to_suit_it_and_plays_with_random_tickets():
    game = drawn().press("Play it").browser.session.game
    assert (game.name, game.settings["trains"]) == ("rdt", 8)


def test_a_kept_map_remembers_what_was_fixed():
    page = drawn().press("Red")
    before = sketch(page)
    assert sketch(page.press("Keep the changes").reload()) == before
    assert (page.panel.draft.key, page.panel.draft.changed_keys) == ("own:My map", ())


def test_a_picture_uploaded_as_a_map_starts_a_new_one():
    page = Dashboard("maps").upload("Upload a map", {"Town.JPG": picture_file(form="JPEG")})
    assert (bool(sketch(page).appearance.picture), sketch(page).cities) == (True, ())
    assert page.text(".bl-editor-prompt").startswith("Tap where a city goes")


def test_a_file_that_is_not_a_picture_is_refused():
    page = drawn().upload("Add a picture", {"notes.png": b"words"})
    assert (page.notice[:28], sketch(page).appearance.picture) == ("notes.png: not a PNG or JPEG", None)


def test_the_kernel_checks_every_gesture():
    page = gesture(drawn(), "tap", [])
    before = snapshot(page), sketch(page)
    wrong = [
        ("add_city", "Ash", 400, 400),
        ("add_city", "Bay", 52, 50),
        ("add_city", "Bay", 1e9, 0),
        ("add_city", "Bay", float("nan"), 0),
        ("move_city", "Ash", 170, 50),
        ("move_city", "Nowhere", 0, 0),
        ("move_label", "Nowhere", 0, 0),
        ("bend", ["Ash", "Elm"], 5),
        ("bend", ["Ash", "Oak"], 0.1),
        ("connect", ["Ash", "Ash"]),
        ("connect", ["Ash", "Nowhere"]),
    ]
    for message in wrong:
        assert gesture(page, *message).notice, message
    for name in [*GESTURES, "remove_picture", "choose_tool", "__init__", None, ["undo"]]:
        for junk in NOT_TEXT:
            gesture(gesture(page, name, junk), name, junk, junk, junk)
    assert (snapshot(page), sketch(page)) == before


@pytest.mark.slow
def test_every_action_refuses_what_no_control_offers():
    page = drawn().press("4").press("Ferry").upload("Add a picture", {"town.png": picture_file()})
    seen = check_forgeries(
        gesture(gesture(page, "bend", ROUTES[4], 0.2), "move_label", "Ash", 9, 9).press(
            "Undo the last change"
        )
    )
    seen |= check_forgeries(gesture(page.press("Add tickets"), "connect", ["Ash", "Oak"]))
    gesture(page.press("Move"), "tap", ["Ash"])
    seen |= wander(
        page, 25, 1, ["DesignSection.play", "DesignSection.ask_for_playtest", "MapsPanel.open_section"]
    )

    assert actions_of(MapEditor) <= seen


def test_sections_out_of_sight_say_nothing_when_the_map_is_broken():
    page = drawn().press("Print").press("Download PDF").press("Playtest").press("Design")
    assert gesture(page, "add_city", "Bay", 400, 300).notice == ""
    assert page.heartbeat().notice == ""


def with_tickets(number):
    page = drawn().press("Add tickets")
    for cities in list(combinations(CITIES, 2))[:number]:
        gesture(page, "connect", list(cities))
    return page


@pytest.mark.parametrize(("tickets", "name", "played"), [(3, "rdt", 0), (6, "classic", 6)])
def test_printed_tickets_are_dealt_only_once_every_player_gets_them(tickets, name, played):
    page = with_tickets(tickets)
    game = page.press("Play it").browser.session.game
    assert (game.name, len(game.material.tickets), len(sketch(page).tickets)) == (name, played, tickets)


@pytest.mark.slow
def test_a_playtest_of_random_tickets_deals_no_printed_one(monkeypatch):
    monkeypatch.setenv("BRANCHLINE_JOBS", "slices")
    page = with_tickets(6).press("Playtest").choose("Games", "10 games at each count")
    assert "too few printed tickets for 3 players" in page.text()
    findings = page.press("Run the playtest").finish_jobs().panel.sections["Playtest"].findings
    names = {row.name.split(",")[0] for row in findings if (row.map, row.about) == ("My map", "ticket")}
    assert names == {"random"}


def test_a_new_route_prompts_for_its_length_and_colour():
    assert drawn(ROUTES[:1]).text(".bl-editor-prompt").startswith("Set the route's length and colour")


def test_set_lengths_are_pointed_out_and_can_be_suggested_again():
    page = drawn().press("6")
    assert "set length of 1 route" in page.text()
    assert "set length" not in page.press("Suggest every length").text()
    assert {link.spaces for link in sketch(page).links} == {3}
