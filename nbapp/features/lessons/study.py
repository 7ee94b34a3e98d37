"""One pupil's way through a lesson. Each step is stored by itself, so two tabs cannot undo each other."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from nbapp.errors import InputError
from nbapp.features.lessons.lesson import Lesson, LessonStep
from nbapp.features.lessons.tasks import Draft, Slip, Task, Wrong
from nbapp.figures.lessons import Scene
from nbapp.session.browser_session import BrowserSession

KIND, VERSION = "lesson", 1
TRIES_BEFORE_ANSWER = 2


@dataclass
class StepAttempt:
    draft: Draft = field(default_factory=list)
    state: str = "open"
    """Then `done`, or `shown` if the pupil asked for the answer."""
    wrong: list[str] = field(default_factory=list)
    """The first few different replies. Repeating one try brings the answer no nearer."""
    reply: str = ""
    basis: str = ""
    helped: bool = False
    """Whether the pupil was shown a part of the answer."""

    @property
    def over(self) -> bool:
        return self.state != "open"

    @property
    def unaided(self) -> bool:
        return self.state == "done" and not self.helped


def _key(lesson: Lesson, step: LessonStep) -> str:
    return f"{lesson.number} {step.name}"


def attempts(browser: BrowserSession, lesson: Lesson) -> list[StepAttempt]:
    found = []
    for step in lesson.steps:
        stored = dict(browser.get(KIND, _key(lesson, step)) or {"version": VERSION})
        if stored.pop("version") != VERSION:
            raise InputError(
                f"A newer Branchline saved your work on lesson {lesson.number}. Upgrade to go on."
            )
        found.append(StepAttempt(**stored))
    return found


class Study:
    def __init__(self, browser: BrowserSession, lesson: Lesson, any_order: bool = False) -> None:
        """Later steps give away earlier answers, so a pupil takes them in order."""
        self.browser, self.lesson, self.any_order = browser, lesson, any_order
        self.attempts = attempts(browser, lesson)
        self.go(min(self.frontier, len(lesson.steps) - 1))

    @property
    def frontier(self) -> int:
        """The first step that is not over; one past the last when all are."""
        return next((i for i, attempt in enumerate(self.attempts) if not attempt.over), len(self.attempts))

    def can_go(self, index: int) -> bool:
        return 0 <= index < len(self.attempts) and (self.any_order or index <= self.frontier)

    def go(self, index: int) -> None:
        if not self.can_go(index):
            raise InputError(f"Finish step {self.frontier + 1} first.")
        steps = zip(self.lesson.steps, self.attempts, strict=True)
        self.index, self.step = index, self.lesson.steps[index]
        self.task = self.step.build({step.name: attempt.draft for step, attempt in steps if attempt.over})
        self.attempt = self.attempts[index]
        if self.attempt.basis != self.task.basis:
            self.attempt = self.attempts[index] = StepAttempt(basis=self.task.basis)
            self._save()
        self._lit: Collection[int] = ()

    def pick(self, item: Any) -> None:
        def add() -> None:
            self.attempt.draft = self.task.pick(self.attempt.draft, item)
            if self.task.complete(self.attempt.draft):
                self._judge()

        self._try(add)

    def check(self) -> None:
        self._try(self._judge)

    def _judge(self) -> None:
        self.task.judge(self.attempt.draft)
        self.attempt.state = "done"

    def _try(self, change: Callable[[], None]) -> None:
        attempt = self.attempt
        if attempt.over and not self.task.endless:
            return
        attempt.reply, self._lit = "", ()
        try:
            change()
        except Wrong as wrong:
            attempt.reply, self._lit = str(wrong), wrong.lit
            if not isinstance(wrong, Slip):
                attempt.wrong = list(dict.fromkeys([*attempt.wrong, attempt.reply]))[:TRIES_BEFORE_ANSWER]
        self._save()

    @property
    def can_show(self) -> bool:
        attempt = self.attempt
        return bool(self.task.solution) and not attempt.over and len(attempt.wrong) >= TRIES_BEFORE_ANSWER

    def show_answer(self) -> None:
        if not self.can_show:
            return
        if self.task.stepwise:
            self._show_next_part()
        else:
            self.attempt.draft, self.attempt.state, self.attempt.reply = self.task.solution, "shown", ""
            self._lit = ()
        self._save()

    def _show_next_part(self) -> None:
        """It follows on from the pupil's own parts, which may break ties otherwise than the solution does."""
        attempt = self.attempt
        for option in self.task.options(attempt.draft):
            with suppress(Wrong):
                self.task.pick(attempt.draft, option)
                break
        attempt.helped, attempt.wrong = True, []
        self.pick(option)
        attempt.reply = "" if attempt.over else f"{option} was next. Now go on from there."

    def clear(self) -> None:
        """Rub out the draft. The tries so far still count."""
        if not self.attempt.over or self.task.endless:
            self.attempt.draft, self.attempt.reply, self._lit = [], "", ()
            self._save()

    def restart(self) -> None:
        for step in self.lesson.steps:
            self.browser.put(KIND, _key(self.lesson, step), None)
        self.attempts = attempts(self.browser, self.lesson)
        self.go(0)

    def _save(self) -> None:
        self.browser.put(KIND, _key(self.lesson, self.step), {"version": VERSION, **asdict(self.attempt)})

    @property
    def scene(self) -> Scene | None:
        if self.attempt.over and self.task.solved:
            return self.task.solved
        scene = self.task.picture(self.attempt.draft)
        return scene._replace(lit=self._lit) if scene and self._lit else scene


class Reply(NamedTuple):
    right: bool
    text: str

    def __repr__(self) -> str:
        return self.text


def reply_to(task: Task, answer: Any) -> Reply:
    """Judge a whole answer at once, as a notebook gives it."""
    draft: Draft = []
    try:
        for item in answer if isinstance(answer, list | tuple | set) else [answer]:
            draft = task.pick(draft, item)
        task.judge(draft)
    except Wrong as wrong:
        return Reply(False, str(wrong))
    return Reply(True, "Right. " * bool(task.solution) + task.why)
