"""A real table, under a guide that follows the pupil's moves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nbapp.features.lessons.guide import Guided
from nbapp.features.lessons.question_view import next_button
from nbapp.features.play.panel import PlayPanel
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store
from nbapp.widgets import HtmlView, Panel, button, shows_errors, tag

if TYPE_CHECKING:
    from nbapp.features.lessons.panel import LessonsPanel


class GuidedTable(Panel):
    def __init__(self, panel: LessonsPanel) -> None:
        super().__init__("ls-guided", panel)
        self.panel = panel
        self.guide = HtmlView(self, "ls-guide")
        # A browser of its own keeps these games out of the pupil's saved games and personal bests.
        self.browser = BrowserSession(Store(":memory:"))
        self.browser.arrive("0" * 32)
        self.play: PlayPanel | None = None
        self._head: object = None

    @property
    def task(self) -> Guided:
        task = self.panel.study.task
        assert isinstance(task, Guided)
        return task

    def begin(self) -> None:
        session = self.browser.open(self.task.open(self.panel.study.attempt.draft), ["a lesson"])
        if self.play is None:
            self.play = PlayPanel(self.browser)
            self.hold([self.guide, self.play])
        session.changed.listen(self._moved)
        self._head = session.game.history.head
        self._draw()

    @shows_errors
    def _moved(self) -> None:
        assert self.browser.session
        game = self.browser.session.game
        if game.history.head is not self._head:
            self._head = game.history.head
            self.panel.study.pick(game)
            self._draw()

    def _draw(self) -> None:
        assert self.browser.session
        study, task = self.panel.study, self.task
        advice = task.follow(self.browser.session.game)
        self.guide.show(
            tag("span.bl-chip", f"{advice.met} of {len(task.goals)} done"),
            tag(
                ".bl-grow",
                tag("p", advice.said, cls="bl-bad" if advice.missed else None),
                tag("p.ls-ask", advice.ask or task.why),
                role="status",
            ),
            button("Start again", "clear", cls="bl-quiet"),
            next_button(study),
        )
        self.panel.draw_bar()

    def do_clear(self) -> None:
        self.panel.study.clear()
        self.begin()

    def do_next(self, after: int) -> None:
        self.panel.do_next(after)
