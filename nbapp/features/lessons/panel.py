"""The Lessons panel: the list of lessons, or a page of one."""

from __future__ import annotations

from functools import cached_property

from nbapp.features.lessons import pages
from nbapp.features.lessons.guide import guided_game
from nbapp.features.lessons.lesson import Lesson
from nbapp.features.lessons.model import LessonsModel
from nbapp.features.lessons.own.authoring import Authoring
from nbapp.features.lessons.question_view import QuestionView
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import Panel, action, box, set_hidden
from nbapp.widgets.assets import source


class LessonsPanel(Panel):
    css = source(__file__, "lessons.css")

    def __init__(self, browser: BrowserSession, first: Lesson | None = None) -> None:
        """`first` is a lesson to open."""
        super().__init__("ls-panel", browser.notices)
        self.model = model = LessonsModel(browser, first)
        self.bar, self.words = self.html_view("ls-bar"), self.html_view("bl-stack bl-scroll ls-words")
        self.question = QuestionView(model, self.notices)
        self.body = box("ls-body", self.words, self.question)
        self.hold([self.bar, self.body])
        self.authoring = authoring = Authoring(model, self.words.download) if browser.is_teacher else None
        with self.notices.showing_errors():
            model.resume()
        if authoring:
            with self.notices.showing_errors():
                authoring.resume()
                authoring.take_question()
            self.watch(authoring, self._draw, "entries")
            self.watch(browser, authoring.refresh, "heartbeats")
            self.watch(browser, authoring.take_question, "question")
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

    @cached_property
    def editor(self) -> Panel:
        from nbapp.features.lessons.own.editor import LessonEditor

        assert self.authoring
        view = LessonEditor(self.authoring, self.notices)
        self.body.children += (view,)
        return view

    def _draw(self) -> None:
        model = self.model
        shown: object = self.editor if model.page == "editor" else self.words
        if model.page == "step":
            playing = guided_game(model.progress.task, model.progress.attempt.draft)
            shown = self.guided if playing else self.question
        self.words.show(
            model.page == "menu" and pages.menu(model, self.authoring),
            model.page == "ending" and pages.ending(model),
            model.page == "notes" and pages.notes(model, self.download_handout),
        )
        self.bar.show(model.in_lesson and pages.bar(model))
        set_hidden(self.bar, not model.in_lesson)
        for part in self.body.children:
            set_hidden(part, part is not shown)

    @action
    def download_handout(self, answers: bool) -> None:
        from nbapp.features.lessons.handouts import handout

        lesson, say = self.model.progress.lesson, self.notices.say
        self.words.download(*handout(lesson, answers, warn=lambda warnings: say(" ".join(warnings))))
