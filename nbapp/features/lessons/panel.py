"""The Lessons panel: the list of lessons, or a page of one."""

from __future__ import annotations

from functools import cached_property

from nbapp.features.lessons import pages
from nbapp.features.lessons.guide import guided_game
from nbapp.features.lessons.model import LessonsModel
from nbapp.features.lessons.question_view import QuestionView
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import Panel, action, box, set_hidden
from nbapp.widgets.assets import source


class LessonsPanel(Panel):
    css = source(__file__, "lessons.css")

    def __init__(self, browser: BrowserSession, number: int | None = None) -> None:
        """`number` is a lesson to open first."""
        super().__init__("ls-panel", browser.notices)
        self.model = model = LessonsModel(browser)
        self.bar, self.words = self.html_view("ls-bar"), self.html_view("bl-stack bl-scroll ls-words")
        self.question = QuestionView(model, self.notices)
        self.body = box("ls-body", self.words, self.question)
        self.hold([self.bar, self.body])
        with self.notices.showing_errors():
            model.resume(number)
        self.watch(model, self._draw)
        self.watch(browser, model.refresh, "heartbeats")
        self._draw()

    @cached_property
    def guided(self) -> Panel:
        """Only lesson 1 needs a game's table, which is slow to import."""
        from nbapp.features.lessons.guided_view import GuidedGameView

        view = GuidedGameView(self.model, self.notices)
        self.body.children += (view,)
        return view

    def _draw(self) -> None:
        model = self.model
        shown: object = self.words
        if model.page == "step":
            playing = guided_game(model.progress.task, model.progress.attempt.draft)
            shown = self.guided if playing else self.question
        self.words.show(
            model.page == "menu" and pages.menu(model),
            model.page == "ending" and pages.ending(model),
            model.page == "notes" and pages.notes(model, self.download_handout),
        )
        self.bar.show(model.page != "menu" and pages.bar(model))
        set_hidden(self.bar, model.page == "menu")
        for part in self.body.children:
            set_hidden(part, part is not shown)

    @action
    def download_handout(self, answers: bool) -> None:
        from nbapp.features.lessons.handouts import handout

        self.words.download(*handout(self.model.progress.lesson, answers))
