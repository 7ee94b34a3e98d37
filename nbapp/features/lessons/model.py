"""Which lesson is open in a browser tab, and which of its pages."""

from __future__ import annotations

from collections.abc import Callable

from traitlets import Enum, HasTraits, Tuple

from nbapp.errors import InputError
from nbapp.features.lessons.catalogue import all_lessons, find_lesson
from nbapp.features.lessons.lesson import Lesson
from nbapp.features.lessons.progress import LessonProgress, read_attempts
from nbapp.session.actions import action
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store
from nbapp.session.traits import on_change
from nbapp.session.visitor_data import OWNER, VisitorData


class LessonsModel(HasTraits):
    """It outlives each lesson's progress, so a view watches this and need not notice a change of lesson."""

    progress: LessonProgress
    """Of the open lesson. It is to be used only `in_lesson`."""
    page = Enum(["menu", "editor", "step", "ending", "notes"], "menu")
    snapshot = Tuple()
    """Changes whenever `progress` does."""
    cards = Tuple()
    """Each lesson and how many of its steps are done, when the menu was last read."""

    def __init__(self, browser: BrowserSession, first: Lesson | None = None) -> None:
        """`first` is a lesson to open, which need not be in the catalogue."""
        super().__init__()
        self.browser, self.first = browser, first
        self.trying = False
        """Whether the open lesson is the teacher's draft."""
        self._stop: Callable[[], None] = lambda: None
        self.refresh()
        on_change(self, self._remember, "page", "snapshot")

    @property
    def in_lesson(self) -> bool:
        return self.page not in ("menu", "editor")

    @property
    def in_draft(self) -> bool:
        return self.page == "editor" or (self.in_lesson and self.trying)

    def _remember(self) -> None:
        kept = self.in_lesson and not self.trying
        self.browser.remember(lesson=[self.progress.lesson.key, self.progress.index] if kept else None)

    def resume(self) -> None:
        """Open the lesson that was given, or that the link names, or else where this tab was."""
        last, index = self.browser.recall("lesson", tuple[int | str, int]) or (None, -1)
        if wanted := (self.first and self.first.key) or self.browser.address.get("lesson") or last:
            with self.hold_trait_notifications():
                self.open_lesson(wanted)
                if self.progress.lesson.key == str(last) and self.progress.can_go(index):
                    self.progress.go(index)

    def _find(self, key: object) -> Lesson:
        return self.first if self.first and self.first.key == key else find_lesson(self.browser.data, key)

    def refresh(self) -> None:
        """Read what is stored, which another tab or the teacher may have changed."""
        with self.hold_trait_notifications():
            if self.in_lesson and not self.trying:
                self._follow_teacher()
            if self.page == "menu":
                lessons = {one.key: one for one in [*all_lessons(self.browser.data), self.first] if one}
                self.cards = tuple((lesson, self._count_done(lesson)) for lesson in lessons.values())
            elif self.in_lesson:
                self.progress.refresh()
                if self.page == "ending" and not all(attempt.over for attempt in self.progress.attempts):
                    self.open_step(self.progress.first_unfinished)

    def _follow_teacher(self) -> None:
        """Stay with the step on show, wherever it has been moved to."""
        old, page, notices = self.progress, self.page, self.browser.notices
        if old.lesson.number:
            return
        try:
            lesson = self._find(old.lesson.key)
        except InputError:
            self.page = "menu"
            notices.say(f"The lesson {old.lesson.mention} has been taken away.")
            return
        if lesson is not old.lesson:
            self._open(lesson)
            self.page, names = page, [step.name for step in lesson.steps]
            if old.step.name in names and self.progress.can_go(names.index(old.step.name)):
                self.progress.go(names.index(old.step.name))
            notices.say("This lesson has just been changed. Here it is as it stands.", good=True)

    def _count_done(self, lesson: Lesson) -> int:
        try:
            return sum(attempt.over for attempt in read_attempts(self.browser.data, lesson))
        except InputError:  # opening the lesson says why
            return 0

    def _take_snapshot(self) -> None:
        self.snapshot = (self.progress, *self.progress.trait_values().values())

    def _open(self, lesson: Lesson, scratch: VisitorData | None = None) -> None:
        self.progress = LessonProgress(self.browser, lesson, self.browser.is_teacher, scratch)
        self.trying = scratch is not None
        self._stop()
        self._stop = on_change(self.progress, self._take_snapshot)
        with self.hold_trait_notifications():
            self.page = "step"
            self._take_snapshot()

    def try_lesson(self, lesson: Lesson, index: int) -> None:
        """Take a draft as a pupil would, from a clean start. No answer is kept."""
        scratch = VisitorData(Store(":memory:"))
        scratch.visitor = OWNER
        with self.hold_trait_notifications():
            self._open(lesson, scratch)
            self.progress.go(index)

    @action
    def open_menu(self) -> None:
        with self.hold_trait_notifications():
            self.page = "menu"
            self.refresh()

    @action
    def back_to_editor(self) -> None:
        self.page = "editor"

    @action
    def open_lesson(self, key: object) -> None:
        self._open(self._find(key))

    @action
    def open_step(self, index: int) -> None:
        with self.hold_trait_notifications():
            self.progress.go(index)
            self.page = "step"

    @action
    def go_on(self, _after: int) -> None:
        """The step's number keeps a late click on one step's button from pressing the next one's."""
        if (index := self.progress.next_index) is None:
            self.page = "ending"
        else:
            self.open_step(index)

    @action
    def toggle_notes(self) -> None:
        self.page = "step" if self.page == "notes" else "notes"

    @action
    def clear_answers(self) -> None:
        with self.hold_trait_notifications():
            undo = self.progress.clear_all()
            self.page = "step"
        self.browser.notices.offer_undo(f"Your answers to {self.progress.lesson.mention} are cleared.", undo)
