"""A real game, under a guide that follows the pupil's moves."""

from __future__ import annotations

from nbapp.features.lessons.guide import GuidedGameTask
from nbapp.features.lessons.model import LessonsModel
from nbapp.features.lessons.pages import next_button
from nbapp.features.play.game_view import GameView
from nbapp.games import record
from nbapp.games.history import Node
from nbapp.session.game_session import GameSession
from nbapp.session.notices import Notices
from nbapp.widgets import Panel, button, tag


class GuidedGameView(Panel):
    """The game is kept as the step's draft, so it is no saved game and no personal best."""

    def __init__(self, model: LessonsModel, notices: Notices) -> None:
        super().__init__("ls-guided", notices)
        self.model, self.guide = model, self.html_view("ls-guide")
        self.view: GameView | None = None
        self._on_table: object = None
        """The step and the draft whose game is in the view."""
        self._head: Node | None = None
        self.watch(model, self._draw, "page", "snapshot")
        self._draw()

    def _draw(self) -> None:
        model = self.model
        if model.page != "step" or not isinstance(task := model.progress.task, GuidedGameTask):
            self._on_table = None
            self.guide.show()
            return
        progress = model.progress
        if self._on_table != (wanted := (progress.step, progress.attempt.draft)):
            self._on_table = wanted
            self._open(GameSession(task.open(progress.attempt.draft)))
        assert self.view
        guidance = task.follow(self.view.play.session.game)
        self.guide.show(
            tag("span.bl-chip", f"{guidance.met} of {len(task.goals)} done"),
            tag(
                ".bl-grow",
                tag("p", guidance.said, cls="bl-bad" if guidance.missed else None),
                tag("p.ls-ask", guidance.ask or task.why),
                role="status",
            ),
            button("Start again", progress.clear, cls="bl-quiet"),
            next_button(model),
        )

    def _open(self, session: GameSession) -> None:
        session.run_bots()
        self._head = session.game.history.head
        if self.view:
            self.view.play.open(session)
        else:
            self.view = GameView(session, notices=self.notices)
            self.watch(self.view.play, self._save_moves, "moment")
            self.hold([self.guide, self.view])

    def _save_moves(self) -> None:
        assert self.view
        game, progress = self.view.play.session.game, self.model.progress
        if self._on_table and game.history.head is not self._head:
            self._head, self._on_table = game.history.head, (progress.step, [record.dumps(game)])
            progress.pick(game)
