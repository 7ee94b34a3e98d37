"""A question's position on a real table, where a move is handed over and not played."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from nbapp.errors import refuse
from nbapp.features.lessons.own.moves import QuestionPosition
from nbapp.games.protocol import Move
from nbapp.session.game_session import GameSession
from nbapp.session.notices import Notices
from nbapp.widgets import Panel

OnMove = Callable[[Move], object]


class QuestionSession(GameSession):
    """Being locked, it gives no hint, no download and no other seat's cards."""

    def __init__(self, position: QuestionPosition, on_move: OnMove | None) -> None:
        self.on_move = on_move
        super().__init__(position.game)
        self.locked = "The question is about the latest position, and there are no hints."

    def why_not_act(self) -> str | None:
        return super().why_not_act() if self.on_move else "This step is finished."

    def play(self, move: Move) -> None:
        refuse(self.why_not(move))
        assert self.on_move
        self.on_move(move)


class PositionTable(Panel):
    def __init__(self, notices: Notices) -> None:
        super().__init__("ls-position", notices)
        self.view: Any = None
        self._shown: object = None

    def show(self, position: QuestionPosition, on_move: OnMove | None, beat: object) -> None:
        """A half-made move is dropped whenever `beat` changes."""
        if self._shown == (shown := (position, on_move, beat)):
            return
        self._shown, session = shown, QuestionSession(position, on_move)
        if self.view:
            self.view.play.open(session)
        else:
            from nbapp.features.play.game_view import GameView  # slow, and most lessons never need it

            self.view = GameView(session, notices=self.notices)
            self.hold([self.view])
