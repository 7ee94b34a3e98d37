"""Lesson 1: its guided games, and the work that pupils did in it before it had them."""

import json
from pathlib import Path

import pytest

import nbapp
from nbapp.features.lessons.course import find
from nbapp.features.lessons.progress import KIND
from nbapp.features.play.learn.progress import GuideProgress
from nbapp.games import record
from nbapp.session.browser_session import BrowserSession
from tests.features.play.learn.following import allowed, follow
from tests.page import Dashboard

SAMPLES = Path(__file__).parents[2] / "samples"


def stored(sample):
    items = json.loads((SAMPLES / sample).read_text("utf-8"))
    for name, value in items.items():
        BrowserSession().data.put(KIND, name, value)
    return items


def at(step):
    return Dashboard("lessons", lesson="1").act("open_step", step - 1)


@pytest.mark.slow
def test_a_pupil_plays_the_four_games_and_answers_a_question_after_each():
    page = at(1)
    for answer in (
        "Red Elm and blue Gorse",
        None,
        "Gorse–Hazel",
        "Steal a country, by paying two of its items.",
    ):
        follow(page).press("Next")
        (page.press(answer) if answer else page.fill("Your answer, in points", 14)).act(
            "go_on", page.panel.model.progress.index
        )
    assert "You have finished lesson 1." in page.text()
    assert GuideProgress(page.browser).finished == {"classic", "rdt", "solo", "bucket"}
    assert page.browser.data.games() == []
    solo, draft = find(1).steps[3].build({}), page.browser.data.get(KIND, "1 play_solo")["draft"]
    assert (solo.complete(draft), solo.complete([draft[0][:-1]]), solo.complete([[1, {}]])) == (
        True,
        False,
        False,
    )


def test_a_game_finished_in_learn_to_play_need_not_be_played_again():
    page, elsewhere = at(4), GuideProgress(BrowserSession(), "solo")
    assert not page.elements(".ls-over")
    while elsewhere.guided.stage:
        elsewhere.enter(allowed(elsewhere.guided)[0])
    elsewhere.start_again()
    assert len(page.heartbeat().elements(".ls-over")) == 1
    assert "Is the way shut?" in page.press("Skip").text()


def test_whoever_knows_the_base_game_may_skip_to_the_question():
    page = at(1).press("Skip").reload()
    assert "Which pair makes a valid ticket?" in page.text()
    assert not page.elements(".ls-over, .ls-wrong, .lg-guide")


def test_a_lesson_finished_in_the_first_release_is_still_finished_with_its_games():
    items = stored("lesson-1-finished-v1.json")
    assert "7 of 7 steps" in Dashboard("lessons").text(".ls-card:first-child")
    page = at(1)
    assert page.elements(".ls-right")
    for step in (2, 4, 6):
        assert "You have finished this step." in page.act("open_step", step - 1).text(".lg-guide")
    assert {name: page.browser.data.get(KIND, name) for name in items} == items


def test_a_game_begun_in_the_first_release_is_played_on_or_exchanged_for_the_guided_one():
    stored("lessons-v1.json")
    page = at(4)
    assert page.text(".lg-ask") == "To finish this step, claim a route."
    assert "Damson–Ivy" in page.text(".bl-standing")
    assert page.press("Play the guided game instead").text(".lg-place") == "1 of 9"
    page.press("Undo").click_track(nbapp.load_map("classroom").track(("Elm", "Fir"))).act("confirm")
    assert page.reload().text(".lg-ask") == "You have finished this step."


def test_every_answer_that_was_right_in_the_first_release_still_is():
    lesson, items = nbapp.lesson(1), json.loads((SAMPLES / "lesson-1-finished-v1.json").read_text("utf-8"))
    for step, item in enumerate(items.values(), 1):
        (answer,) = item["draft"]
        assert lesson.check(step, answer if step % 2 else record.loads(answer, "A game")).right
        assert not lesson.check(step, "Ash").right
    assert not lesson.check(4, nbapp.new_game("solo")).right
