"""The controls for each kind of task. Whatever the board takes by a click, a button here takes too."""

from functools import singledispatch
from typing import Any

from nbapp.features.lessons.course.dead_deals import Dealing
from nbapp.features.lessons.course.fairness import PLAY, SIZES, BotBuilderTask, PairedTestTask
from nbapp.features.lessons.course.small_bot import CONTROLS
from nbapp.features.lessons.drawing import Links, Path, Towns
from nbapp.features.lessons.study import StepAttempt
from nbapp.features.lessons.tasks import MultipleChoice, Number, Task
from nbapp.widgets import button, select, tag
from nbapp.widgets.markup import action


@singledispatch
def controls(task: Task, attempt: StepAttempt) -> Any:
    """For a task on the board."""
    if attempt.over:
        return None
    draft = attempt.draft
    toggles = type(task) in (Links, Towns)
    options = (
        button(task.label(draft, option), "pick", option, aria_pressed=option in draft if toggles else None)
        for option in task.options(draft)
    )
    return [
        tag("p.bl-note", task.how),
        tag("details", tag("summary", "Pick from a list instead"), tag(".bl-row.ls-options", options)),
        tag(
            ".bl-row",
            toggles and button("Check", "check", cls="bl-button bl-primary"),
            (toggles or isinstance(task, Path)) and button("Start again", "clear"),
        ),
    ]


@controls.register
def _choice(task: MultipleChoice, attempt: StepAttempt) -> Any:
    fixed = attempt.over and not task.endless
    options = (
        button(option, "pick", option, aria_pressed=option in attempt.draft, disabled=fixed)
        for option in task.replies
        if option in attempt.draft or not fixed
    )
    return tag(".ls-choices", options, role="group", aria_label=task.ask)


@controls.register
def _number(task: Number, attempt: StepAttempt) -> Any:
    field = tag(
        "input.bl-input",
        type="text",
        inputmode="numeric",
        autocomplete="off",
        maxlength=20,
        value="".join(map(str, attempt.draft)),
        disabled=attempt.over,
        aria_label=f"Your answer, in {task.unit}",
        data_change=action("pick"),
    )
    go = button("Guess" if task.right is None else "Check", "check", cls="bl-button bl-primary")
    return tag(".bl-row.ls-number", field, tag("span", task.unit), not attempt.over and go)


@controls.register
def _dealing(task: Dealing, attempt: StepAttempt) -> Any:
    deals = (button(option, "pick", option) for option in task.options(attempt.draft))
    return tag(".bl-row", deals, button("Start again", "clear", cls="bl-quiet"))


@controls.register
def _workshop(task: BotBuilderTask, attempt: StepAttempt) -> Any:
    recipe = task.recipe(attempt.draft)
    lists = (
        tag(".ls-control", tag("span", question), select(question, options, recipe[name], "set", name))
        for name, (question, options) in CONTROLS.items()
    )
    return [lists, tag("p", button(PLAY, "pick", PLAY, cls="bl-button" + " bl-primary" * (not attempt.over)))]


@controls.register
def _trial(task: PairedTestTask, attempt: StepAttempt) -> Any:
    return tag(".bl-row", (button(f"Run {size} deals", "run", size) for size in SIZES))
