"""A pupil's work as the teacher sees it: from the store, or from a file that was handed in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Literal, NamedTuple

from nbapp.features.lessons.lesson import Lesson
from nbapp.features.lessons.progress import (
    KIND,
    TRIES_BEFORE_ANSWER,
    StepAttempt,
    finished_drafts,
    next_attempt,
    stored_name,
)
from nbapp.features.lessons.tasks import Draft, Task
from nbapp.formats.serialize import decode
from nbapp.session.store import Store
from nbapp.session.visitor_data import VisitorData

Work = Mapping[str, Any]
"""All that a visitor has stored for lessons, as JSON data."""
LONGEST_DRAFT = 2000


class StepReport(NamedTuple):
    state: Literal["new", "started", "stuck", "helped", "done", "wrong"]
    """`wrong` is a step that claims to be finished and is not, or whose data is damaged."""
    wrong: tuple[str, ...] = ()
    """The different wrong answers that were tried, in words."""
    answer: str = ""
    """The final one, in words. Only when the work is checked again."""


def stored_work(store: Store, visitor: str) -> dict[str, Any]:
    return store.items(visitor, KIND)


def saved_work(data: VisitorData) -> dict[str, Any]:
    """One's own, with anything that could not be written yet."""
    return {name: data.get(KIND, name) for name in data.names(KIND)}


def lesson_keys(work: Work) -> set[str]:
    return {name.partition(" ")[0] for name in work}


def of_another_version(lesson: Lesson, work: Work) -> bool:
    """Whether the work answers steps that the lesson no longer has, and lacks some that it has."""
    answered = {name for name in work if name.partition(" ")[0] == lesson.key}
    steps = {stored_name(lesson, step) for step in lesson.steps}
    return bool(answered - steps and steps - answered)


def step_reports(lesson: Lesson, work: Work, recheck: bool = False) -> list[StepReport]:
    """One for each step as the lesson now stands. With `recheck`, no claim to have finished is believed."""
    attempts, reports = list[StepAttempt](), list[StepReport]()
    for step in lesson.steps:
        try:
            attempt = next_attempt(lesson, attempts, work.get(stored_name(lesson, step)))
            answer = ""
            if recheck:
                decode(StepAttempt, asdict(attempt), step.name)
                if attempt.over:
                    answer = _judged(step.build(finished_drafts(lesson, attempts)), attempt.draft)
            reports.append(_report(attempt)._replace(answer=answer))
        except Exception:  # a file can hold anything, and tasks expect only drafts that they made
            attempt = StepAttempt()
            reports.append(StepReport("wrong"))
        attempts.append(attempt)
    return reports


def _judged(task: Task, draft: Draft) -> str:
    """It raises unless the draft is right. Some tasks judge each part as it comes, so it is given again."""
    if len(draft) > LONGEST_DRAFT:
        raise ValueError("No task makes such a draft.")
    if not task.repeatable:
        parts, draft = draft, []
        for part in parts:
            draft = task.pick(draft, part)
    task.judge(draft)
    return task.in_words(draft)


def _report(attempt: StepAttempt) -> StepReport:
    wrong = tuple(attempt.wrong_answers)
    if attempt.over:
        return StepReport("done" if attempt.unaided else "helped", wrong)
    if len(attempt.wrong) >= TRIES_BEFORE_ANSWER:
        return StepReport("stuck", wrong)
    return StepReport("new" if attempt == StepAttempt() else "started", wrong)
