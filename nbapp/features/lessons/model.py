"""Which lesson is open in a browser tab, and which of its pages."""

from __future__ import annotations

from collections.abc import Callable

from traitlets import Enum, HasTraits, Tuple

from nbapp.errors import InputError
from nbapp.features.lessons.course import LESSONS, find
from nbapp.features.lessons.lesson import Lesson
from nbapp.features.lessons.progress import LessonProgress, read_attempts
from nbapp.session.actions import action
from nbapp.session.browser_session import BrowserSession
from nbapp.session.traits import on_change


class LessonsModel(HasTraits):
    """It outlives each lesson's progress, so a view watches this and need not notice a change of lesson."""

    progress: LessonProgress
    """Of the open lesson. It is not to be used while the page is `menu`."""
    page = Enum(["menu", "step", "ending", "notes"], "menu")
    snapshot = Tuple()
    """Changes whenever `progress` does."""
    steps_done = Tuple()
    """For each lesson, when the menu was last read."""

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__()
        self.browser = browser
        self._stop: Callable[[], None] = lambda: None
        self.refresh()
        on_change(self, self._remember, "page", "snapshot")

    def _remember(self) -> None:
        place = None if self.page == "menu" else [self.progress.lesson.number, self.progress.index]
        self.browser.remember(lesson=place)

    def resume(self, number: object = None) -> None:
        """Open the lesson that is given, or that the link names, or else where this tab was."""
        last, index = self.browser.recall("lesson", tuple[int, int]) or (None, -1)
        if wanted := number or self.browser.address.get("lesson") or last:
            with self.hold_trait_notifications():
                self.open_lesson(wanted)
                if self.progress.lesson.number == last and self.progress.can_go(index):
                    self.progress.go(index)

    def refresh(self) -> None:
        """Read what is stored, which another tab may have changed."""
        if self.page == "menu":
            self.steps_done = tuple(map(self._count_done, LESSONS))
            return
        with self.hold_trait_notifications():
            self.progress.refresh()
            if self.page == "ending" and not all(attempt.over for attempt in self.progress.attempts):
                self.open_step(self.progress.first_unfinished)

    def _count_done(self, lesson: Lesson) -> int:
        try:
            return sum(attempt.over for attempt in read_attempts(self.browser.data, lesson))
        except InputError:  # opening the lesson says why
            return 0

    def _take_snapshot(self) -> None:
        self.snapshot = (self.progress, *self.progress.trait_values().values())

    @action
    def open_menu(self) -> None:
        with self.hold_trait_notifications():
            self.page = "menu"
            self.refresh()

    @action
    def open_lesson(self, number: object) -> None:
        self.progress = LessonProgress(self.browser, find(number), any_order=self.browser.is_teacher)
        self._stop()
        self._stop = on_change(self.progress, self._take_snapshot)
        with self.hold_trait_notifications():
            self.page = "step"
            self._take_snapshot()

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
        self.browser.notices.offer_undo(
            f"Your answers to lesson {self.progress.lesson.number} are cleared.", undo
        )
