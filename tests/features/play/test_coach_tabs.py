import html

import pytest

from nbapp import new_game, play_out
from nbapp.analysis import odds
from nbapp.analysis.best import best_possible
from nbapp.features.play.panel import PlayPanel
from nbapp.features.tickets.odds import OddsSection
from nbapp.figures import marks
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store
from nbapp.widgets.board import BoardView
from tests.analysis.small_maps import drawn, scattered


def opened(game, tab):
    browser = BrowserSession(Store(":memory:"))
    play = PlayPanel(browser)
    browser.open(game)
    play.do_tab(tab)
    return play, list(play.side_tabs.values())[-1]


def finish(watch):
    watch.job.wait()
    watch.act("beat")


@pytest.mark.parametrize("tab", ["Advice", "Forecast"])
def test_help_spoils_a_personal_best_only_when_it_is_asked_for(tab):
    play, side_tab = opened(new_game("solo", seed=1, tickets="random", map=scattered(1, 9)), tab)
    assert (play.session.practice, side_tab.marks()) == ([], [])
    side_tab.act("allow")
    assert play.session.practice
    assert "allow" not in side_tab.text.html
    play.session.locked = "No help in this game."
    play.refresh()
    assert tab not in play.tab_row.html


def test_the_forecast_follows_a_game_in_which_the_person_blocks():
    board = scattered(2, 8, tickets=8)
    play, side_tab = opened(new_game("solo", board, seed=1, segment="player", trains=8), "Forecast")
    side_tab.act("allow")
    said = set()
    while moves := play.session.moves():
        said.add(side_tab.found.given)
        play.session.play(moves[0])
    assert {"If you draw train cards.", "Black has drawn, and the choice is yours."} < said
    assert play.tab == "Log"


def test_best_possible_is_for_the_seat_chosen_and_leaves_the_replay_alone():
    game = play_out(new_game("classic", scattered(5, 8, tickets=14), seed=3, trains=9), "random")
    play, side_tab = opened(game, "Best")
    side_tab.act("seat", 1)
    finish(side_tab.watch)
    assert side_tab.position() is None
    assert "imagined" not in side_tab.text.html
    assert f"the final score is {game.scores()[1]['total']}" in side_tab.text.html
    side_tab.act("row", "open")
    assert "imagined plan" in side_tab.text.html
    row = best_possible(game, seat=1).loc["open"]
    assert side_tab.position().points[1] == row.routes
    assert side_tab.position().held[0] == game.view(0).position.held[0]
    play.session.go(3)
    assert side_tab.position() is None


def test_the_odds_section_refuses_bad_trains_and_drops_an_answer_to_an_old_question():
    section = OddsSection(drawn("<i>-B 1, B-C 2", "<i>-C 5"))
    best = section.best
    assert "<i>" not in best.form.html
    best.act("trains", "")
    best.act("find")
    assert "whole number" in section.notice.html
    best.act("trains", "4")
    best.act("find")
    finish(best.watch)
    assert "3 from routes and 5 from 1 ticket" in html.unescape(best.verdict.html)
    best.act("tick", 0, False)
    assert not best.verdict.html


def test_a_lent_board_keeps_its_own_marks_until_there_is_a_plan_for_its_map():
    board, other, lent = drawn("A-B 1, B-C 2", "A-C 5"), drawn("X-Y 1"), BoardView()
    lent.show(board, marks.rings(board, "A"))
    rings, best = lent.marks, OddsSection(board, None, lent).best
    best.act("find")
    assert lent.marks == rings
    finish(best.watch)
    assert lent.marks != rings
    lent.show(other)
    best.refresh()
    assert lent.map == other


def test_a_larger_map_has_its_deals_counted_in_the_background():
    board = scattered(1, 51)
    sheet = OddsSection(board).odds
    assert not sheet.table.html
    finish(sheet.watch)
    assert str(odds.dead_chance(board, 2, 1)) in sheet.table.html
