import pytest

from nbapp import new_game, play_out
from nbapp.analysis.best import best_possible
from tests.analysis.small_maps import scattered
from tests.page import Dashboard


def opened(game, tab):
    page = Dashboard()
    page.browser.open(game)
    page.press(tab)
    return page, page.panel.view.play


@pytest.mark.parametrize("tab", ["Advice", "Forecast"])
def test_help_spoils_a_personal_best_only_when_it_is_asked_for(tab):
    page, play = opened(new_game("solo", seed=1, tickets="random", map=scattered(1, 9)), tab)
    assert (play.session.practice, play.annotation.marks) == ((), [])
    page.act("allow")
    assert play.session.practice
    assert "makes this game practice" not in page.text()
    play.session.locked = "No help in this game."
    assert tab not in page.text(".bl-tab-row")


def test_the_forecast_follows_a_game_in_which_the_person_blocks():
    page, play = opened(
        new_game("solo", scattered(2, 8, tickets=8), seed=1, segment="player", trains=8), "Forecast"
    )
    page.act("allow")
    said = set()
    while moves := play.session.moves():
        said.add(page.text(".bl-answer strong"))
        play.session.play(moves[0])
    assert {"If you draw train cards.", "Black has drawn, and the choice is yours."} < said
    assert play.tab == "Log"


@pytest.mark.slow
def test_best_possible_is_for_the_seat_chosen_and_leaves_the_replay_alone():
    game = play_out(new_game("classic", scattered(5, 8, tickets=14), seed=3, trains=9), "random")
    page, play = opened(game, "Best")
    page.choose("Whose tickets", "Red").finish_jobs()
    assert play.annotation.position is None
    assert "imagined" not in page.text()
    assert f"the final score is {game.scores()[1]['total']}" in page.text()
    page.act("choose_row", "open")
    assert "imagined plan" in page.text()
    assert play.annotation.position.points[1] == best_possible(game, seat=1).loc["open"].routes
    assert play.annotation.position.held[0] == game.view(0).position.held[0]
    play.session.go(3)
    assert play.annotation.position is None
