"""A lesson's step as a guided game. Its place is the same as in Learn to play."""

from __future__ import annotations

from nbapp.english import listing
from nbapp.features.lessons.guide import PLAYED, GuidedGameTask, guided_game
from nbapp.features.lessons.model import LessonsModel
from nbapp.features.lessons.pages import next_button
from nbapp.features.play.game_view import GameView
from nbapp.features.play.handover import PRIMARY
from nbapp.features.play.learn.guided_table import GuidedTable
from nbapp.features.play.learn.progress import GuideProgress
from nbapp.games import record
from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.session.game_session import GameSession
from nbapp.session.notices import Notices
from nbapp.widgets import Html, Panel, button, set_hidden, tag
from nbapp.widgets.assets import source


class GuidedGameView(Panel):
    css = source(__file__, "guided.css")

    def __init__(self, model: LessonsModel, notices: Notices) -> None:
        super().__init__("ls-guided", notices)
        self.model = model
        self.guides = GuideProgress(model.browser, self._game_name)
        self.table = GuidedTable(self.guides, self._onward)
        self.free: FreeGameView | None = None
        self.watch(model, self._draw, "page", "snapshot")
        self.watch(self.guides, self._credit)
        self.watch(model.browser, self.guides.refresh, "heartbeats")
        self._draw()

    @property
    def _game_name(self) -> str:
        model = self.model
        return guided_game(model.progress.task, model.progress.attempt.draft) if model.page == "step" else ""

    def _draw(self) -> None:
        if not (name := self._game_name):
            return
        progress = self.model.progress
        if name != self.guides.name:
            self.guides.open_game(name)
        self.guides.refresh()
        self._credit()
        free = GuidedGameTask.is_free_game(progress.attempt.draft)
        if free and not self.free:
            self.free = FreeGameView(self.model, self.notices)
        views = [view for view in (self.table, self.free) if view]
        for view in views:
            set_hidden(view, (view is self.free) != free)
        self.hold(views)
        self.table.draw()

    def _credit(self) -> None:
        """A game counts for its step wherever it was finished."""
        name, progress = self._game_name, self.model.progress
        if (
            name in self.guides.finished
            and isinstance(progress.task, GuidedGameTask)
            and not progress.attempt.over
        ):
            progress.pick(self.guides.stored(name).finished)

    def _onward(self) -> Html | None:
        if not self._game_name:
            return None
        model, progress, playing = self.model, self.model.progress, self.guides.guided.stage
        label, cls = ("Skip", "bl-quiet") if playing else ("Next", PRIMARY)
        if not isinstance(progress.task, GuidedGameTask):
            return button(label, progress.pick, PLAYED, cls=cls, aria_keyshortcuts=None if playing else "n")
        if playing and progress.attempt.over:
            return button(label, model.go_on, progress.index, cls=cls)
        return next_button(model)


class FreeGameView(Panel):
    """A step's game that was begun with no script, as the first release had it. It is kept as the step's draft."""

    def __init__(self, model: LessonsModel, notices: Notices) -> None:
        super().__init__("lg-game", notices)
        self.model, self.guide = model, self.html_view("lg-guide")
        self.view: GameView | None = None
        self._on_table: object = None
        """The draft whose game is in the view."""
        self._head: Node | None = None
        self.watch(model, self._draw, "page", "snapshot")
        self._draw()

    def _draw(self) -> None:
        model = self.model
        progress = model.progress
        task, draft = progress.task, progress.attempt.draft
        if not (model.page == "step" and isinstance(task, GuidedGameTask) and task.is_free_game(draft)):
            self._on_table = None
            return
        if self._on_table != draft:
            self._on_table = draft
            self._open(task.free_game(draft))
        assert self.view
        game = self.view.play.session.game
        if progress.attempt.over:
            ask = "You have finished this step."
        elif untried := task.untried(game):
            ask = "It has ended." if game.over else f"To finish this step, {listing(untried)}."
        else:
            progress.check()
            return
        self.guide.show(
            tag(
                ".lg-words",
                tag("p", "This is the game that you began here."),
                tag("p.lg-ask", ask),
                role="status",
            ),
            tag(
                ".lg-buttons.lg-over",
                button("Play the guided game instead", progress.clear),
                next_button(model),
            ),
        )

    def _open(self, game: Game) -> None:
        session = GameSession(game)
        session.run_bots()
        self._head = game.history.head
        if self.view:
            self.view.play.open(session)
        else:
            self.view = GameView(session, notices=self.notices)
            self.watch(self.view.play, self._save_moves, "moment")
            self.hold([self.guide, self.view])

    def _save_moves(self) -> None:
        assert self.view
        game = self.view.play.session.game
        if self._on_table and game.history.head is not self._head:
            self._head, self._on_table = game.history.head, [record.dumps(game)]
            self.model.progress.pick(game)
