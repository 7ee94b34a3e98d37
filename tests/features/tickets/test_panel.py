import pytest

from nbapp.analysis import odds
from nbapp.games import catalogue
from nbapp.widgets import FigureView
from tests.analysis.small_maps import drawn, scattered
from tests.forging import wander
from tests.page import Dashboard


def on_map(board):
    page = Dashboard("tickets")
    page.browser.library.add(catalogue.variant("rdt"), board)
    return page.choose("Map", f"{board.name} (yours)")


def test_to_stays_when_from_is_chosen_second():
    page = Dashboard("tickets").choose("To", "Duluth")
    assert page.text("option[selected]") == "USA From… Duluth Count spaces"
    assert page.choose("From", "Boston").text(".bl-verdict h2") == "Boston–Duluth: 10 points"


def test_the_map_the_pair_and_the_chart_survive_a_reload():
    page = Dashboard("tickets").choose("Map", "Europe").click_city("Paris").click_city("Wien")
    page.choose("Count", "Count links").press("Printed")
    assert page.reload().text() == page.text()


def test_a_removed_map_gives_way_to_the_first():
    page = on_map(board := drawn("A-B 1, B-C 2")).click_city("A")
    page.browser.library.remove(catalogue.variant("rdt"), f"own:{board.name}")
    assert (page.panel.explorer.map.name, page.panel.explorer.cities) == ("USA", ())


def test_a_cell_of_the_heat_map_picks_its_pair():
    page = Dashboard("tickets")
    page.send(page.widgets(FigureView)[0], {"point": [0, 1, 7]})
    assert page.panel.explorer.cities == ("Boston", "Duluth")


@pytest.mark.slow
def test_best_possible_refuses_bad_trains_and_drops_an_answer_to_an_old_question():
    page = on_map(drawn("<i>-B 1, B-C 2", "<i>-C 5")).click_city("B").press("Odds")
    board = page.panel.explorer.board
    rings = board._marks
    assert not page.elements("i")
    assert page.fill("Trains", "").notice == "Trains must be a whole number from 1 to 999."
    page.fill("Trains", "4").press("Find the best score")
    assert board._marks == rings
    assert "3 from routes and 5 from 1 ticket" in page.finish_jobs().text("[role=status]")
    assert board._marks != rings
    assert not page.tick("<i>", False).text("[role=status]")


@pytest.mark.slow
def test_a_larger_map_has_its_deals_counted_in_the_background():
    page = on_map(board := scattered(1, 51)).press("Odds")
    assert not page.elements("table")
    assert str(odds.dead_chance(board, 2, 1)) in page.finish_jobs().text("table")


@pytest.mark.slow
def test_it_takes_only_what_its_controls_offer():
    page = Dashboard("tickets").choose("Map", "Classroom").click_city("Ash").click_city("Larch")
    seen = wander(page, 40, seed=1, avoid=["BestSheet.find", "TicketsPanel.choose_map"])
    assert {"TicketExplorer.trace_path", "BestSheet.enter_trains", "TicketsPanel.choose_map"} <= seen
