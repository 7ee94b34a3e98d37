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
        """It takes one move. Cards that are given up together are a move each, so the first counts."""
        refuse(self.why_not(move))
        on_move, self.on_move = self.on_move, None
        assert on_move
        on_move(move)


class PositionTable(Panel):
    def __init__(self, notices: Notices) -> None:
        super().__init__("ls-position", notices)
        self.view: Any = None
        self._shown: tuple[QuestionPosition, OnMove | None] | None = None

    def show(self, position: QuestionPosition, on_move: OnMove | None) -> None:
        """With no `on_move`, it takes no move."""
        if self._shown != (position, on_move):
            self._shown = position, on_move
            self._open()

    def _hand_over(self, move: Move) -> None:
        assert self._shown
        try:
            if on_move := self._shown[1]:
                on_move(move)
        finally:
            self._open()

    def _open(self) -> None:
        from nbapp.features.play.game_view import GameView  # slow, and most lessons never need it

        assert self._shown
        position, on_move = self._shown
        session = QuestionSession(position, on_move and self._hand_over)
        if self.view:
            self.view.play.open(session)
        else:
            self.view = GameView(session, notices=self.notices)
            self.hold([self.view])
