import subprocess
import sys

import pytest

from nbapp import new_game, play_out
from nbapp.analysis.best import best_possible
from nbapp.analysis.coach.hints import in_words
from nbapp.bots.registry import choose, find_bot
from tests.analysis.small_maps import scattered
from tests.page import Dashboard


def opened(game, practice=()):
    page = Dashboard()
    page.browser.open(game, practice)
    page.press("Coach")
    return page, page.panel.view.play


def offered(page):
    return [question.get("aria-label") or question.text for _, question in page.elements("[data-act*=ask]")]


def shown(page):
    return page.text(".bl-questions [aria-pressed=true]")


def small_solo():
    return new_game("solo", seed=1, tickets="random", map=scattered(1, 9), trains=8)


@pytest.mark.parametrize(
    ("question", "reason"),
    [("Rank tickets", "the adviser"), ("Hint", "a hint"), ("Forecast", "the forecast")],
)
def test_help_spoils_a_personal_best_only_when_it_is_asked_for(question, reason):
    page, play = opened(small_solo())
    assert (play.session.practice, play.annotation.marks) == ((), ())
    assert "makes this game practice" in page.text()
    page.press(question)
    assert (play.session.practice, shown(page)) == ((reason,), question)
    assert "makes this game practice" not in page.text()
    assert shown(page.reload().press("Coach")) == question
    play.session.locked = "No help in this game."
    assert "Coach" not in page.text(".bl-tab-row")
    assert (offered(page), play.annotation.marks) == ([], ())


@pytest.mark.parametrize(("name", "practice"), [("classic", ()), ("bucket", ()), ("solo", ("an undo",))])
def test_opening_the_tab_adds_no_reason_for_practice_to_any_game(name, practice):
    page, play = opened(new_game(name, seed=1), practice)
    play.session.take_screen()
    assert play.session.practice == practice
    page.press("Hint")
    assert play.session.practice == (*practice, "a hint")
    page.act("follow")
    assert play.session.move_number == 1


def test_it_shows_what_fits_the_moment():
    page, play = opened(game := small_solo())
    session = play.session
    assert offered(page) == ["Rank tickets", "Hint", "Forecast"]
    page.press("Rank tickets").act("pick", 0).act("confirm")
    assert (offered(page), shown(page), session.practice) == (["Hint", "Forecast"], "", ("the adviser",))
    first = page.press("Hint").text(".bl-ranked[aria-pressed=true] strong")
    page.press("Play number 1").press("Forecast")
    session.go(0)
    assert shown(page) == "Rank tickets"
    session.go(1)
    assert shown(page) == "Forecast"
    assert f"Played here: {first}. That is number 1." in page.press("Hint").text()
    session.go_to_latest()
    assert "Played here" not in page.text()
    while not game.over:
        session.play(choose(game, find_bot("random", "rails")))
    assert (offered(page), shown(page)) == (["Review", "Best possible"], "Review")
    session.step(-1)
    assert (offered(page), shown(page)) == (["Hint", "Forecast", "Review", "Best possible"], "Hint")
    assert f"Played here: {in_words(game.moves[-1])}." in page.text()
    session.look("none")
    assert "their cards are not on show" in page.text(".bl-coach-head")
    assert not page.elements(".bl-ranked")


def test_the_static_site_explains_the_want_of_best_possible(monkeypatch):
    page, _ = opened(play_out(small_solo(), "random"))
    monkeypatch.setenv("BRANCHLINE_SITE", "1")
    assert "needs Branchline installed" in page.press("Best possible").text(".bl-coach-head")
    assert not page.elements(".bl-ranked")


@pytest.mark.slow
def test_only_the_answers_that_need_numpy_or_highs_import_them():
    script = """
import sys, nbapp
from tests.page import Page
sys.modules.update(numpy=None, highspy=None, pandas=None)
page = Page(nbapp.GameView(nbapp.new_game("solo", seed=1))).press("Coach").act("confirm")
assert page.press("Hint").elements(".bl-ranked") and page.press("Forecast").elements(".bl-answer tr")
page.widget.game = nbapp.play_out(nbapp.new_game("solo", "classroom", seed=1), "random")
assert "Review this game" in page.press("Coach").text()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_forecast_follows_a_game_in_which_the_person_blocks():
    page, play = opened(new_game("solo", scattered(2, 8, tickets=8), seed=1, segment="player", trains=8))
    page.press("Forecast")
    said = set()
    while moves := play.session.moves():
        said.add(page.text(".bl-answer strong"))
        play.session.play(moves[0])
    assert {"If you draw train cards.", "Black has drawn, and the choice is yours."} < said
    assert shown(page) == "Review"


@pytest.mark.slow
def test_best_possible_is_for_the_seat_chosen_and_leaves_the_replay_alone():
    game = play_out(new_game("classic", scattered(5, 8, tickets=14), seed=3, trains=9), "random")
    page, play = opened(game)
    page.press("Best possible").choose("Whose tickets", "Red").finish_jobs()
    assert play.annotation.position is None
    assert "imagined" not in page.text()
    assert f"the final score is {game.scores()[1]['total']}" in page.text()
    page.act("choose_row", "open")
    assert "imagined plan" in page.text()
    assert play.annotation.position.points[1] == best_possible(game, seat=1).loc["open"].routes
    assert play.annotation.position.held[0] == game.view(0).position.held[0]
    play.session.go(3)
    assert play.annotation.position is None
