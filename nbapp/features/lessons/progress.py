"""One pupil's way through a lesson. Each step is stored by itself, and read again before it is changed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from traitlets import HasTraits, Int, Tuple

from nbapp.board.map import Link
from nbapp.english import pair
from nbapp.errors import InputError
from nbapp.features.lessons.lesson import Earlier, Lesson, LessonStep
from nbapp.features.lessons.tasks import Draft, InvalidAnswer, Task, WrongAnswer
from nbapp.figures.lessons import Scene
from nbapp.session.actions import action
from nbapp.session.browser_session import BrowserSession
from nbapp.session.visitor_data import VisitorData

KIND, VERSION = "lesson", 2
"""Version 1 lacks only `wrong_answers`."""
TRIES_BEFORE_ANSWER, ANSWERS_KEPT = 2, 8


@dataclass(frozen=True)
class StepAttempt:
    """The fields' names are stored."""

    draft: Draft = field(default_factory=list)
    state: str = "open"
    """Then `done`, or `shown` if the pupil asked for the answer."""
    wrong: list[str] = field(default_factory=list)
    """The first few different tries, with their replies. Repeating one brings the answer no nearer."""
    reply: str = ""
    basis: str = ""
    """The task's basis when it was tried."""
    helped: bool = False
    """Whether the pupil was shown a part of the answer."""
    wrong_answers: list[str] = field(default_factory=list)
    """The first few different ones, in words, for the teacher."""

    @property
    def over(self) -> bool:
        return self.state != "open"

    @property
    def unaided(self) -> bool:
        return self.state == "done" and not self.helped


def stored_name(lesson: Lesson, step: LessonStep) -> str:
    return f"{lesson.key} {step.name}"


def finished_drafts(lesson: Lesson, attempts: Sequence[StepAttempt]) -> Earlier:
    return {step.name: one.draft for step, one in zip(lesson.steps, attempts, strict=False) if one.over}


def next_attempt(lesson: Lesson, earlier: Sequence[StepAttempt], stored: Any) -> StepAttempt:
    """From what is stored for the step after these. One that rests on choices since changed is not yet made."""
    fields = dict(stored or {"version": VERSION})
    if fields.pop("version") not in (1, VERSION):
        raise InputError(f"A newer Branchline saved your work on {lesson.mention}. Upgrade to go on.")
    attempt, step = StepAttempt(**fields), lesson.steps[len(earlier)]
    stale = attempt.basis and attempt.basis != step.build(finished_drafts(lesson, earlier)).basis
    return StepAttempt() if stale else attempt


def read_attempts(data: VisitorData, lesson: Lesson) -> tuple[StepAttempt, ...]:
    found: list[StepAttempt] = []
    for step in lesson.steps:
        found.append(next_attempt(lesson, found, data.get(KIND, stored_name(lesson, step))))
    return tuple(found)


class LessonProgress(HasTraits):
    attempts = Tuple()
    index = Int()
    """Of the step on show."""
    lit = Tuple()
    """The links that the latest reply points at."""

    def __init__(
        self,
        browser: BrowserSession,
        lesson: Lesson,
        any_order: bool = False,
        data: VisitorData | None = None,
    ) -> None:
        """Later steps give away earlier answers, so a pupil takes them in order. `data` replaces the visitor's."""
        self.data, self.notices = data or browser.data, browser.notices
        super().__init__(attempts=read_attempts(self.data, lesson))
        self.lesson, self.any_order = lesson, any_order
        self.index = min(self.first_unfinished, len(lesson.steps) - 1)
        self._built: tuple[object, Task] | None = None

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def attempt(self) -> StepAttempt:
        attempt: StepAttempt = self.attempts[self.index]
        return attempt

    @property
    def task(self) -> Task:
        """It is built again when the step, or an answer before it, changes."""
        earlier = finished_drafts(self.lesson, self.attempts[: self.index])
        if self._built is None or self._built[0] != (self.index, earlier):
            self._built = (self.index, earlier), self.step.build(earlier)
        return self._built[1]

    @property
    def scene(self) -> Scene | None:
        if self.attempt.over and self.task.solved:
            return self.task.solved
        scene = self.task.picture(self.attempt.draft)
        return scene._replace(lit=self.lit) if scene and self.lit else scene

    @property
    def first_unfinished(self) -> int:
        """One past the last step when all are finished."""
        return next((i for i, attempt in enumerate(self.attempts) if not attempt.over), len(self.attempts))

    @property
    def next_index(self) -> int | None:
        """The step after this one; after the last, any that was skipped."""
        return next(filter(self.can_go, (self.index + 1, self.first_unfinished)), None)

    def can_go(self, index: int) -> bool:
        return 0 <= index < len(self.attempts) and (self.any_order or index <= self.first_unfinished)

    def go(self, index: int) -> None:
        if not self.can_go(index):
            raise InputError(f"Finish step {self.first_unfinished + 1} first.")
        with self.hold_trait_notifications():
            self.index, self.lit = index, ()

    def refresh(self) -> None:
        """Read what is stored, which another tab may have changed."""
        attempts = read_attempts(self.data, self.lesson)
        with self.hold_trait_notifications():
            self.attempts = attempts
            if not self.can_go(self.index):
                self.go(self.first_unfinished)

    def _require_unchanged(self) -> None:
        shown = self.index, self.attempt, self.task.basis
        self.refresh()
        if (self.index, self.attempt, self.task.basis) != shown:
            raise InputError("This step had changed in another tab. Here it is as it stands.")

    def _save(self, attempt: StepAttempt, lit: Collection[int] = ()) -> None:
        stored = {"version": VERSION, **asdict(attempt), "basis": self.task.basis}
        self.data.put(KIND, stored_name(self.lesson, self.step), stored)
        with self.hold_trait_notifications():
            self.lit = tuple(lit)
            self.refresh()

    @action
    def pick(self, item: Any) -> None:
        self._require_unchanged()
        self._try(self.attempt, lambda draft: self.task.pick(draft, item), part=item)

    @action
    def set_control(self, name: str, value: str) -> None:
        self.pick([name, value])

    @action
    def check(self) -> None:
        self._require_unchanged()
        self._try(self.attempt, list, judge=True)

    def _try(
        self, attempt: StepAttempt, change: Callable[[Draft], Draft], judge: bool = False, part: Any = None
    ) -> None:
        """Change the draft, and judge it if asked to or if it is complete. `part` is what the change adds."""
        task, lit = self.task, list[int]()
        if attempt.over and not task.repeatable:
            return
        try:
            attempt = replace(attempt, draft=change(attempt.draft), reply="")
            part = None
            if judge or task.complete(attempt.draft):
                task.judge(attempt.draft)
                attempt = replace(attempt, state="done")
            elif not task.stays_done(attempt.draft):
                attempt = replace(attempt, state="open")
        except WrongAnswer as wrong:
            attempt = replace(attempt, reply=str(wrong))
            if not isinstance(wrong, InvalidAnswer):
                refused = pair(part.cities) if isinstance(part, Link) else part
                words = task.in_words(attempt.draft) if refused is None else str(refused)
                attempt = replace(
                    attempt,
                    wrong=list(dict.fromkeys([*attempt.wrong, f"{words}: {wrong}"]))[:TRIES_BEFORE_ANSWER],
                    wrong_answers=list(dict.fromkeys([*attempt.wrong_answers, words]))[:ANSWERS_KEPT],
                )
            lit += wrong.lit
        self._save(attempt, lit)

    @property
    def can_show(self) -> bool:
        attempt = self.attempt
        return bool(self.task.solution) and not attempt.over and len(attempt.wrong) >= TRIES_BEFORE_ANSWER

    @action
    def show_answer(self) -> None:
        self._require_unchanged()
        if self.can_show and self.task.stepwise:
            self._show_next_part()
        elif self.can_show:
            self._save(replace(self.attempt, draft=self.task.solution, state="shown", reply=""))

    def _show_next_part(self) -> None:
        """It follows on from the pupil's own parts, which may break ties otherwise than the solution does."""
        task, attempt = self.task, replace(self.attempt, helped=True, wrong=[])
        for option in task.options(attempt.draft):
            with suppress(WrongAnswer):
                draft = task.pick(attempt.draft, option)
                break
        if task.complete(draft):
            self._save(replace(attempt, draft=draft, state="done", reply=""))
        else:
            self._save(replace(attempt, draft=draft, reply=f"{option} was next. Now go on from there."))

    @action
    def clear(self) -> None:
        """Empty the draft. The tries so far still count."""
        self._require_unchanged()
        if self.attempt.draft and (self.task.repeatable or not self.attempt.over):
            undo = self._undo_for([self.step])
            self._save(replace(self.attempt, draft=[], reply=""))
            if self.task.repeatable:  # a game or a simulation, as against a few clicks
                self.notices.offer_undo("This step has started again.", undo)

    def clear_all(self) -> Callable[[], None]:
        """It returns the function that undoes this."""
        undo = self._undo_for(self.lesson.steps)
        for step in self.lesson.steps:
            self.data.put(KIND, stored_name(self.lesson, step), None)
        with self.hold_trait_notifications():
            self.go(0)
            self.refresh()
        return undo

    def _undo_for(self, steps: Sequence[LessonStep]) -> Callable[[], None]:
        keys = [stored_name(self.lesson, step) for step in steps]
        kept, index = {key: value for key in keys if (value := self.data.get(KIND, key))}, self.index

        def undo() -> None:
            for key, value in kept.items():
                self.data.put(KIND, key, value)
            with self.hold_trait_notifications():
                self.index = index
                self.refresh()

        return undo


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
    except WrongAnswer as wrong:
        return Reply(False, str(wrong))
    return Reply(True, ("Right. " * bool(task.solution) + task.why).strip())
