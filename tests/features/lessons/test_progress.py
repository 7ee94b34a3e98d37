import json
from pathlib import Path

import pytest

from nbapp.errors import InputError
from nbapp.features.lessons.course import find
from nbapp.features.lessons.course.fairness import HELPS, PLAY
from nbapp.features.lessons.course.small_bot import HOUSE_RULES, PairedResult
from nbapp.features.lessons.progress import KIND, LessonProgress
from nbapp.session.browser_session import BrowserSession

SAMPLE = Path(__file__).parents[2] / "samples" / "lessons-v1.json"


def at(number, step):
    progress = LessonProgress(BrowserSession(), find(number), any_order=True)
    progress.go(step - 1)
    return progress


def test_the_answer_comes_only_after_two_different_real_tries():
    progress = at(2, 1)
    for typed in ("3", "3", "eight", ""):
        progress.pick(typed)
        progress.show_answer()
    assert not progress.attempt.over
    progress.pick("4")
    progress.show_answer()
    assert (progress.attempt.state, progress.attempt.draft) == ("shown", ["8"])


@pytest.mark.parametrize(
    ("lesson", "name", "tries"),
    [(2, "dijkstra", ["Ash", "Larch"]), (4, "kruskal", ["Ash-Birch", "Fir-Juniper"])],
)
def test_help_with_an_algorithm_is_one_part_and_earns_no_tick(lesson, name, tries):
    step = 1 + [step.name for step in find(lesson).steps].index(name)
    progress = at(lesson, step)
    for item in tries:
        progress.pick(item)
    progress.show_answer()
    progress.show_answer()
    assert (len(progress.attempt.draft), progress.attempt.over) == (1, False)
    assert progress.attempt.reply.startswith(f"{progress.attempt.draft[0]} was next")
    progress = at(lesson, step)
    for item in progress.task.solution:
        progress.pick(item)
    assert progress.attempt.over
    assert not progress.attempt.unaided


def test_a_pupil_takes_the_steps_in_order_and_cannot_change_a_finished_one():
    progress = LessonProgress(BrowserSession(), find(2))
    with pytest.raises(InputError, match="Finish step 1 first"):
        progress.go(1)
    progress.pick("8")
    progress.pick("9")
    progress.clear()
    assert progress.attempt.draft == ["8"]
    assert [progress.can_go(index) for index in range(3)] == [True, True, False]


def test_a_path_goes_back_to_an_earlier_stop_and_starts_afresh_after_a_wrong_one():
    progress = at(2, 2)
    for town in ("Damson", "Hazel", "Cedar", "Birch", "Ash", "Elm"):
        progress.pick(town)
    assert progress.attempt.draft == ["Cedar", "Birch", "Ash", "Elm"]
    progress.pick(progress.task.scene.board.link("Cedar", "Gorse"))
    assert progress.attempt.draft == ["Cedar", "Gorse"]


def test_two_tabs_keep_each_others_steps_and_a_restart_clears_only_its_lesson():
    one, two, other = at(2, 1), at(2, 2), at(5, 3)
    one.pick("8")
    two.pick("Gorse")
    other.pick("20%")
    resumed = LessonProgress(BrowserSession(), find(2))
    assert (resumed.index, resumed.attempt.draft) == (1, ["Cedar", "Gorse"])
    resumed.clear_all()
    assert LessonProgress(BrowserSession(), find(2)).first_unfinished == 0
    assert at(5, 4).task.guess == 20


def test_changing_the_bot_or_the_rule_drops_the_results_that_rested_on_it():
    progress = at(6, 1)
    progress.pick(PLAY)
    assert "Change at least one choice" in progress.attempt.reply
    for item in (["keep", "all"], PLAY, PLAY, PLAY):
        progress.pick(item)
    progress.go(1)
    progress.pick(next(iter(HOUSE_RULES)))
    progress.go(4)
    progress.pick(PairedResult(10, 3, -1, 7))
    progress.pick(PairedResult(40, 3, 1, 5))
    progress.go(5)
    progress.pick(HELPS)
    assert progress.attempt.over
    assert at(6, 5).attempt.over
    at(6, 2).pick(list(HOUSE_RULES)[1])
    reading = at(6, 6)
    assert not reading.attempt.over
    assert "+3.0" not in reading.task.tell
    assert at(6, 8).task.chart is None
    assert at(6, 5).attempt.draft == []
    at(6, 2).pick(next(iter(HOUSE_RULES)))
    assert at(6, 6).attempt.over
    at(6, 1).pick(["more", "done"])
    assert [attempt.over for attempt in at(6, 1).attempts[4:6]] == [False, False]


def test_a_bot_that_becomes_the_rival_again_must_be_changed_before_going_on():
    progress = LessonProgress(BrowserSession(), find(6))
    for item in (["keep", "all"], PLAY, PLAY, PLAY):
        progress.pick(item)
    assert progress.can_go(1)
    progress.pick(["keep", "few"])
    assert not progress.can_go(1)


def test_whoever_skips_to_the_experiment_is_told_what_it_tests():
    status = at(6, 5).task.status([])
    assert "one that claims any route at once" in status
    assert next(iter(HOUSE_RULES)) in status


def test_a_result_is_not_kept_for_a_rule_that_another_tab_has_just_replaced():
    running = at(6, 5)
    at(6, 2).pick(list(HOUSE_RULES)[1])
    with pytest.raises(InputError, match="another tab"):
        running.pick(PairedResult(10, 3, -1, 7))
    assert at(6, 5).attempt.draft == []


def test_the_first_stored_format_still_opens():
    for name, value in json.loads(SAMPLE.read_text("utf-8")).items():
        BrowserSession().data.put(KIND, name, value)
    assert at(2, 2).task.status(at(2, 2).attempt.draft) == "Cedar, Birch, Fir, Elm: 7 spaces"
    assert "out of 10," in at(5, 4).task.status(at(5, 4).attempt.draft)
    assert at(6, 5).task.recipe["keep"] == "all"
    assert at(6, 6).task.right == HELPS


def test_a_newer_format_is_refused_and_left_alone():
    BrowserSession().data.put(KIND, "2 measure", {"version": 3})
    with pytest.raises(InputError, match="A newer Branchline"):
        at(2, 1)
    assert BrowserSession().data.get(KIND, "2 measure") == {"version": 3}
