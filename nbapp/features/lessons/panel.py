"""The Lessons panel: which lesson and step are open."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from nbapp.errors import InputError
from nbapp.features.lessons import pages
from nbapp.features.lessons.course import LESSONS, find
from nbapp.features.lessons.guide import Guided
from nbapp.features.lessons.question_view import QuestionView
from nbapp.features.lessons.study import Study, attempts
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import HtmlView, Panel, box, shows_errors
from nbapp.widgets.assets import source
from nbapp.widgets.panel import set_hidden

if TYPE_CHECKING:
    from nbapp.features.lessons.guided import GuidedTable


class LessonsPanel(Panel):
    css = source(__file__, "lessons.css")

    def __init__(self, browser: BrowserSession, number: int | None = None) -> None:
        super().__init__("ls-panel")
        self.browser, self._first = browser, number
        self._study: Study | None = None
        self.page = "menu"
        """Or `step`, `ending` or `notes`."""
        self.bar, self.words = HtmlView(self, "ls-bar"), HtmlView(self, "bl-stack bl-scroll ls-words")
        self.desk, self.body = QuestionView(self), box("ls-body")
        self.body.children = (self.words, self.desk)
        self.hold([self.bar, self.body])
        browser.arrived.listen(self._arrived)
        if browser.visitor or browser.is_teacher:
            self._arrived()

    @shows_errors
    def _arrived(self) -> None:
        """Go back to where this tab was, or to the lesson that its link names."""
        number, step = self.browser.memory.get(
            "lesson", (self._first or self.browser.address.get("lesson"), None)
        )
        try:
            if number:
                self.do_open(number, step)
        finally:
            if self._study is None:
                self.do_menu()

    @property
    def study(self) -> Study:
        if self._study is None:
            raise InputError("Open a lesson first.")
        return self._study

    @cached_property
    def table(self) -> GuidedTable:
        from nbapp.features.lessons.guided import GuidedTable

        table = GuidedTable(self)
        self.body.children += (table,)
        return table

    def _show(self, page: str) -> None:
        self.page, shown = page, self.words
        if page == "step":
            shown = self.table if isinstance(self.study.task, Guided) else self.desk
            shown.begin()
        else:
            self.desk.watch.clear()
        for part in self.body.children:
            set_hidden(part, part is not shown)
        set_hidden(self.bar, page == "menu")
        if page == "menu":
            self.browser.remember(lesson=[None, None])
        else:
            self.browser.remember(lesson=[self.study.lesson.number, self.study.index])
            self.draw_bar()

    def draw_bar(self) -> None:
        self.bar.show(pages.bar(self.study, self.page, self.browser.is_teacher))

    def do_menu(self) -> None:
        self._show("menu")
        self.words.show(pages.menu([attempts(self.browser, lesson) for lesson in LESSONS]))

    def do_open(self, number: int, step: int | None = None) -> None:
        self._study = Study(self.browser, find(number), any_order=self.browser.is_teacher)
        self.do_step(step if step is not None and self.study.can_go(step) else self.study.index)

    def do_step(self, index: int) -> None:
        self.study.go(index)
        self._show("step")

    def do_next(self, after: int) -> None:
        """`after` is the step whose button was pressed, so a double click moves on only once."""
        study, steps = self.study, len(self.study.attempts)
        if after + 1 < steps or study.frontier < steps:
            self.do_step(after + 1 if after + 1 < steps and study.can_go(after + 1) else study.frontier)
        else:
            self.words.show(pages.ending(study))
            self._show("ending")

    def do_restart(self) -> None:
        self.study.restart()
        self._show("step")

    def _teacher_only(self) -> None:
        if not self.browser.is_teacher:
            raise InputError("Those are for your teacher.")

    def do_notes(self) -> None:
        self._teacher_only()
        self.words.show(pages.notes(self.study.lesson))
        self._show("step" if self.page == "notes" else "notes")

    def do_handout(self, answers: bool) -> None:
        from nbapp.features.lessons.handouts import handout

        self._teacher_only()
        self.words.download(*handout(self.study.lesson, answers))
