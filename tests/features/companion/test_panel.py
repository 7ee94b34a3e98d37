import random

import pytest

from nbapp.board.map import Map, Route, Ticket
from nbapp.board.reading import load_map
from nbapp.features.companion.panel import VIEWS, CompanionPanel
from nbapp.games import catalogue
from nbapp.games.rails.position import BLACK
from tests.forging import actions_of, check_forgeries, wander
from tests.page import Dashboard, words
from tests.stores import STORE_FAULTS, spoil_store

NAMES = ["<b>x</b>", "=1+1", 'O"Hare', "Łódź", "Київ", "Ash"]
RING = [Route(cities, 2, "red") for cities in zip(NAMES, NAMES[1:] + NAMES[:1], strict=True)]
ODD = Map(
    "<i>Odd</i>",
    [*RING, RING[0]],
    [Ticket(("<b>x</b>", "Łódź"), 6)] * 2,
    settings={"trains": 9, "stations": 1},
)
USA, RDT = load_map("usa"), catalogue.variant("rdt")


@pytest.fixture(autouse=True)
def fixed_seed(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 7)


def opened(mode, board="USA"):
    page = Dashboard("table")
    page.browser.library.add(RDT, ODD)
    return page.press(mode).choose("Map", board)


def blocker():
    return opened("Blocker").press("Go on without entering any")


def scored_route(page, a, b):
    return page.click_track(USA.track((a, b)))


@pytest.mark.slow
@pytest.mark.parametrize("mode", [view.title for view in VIEWS.values()])
@pytest.mark.parametrize("board", ["Europe", "Italy", "<i>Odd</i> (yours)"])
def test_no_run_of_taps_breaks_the_page_or_is_lost_in_a_reload(board, mode):
    page, rng, most = opened(mode, board), random.Random(1), 0
    panel = page.panel
    for _ in range(100):
        assert not page.elements("b, i")
        offered = [(view, key) for view in (panel.prompt, panel.controls) for key in view.controls]
        offered = [(view, key) for view, key in offered if "analyse" not in key]  # that leaves the tab
        if not offered or rng.random() < 0.05:
            page.act(rng.choice(["undo"] * panel.companion.can_undo + ["restart"]))
        elif panel.board._clickable and rng.random() < 0.3:
            page.click_city(rng.choice(panel.board.map.cities))
            page.click_track(rng.choice(panel.board.map.tracks))
        else:
            view, key = rng.choice(offered)
            fields = [field for _, field in page.elements("select") if field["data-change"] == key]
            page.send(view, {"act": key, "value": fields and rng.choice(fields[0].select("option"))["value"]})
        page.widget.notices.clear()
        most = max(most, len(panel.companion.mode.taps))
    again, mode = page.reload().panel.companion.mode, panel.companion.mode
    assert (again.setup, again.taps) == (mode.setup, mode.taps)
    assert most > 5


@pytest.mark.slow
def test_every_action_refuses_what_no_control_offers():
    seen, stay = set(), ["CompanionPanel.open_mode", "CompanionPanel.choose_map"]
    page = opened("Pair cards").press("Deal me cards")
    seen |= check_forgeries(page)
    page.press(page.elements(".tb-way .bl-button")[0][1]["aria-label"])
    seen |= check_forgeries(page.choose("Players", "2 players on this phone").press("Player 1"))
    page.press("Score").choose("Game", "Random tickets").act("open_stage", "Tickets")
    seen |= check_forgeries(page)
    page.choose("Map", "Europe")
    seen |= check_forgeries(page)
    seen |= check_forgeries(page.press("Stations"))
    seen |= check_forgeries(page.press("Routes").choose("Routes from a city", "Wien"))
    page.press("Blocker").press("Go on without entering any").choose("Routes from a city", "Wien")
    seen |= check_forgeries(page)
    seen |= wander(page.press("Drew cards"), 12, 1, stay)

    assert actions_of(CompanionPanel, *VIEWS.values()) <= seen


def test_one_players_cards_never_show_to_another():
    page = opened("Pair cards").choose("Players", "2 players on this phone")
    page.press("Player 1").choose("Red card", "Denver").press("Player 2").choose("Red card", "Miami")
    assert page.text(".tb-drawn") == "Miami"
    page.press("Undo").press("Undo")
    assert "Who has the phone?" in page.text()
    page.press("Player 1").press("Score").press("Pair cards")
    assert "Who has the phone?" in page.text()


def test_tickets_kept_under_pair_cards_are_offered_for_the_score_once():
    page = opened("Pair cards", "Italy").press("Deal me cards")
    page.press(page.elements(".tb-way .bl-button")[0][1]["aria-label"])
    kept = page.panel.companion.mode.hands[0].kept
    page.press("Score").act("open_stage", "Tickets").press(f"Add your {len(kept)} tickets from Pair cards")
    assert page.panel.companion.mode.held.tickets(0) == kept
    assert "from Pair cards" not in page.text()


def test_a_reload_resumes_the_visitors_own_map_until_it_is_removed():
    page = opened("Score", "<i>Odd</i> (yours)").reload()
    assert (page.panel.board.map, page.panel.view.title) == (ODD, "Score")
    page.browser.library.remove(RDT, page.panel.companion.map_key)
    assert (page.panel.board.map, page.notice) == (USA, "")


def test_a_refused_setting_is_put_back():
    page = blocker().press("Drew cards").press("Settings")
    ((_, field),) = page.elements("""select[data-change*='"segment"']""")
    before = page.text("option[selected]")
    page.choose(field["aria-label"], words(field.select_one("option:not([selected])")))
    assert "played differently" in page.notice
    assert page.text("option[selected]") == before


def test_a_number_out_of_range_is_refused():
    page = blocker().press("Settings").fill("Trains", 5000)
    assert "not 5000" in page.notice
    assert "Your trains: 45." in page.text()


def test_black_can_have_trains_of_its_own_number():
    page = blocker().press("Settings").fill("Black's trains", 20)
    assert "Your trains: 45. Black's: 20." in page.text()


def test_the_last_block_is_shown_with_the_final_score():
    page = blocker()
    page.panel.companion.configure(settings={"trains": 4, "segment": "random"})
    page.press("Drew cards")
    assert "Black train on" in page.text(".tb-ask")
    assert "Final score: 0." in page.text(".tb-ask")


def test_a_claim_on_the_board_takes_a_second_tap():
    page = blocker().click_track(USA.tracks[3]).click_track(USA.tracks[40])
    assert page.panel.companion.mode.step == "turn"
    page.click_track(USA.tracks[40])
    assert [track.id for track in page.panel.companion.mode.position.tracks(0)] == [40]


@pytest.mark.slow
def test_black_has_one_button_for_each_route_in_the_order_of_its_path():
    page = blocker().choose("Black's tickets", "I draw black's tickets myself").press("Drew cards")
    page.choose("Printed ticket", "Seattle–Los Angeles (9)")

    assert (
        page.text(".tb-route strong") == "Seattle–Portland Portland–San Francisco San Francisco–Los Angeles"
    )
    assert "one of 3 routes" in page.text(".tb-ask")
    page.act("choose_link", USA.link("Portland", "San Francisco").id)
    assert "Which track" in page.text(".tb-ask")
    page.press("Portland–San Francisco, 5 pink")
    assert [track.colour for track in page.panel.companion.mode.position.tracks(BLACK)] == ["pink"]


def test_the_blocker_takes_europes_long_tickets():
    page = opened("Blocker", "Europe").choose("Printed ticket", "Edinburgh–Athina (21)")
    assert page.text(".tb-slips").startswith("21 Athina–Edinburgh")


@pytest.mark.parametrize(
    ("answer", "points"), [("The printed ticket, for 21", 21), ("A red and a blue card", 20)]
)
def test_two_cities_that_could_be_a_printed_ticket_are_asked_about(answer, points):
    page = opened("Score").choose("Game", "Random tickets").act("open_stage", "Tickets")
    held = page.panel.companion.mode.held
    page.click_city("Los Angeles").click_city("New York")
    assert (page.text("h3"), held.tickets(0)) == ("Which ticket is Los Angeles–New York?", ())
    page.press(answer).click_city("Boston").click_city("Denver")
    assert [ticket.value for ticket in held.tickets(0)] == [points, USA.distance("Boston", "Denver")]


def test_going_from_three_players_to_two_offers_an_undo():
    page = opened("Score").choose("Players", "3 players").act("choose_seat", 2)
    scored_route(page, "Denver", "Omaha").press("Game").choose("Players", "2 players")
    assert (page.notice[:14], page.panel.companion.mode.position.points) == ("Now 2 players.", (0, 0))
    page.widget.notices.current.accept()
    assert page.panel.companion.mode.position.points == (0, 0, 7)


def test_a_second_tab_follows_the_first_and_overwrites_nothing():
    one, other = opened("Score"), Dashboard("table")
    scored_route(one, "Denver", "Omaha")
    assert "another tab" in scored_route(other, "Dallas", "Houston").notice
    scored_route(other, "Dallas", "Houston")
    assert "2 routes" in one.heartbeat().text(".tb-ask")


def test_a_game_that_cannot_be_read_is_replaced_only_after_a_question():
    page, newer = opened("Score"), {"format": "branchline-table", "version": 9}
    page.browser.data.put("table", f"score {USA.digest}", newer)
    page.heartbeat().press("New game")
    assert page.browser.data.get("table", f"score {USA.digest}") == newer
    page.widget.notices.current.accept()
    assert "Score a finished game" in page.text()


@pytest.mark.parametrize("fault", STORE_FAULTS)
def test_a_data_file_that_cannot_be_used_costs_only_saving(fault, monkeypatch):
    spoil_store(fault, monkeypatch)
    page = opened("Score")
    scored_route(scored_route(page, "Denver", "Omaha"), "Dallas", "Houston").heartbeat()
    page.press("Blocker").press("Score")
    assert ("2 routes" in page.text(".tb-ask"), page.notice) == (True, "")
    assert page.text(".bl-unsaved").startswith("Nothing is being saved")
