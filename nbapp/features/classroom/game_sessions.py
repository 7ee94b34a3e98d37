"""A challenge game on the screen: the pupil's, who plays it, and the teacher's, who follows it."""

from __future__ import annotations

from nbapp.bots import registry
from nbapp.errors import IllegalMove, InputError
from nbapp.features.classroom.room import ChallengeAttempt, Room
from nbapp.games.protocol import Move
from nbapp.session.game_session import GameSession, Viewer

LOCKED = "This is a class challenge: no undo, hint, download or look at hidden cards until it is closed."


class ChallengeGameSession(GameSession):
    def __init__(self, room: Room, attempt: ChallengeAttempt) -> None:
        super().__init__(attempt.game)
        self.room, self.attempt = room, attempt
        self.locked = LOCKED

    @property
    def sees_all(self) -> bool:
        """Not even at the end while it is locked: others are still playing this deal."""
        return not self.locked and super().sees_all

    def look(self, viewer: Viewer) -> None:
        if self.locked:
            raise InputError(self.locked)
        super().look(viewer)

    def catch_up(self) -> bool:
        """Show any moves that were made on another screen."""
        live = self.live
        if moved := self.room.catch_up(self.attempt):
            self._show_latest(live)
        return moved

    def _show_latest(self, follow: bool = True) -> None:
        self.line = self.game.history.head.line()
        self.cursor = self.line[-1] if follow else self.cursor
        self.changed.send()


class PupilGameSession(ChallengeGameSession):
    """Nothing is shown until it is saved, so a second tab cannot be used to peek at a card."""

    def __init__(self, room: Room, attempt: ChallengeAttempt) -> None:
        super().__init__(room, attempt)
        self.parting = "A new game is not part of the challenge. Your moves are saved, and you can come back."

    def why_not_act(self) -> str | None:
        if self.to_move is None:
            return "Your game is over, and your teacher has your score. Wait for the challenge to close."
        return super().why_not_act()

    def play(self, move: Move) -> None:
        if self.catch_up():
            raise IllegalMove("This game had moved on in another tab. Here it is as it stands.")
        if reason := self.why_not(move):
            raise IllegalMove(reason)
        self.game.play(move)
        self.run_bots()

    def run_bots(self) -> None:
        try:
            self._answer()
            self.room.save(self.attempt)
        except Exception:
            self._take_back()
            raise
        self._show_latest()

    def _answer(self) -> None:
        game = self.game
        try:
            while name := self._next_bot():
                registry.play_move(game, registry.find_bot(name, game.variant.engine))
        except registry.BotError:  # its message gives the seed
            raise InputError("A bot could not answer that move. Try another.") from None

    def _take_back(self) -> None:
        """Forget the moves that were not saved, without needing the store, and then read on from there."""
        history, saved = self.game.history, self.cursor
        history.go_to(saved)
        saved.children.clear()
        del history.nodes[saved.id + 1 :]
        self.catch_up()

    def switch_to(self, id: int) -> None:
        raise InputError(self.locked)


class TeacherGameSession(ChallengeGameSession):
    """It saves nothing. Once the challenge is closed, the teacher may try other lines on this copy."""

    @property
    def you(self) -> None:
        return None

    def why_not_act(self) -> str | None:
        if self.locked:
            return f"This is {self.attempt.pupil.nickname}’s game. Close the challenge to try other moves."
        return super().why_not_act()

    def follow(self) -> None:
        if self.locked:
            still_open = self.room.is_open(self.attempt.challenge)
            self.catch_up()
            if not still_open:
                self.locked = ""
                self.changed.send()
