"""The controls for each kind of task. Whatever the board takes by a click, a button here takes too."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any

from nbapp.features.lessons.board_tasks import LinksTask, PathTask, TownsTask
from nbapp.features.lessons.course.dead_deals import DealingTask
from nbapp.features.lessons.course.fairness import PLAY, SIZES, BotBuilderTask, PairedTestTask
from nbapp.features.lessons.course.small_bot import CONTROLS
from nbapp.features.lessons.own.move_task import MoveTask
from nbapp.features.lessons.progress import LessonProgress
from nbapp.features.lessons.tasks import MultipleChoice, NumberTask, Task
from nbapp.widgets import button, select, tag, text_field

RunDeals = Callable[[int], object]
"""Starts an experiment of so many deals."""


@singledispatch
def controls(task: Task, progress: LessonProgress, run: RunDeals) -> Any:
    """For a task on the board, or on a game's table."""
    if progress.attempt.over:
        return None
    draft = progress.attempt.draft
    toggles = type(task) in (LinksTask, TownsTask)
    options = (
        button(
            task.label(draft, option),
            progress.pick,
            option,
            aria_pressed=option in draft if toggles else None,
        )
        for option in task.options(draft)
    )
    return [
        tag("p.bl-note", task.how, isinstance(task, MoveTask) and task.caution),
        tag("details", tag("summary", "Pick from a list instead"), tag(".bl-row.ls-options", options)),
        tag(
            ".bl-row",
            toggles and button("Check", progress.check, cls="bl-button bl-primary"),
            (toggles or isinstance(task, PathTask)) and button("Start again", progress.clear),
        ),
    ]


@controls.register
def _choice(task: MultipleChoice, progress: LessonProgress, run: RunDeals) -> Any:
    fixed = progress.attempt.over and not task.repeatable
    options = (
        button(option, progress.pick, option, aria_pressed=option in progress.attempt.draft, disabled=fixed)
        for option in task.replies
        if option in progress.attempt.draft or not fixed
    )
    return tag(".ls-choices", options, role="group", aria_label=task.ask)


@controls.register
def _number(task: NumberTask, progress: LessonProgress, run: RunDeals) -> Any:
    field = text_field(
        "Your answer" + f", in {task.unit}" * bool(task.unit),
        "".join(map(str, progress.attempt.draft)),
        progress.pick,
        inputmode=task.keyboard,
        autocomplete="off",
        maxlength=20,
        disabled=progress.attempt.over,
    )
    go = button("Check" if task.solution else "Guess", progress.check, cls="bl-button bl-primary")
    return tag(".bl-row.ls-number", field, tag("span", task.unit), not progress.attempt.over and go)


@controls.register
def _dealing(task: DealingTask, progress: LessonProgress, run: RunDeals) -> Any:
    deals = (
        button(option, progress.pick, option, data_repeat=True)
        for option in task.options(progress.attempt.draft)
    )
    return tag(".bl-row", deals, button("Start again", progress.clear, cls="bl-quiet"))


@controls.register
def _bot_builder(task: BotBuilderTask, progress: LessonProgress, run: RunDeals) -> Any:
    recipe = task.recipe(progress.attempt.draft)
    lists = (
        tag(
            ".ls-control",
            tag("span", question),
            select(question, options, recipe[name], progress.set_control, name),
        )
        for name, (question, options) in CONTROLS.items()
    )
    return [
        lists,
        tag(
            "p",
            button(
                PLAY,
                progress.pick,
                PLAY,
                data_repeat=True,
                cls="bl-button" + " bl-primary" * (not progress.attempt.over),
            ),
        ),
    ]


@controls.register
def _paired_test(task: PairedTestTask, progress: LessonProgress, run: RunDeals) -> Any:
    return tag(".bl-row", (button(f"Run {size} deals", run, size) for size in SIZES))
