import json
from pathlib import Path

import pytest

from nbapp.board.steiner import steiner_forest
from nbapp.features.lessons.catalogue import lesson_in_file
from nbapp.features.lessons.course import find, networks
from nbapp.features.lessons.marking import StepReport, lesson_keys, saved_work, step_reports
from nbapp.features.lessons.own.authoring import EXAMPLE
from nbapp.features.lessons.progress import LessonProgress
from nbapp.session.browser_session import BrowserSession

SAMPLE = Path(__file__).parents[2] / "samples" / "lessons-v2.json"


def work_on(lesson, *tries):
    """A list of picks for each step. None presses Check, and ... asks for the answer."""
    progress = LessonProgress(BrowserSession(), lesson, any_order=True)
    for index, picks in enumerate(tries):
        progress.go(index)
        for item in picks:
            progress.check() if item is None else progress.show_answer() if item is ... else progress.pick(
                item
            )
    return saved_work(progress.data)


def tried():
    slow = ["Birch", "Fir", "Elm"]
    return work_on(
        find(2),
        ["3", "x", "4 spaces", "3", "8"],
        [*slow, "Birch", "Ash", "Elm"],
        ["Hazel"],
        ["Ash"],
        ["1", "2", ...],
    )


def test_each_step_has_its_state_and_its_wrong_answers_in_words():
    assert (
        step_reports(find(2), tried())
        == step_reports(find(2), json.loads(SAMPLE.read_text("utf-8")))
        == [
            StepReport("done", ("3", "4")),
            StepReport("stuck", ("Cedar, Birch, Fir, Elm", "Cedar, Birch, Ash, Elm")),
            StepReport("started"),
            StepReport("started", ("Ash",)),
            StepReport("helped", ("1", "2")),
            *[StepReport("new")] * 2,
        ]
    )


@pytest.mark.parametrize("key", [2, 3, 4, "example"])
def test_honest_work_passes_a_second_check_and_forged_work_does_not(key):
    lesson = lesson_in_file(EXAMPLE) if key == "example" else find(key)
    tasks = [step.build({}) for step in lesson.steps]
    work = work_on(lesson, *([*(task.solution or task.options([])[:1]), None] for task in tasks))
    assert lesson_keys(work) == {lesson.key}
    assert {report.state for report in step_reports(lesson, work, recheck=True)} == {"done"}
    for forge in (
        lambda step: step | {"draft": step["draft"][:-1]},
        lambda step: step | {"draft": ["0"] * 3},
        lambda step: step | {"draft": [{"a": None}]},
        lambda step: step | {"wrong_answers": 5},
        lambda step: [1],
    ):
        forged = {name: forge(step) for name, step in work.items()}
        assert {report.state for report in step_reports(lesson, forged, recheck=True)} == {"wrong"}


def test_lesson_4s_networks_are_as_cheap_as_the_general_methods():
    board = networks.classroom()
    for tickets in (
        [("Ash", "Elm"), ("Hazel", "Larch")],
        networks.GREEDY_TICKETS,
        [("Ivy", "Cedar"), ("Ash", "Kapok")],
    ):
        assert networks.cheapest_network(board, tickets).trains == steiner_forest(board, tickets).trains
