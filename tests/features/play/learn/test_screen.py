import json
from pathlib import Path

import pytest

from nbapp.features.play.learn.guided_game import GuidedGame
from nbapp.features.play.learn.progress import KIND, GuideProgress
from nbapp.features.play.learn.screen import LearnScreen
from nbapp.features.play.learn.scripts.rails import valley
from nbapp.session.browser_session import BrowserSession
from tests.features.play.learn.following import follow
from tests.forging import actions_of, wander
from tests.page import Dashboard


def learning(game=None):
    page = Dashboard().press("Learn to play")
    return page.act("open_game", game) if game else page


def place(page):
    return page.text(".lg-bar [aria-current=true]"), page.text(".lg-place")


@pytest.mark.slow
def test_another_move_gets_a_reason_and_changes_nothing():
    page = learning().act("draw_card")
    assert (page.notice, place(page)) == ("Read the guide, then press Next.", ("Base game", "1 of 13"))
    follow(page, 3).click_track(valley().track(("Cove", "Dale")))
    assert page.notice == "Cove–Dale takes 3 orange cards; you have 2 orange."
    for stray in (lambda: page.act("draw_card"), lambda: page.click_track(valley().track(("Cove", "Glen")))):
        assert (
            stray().text(".lg-reply").startswith("A real game would allow that. Here, start with Arden–Brook")
        )
        assert (page.notice, place(page)[1]) == ("", "4 of 13")
        assert not page.click_track(valley().track(("Arden", "Brook"))).elements(".lg-reply")
    assert follow(page, 1).text(".lg-news") == "Red claimed Eden–Ford with 3 black, for 4 points."


def test_an_action_of_bucket_list_is_answered_when_it_is_picked():
    page = follow(learning("bucket"), 1).act("pick_country", "Finland")
    assert page.text(".lg-reply").startswith("A real game would allow that. Here, travel")
    assert page.act("pick_action", "travel").text(".lg-ask") == "Press Travel, then Confirm."


def test_the_guide_says_nothing_of_a_position_that_is_not_on_show():
    page = follow(learning("solo"), 4)
    words = page.text(".lg-words")
    assert page.press("Previous move").text(".lg-words").startswith("This is an earlier move.")
    assert page.act("draw_card").press("Back to the game").text(".lg-words") == words
    assert "Black drew" not in page.press("Back one step").text()
    assert follow(page, 1).text(".lg-words") == words


def test_a_reload_and_a_second_tab_keep_the_place():
    first = follow(learning("rdt"), 1)
    second = first.reload()
    assert place(second) == ("Random tickets", "2 of 10")
    follow(first, 2)
    assert "another tab" in second.press("Next").notice
    assert place(follow(second, 1)) == place(first.heartbeat()) == ("Random tickets", "5 of 10")


@pytest.mark.slow
def test_the_end_offers_the_next_game_or_a_real_one_and_is_no_saved_game():
    page = follow(learning("bucket"))
    assert page.text(".lg-ask") == "You won, 4 to 1."
    assert (page.browser.data.games(), page.browser.data.names("best")) == ([], [])
    assert place(page.press("Start again"))[1] == "1 of 8"
    assert page.elements('[aria-label="Bucket List, done"]')
    assert place(page.press("Undo").press("Next: Base game")) == ("Base game", "1 of 13")
    game = page.press("Bucket List, done").press("Play a real game").browser.session.game
    assert (game.name, game.start_position, [bool(seat.bot) for seat in game.seats]) == (
        "bucket",
        {},
        [False, True],
    )
    assert not page.elements(".lg-guide")


def test_it_opens_at_the_first_unfinished_game():
    page = learning("solo")
    page.browser.data.put(KIND, "classic", {"version": 1, "entries": [], "finished": [None]})
    assert place(page.press("Leave the guide").press("Learn to play")) == ("Random tickets", "1 of 10")


def test_the_first_stored_format_still_opens():
    browser = BrowserSession()
    for name, item in json.loads(
        (Path(__file__).parents[3] / "samples/guided-v1.json").read_text("utf-8")
    ).items():
        browser.data.put(KIND, name, item)
        progress = GuideProgress(browser, name)
        assert (progress.guided.index, name in progress.finished) == (3, True)
        assert GuidedGame(progress.guided.script, item["finished"]).game.over


def test_a_stored_place_opens_as_far_as_it_fits_and_a_newer_one_is_left_alone():
    page = learning()
    page.browser.data.put(
        KIND, "solo", {"version": 1, "entries": [None, {"kind": "draw"}, None], "finished": []}
    )
    assert place(follow(page.press("Solo"), 1)) == ("Solo", "3 of 9")
    page.browser.data.put(KIND, "rdt", {"version": 2})
    assert "A newer Branchline" in page.press("Random tickets").notice
    assert page.browser.data.get(KIND, "rdt") == {"version": 2}


@pytest.mark.slow
def test_every_action_checks_what_it_is_sent():
    leaving = {"LearnScreen.leave", "LearnScreen.play_for_real"}
    seen = wander(follow(learning("bucket")), 1, 1, leaving) | wander(learning(), 12, 1, leaving)
    assert seen >= actions_of(LearnScreen, GuideProgress)
