"""A challenge game on the screen: the pupil's, who plays it, and the teacher's, who follows it."""

from __future__ import annotations

from collections.abc import Callable

from nbapp.bots import registry
from nbapp.errors import IllegalMove, InputError
from nbapp.features.classroom.room import ChallengeAttempt, Pupil, Room, name_player
from nbapp.games.protocol import Move
from nbapp.session.game_session import GameSession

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

    def read_new_moves(self) -> bool:
        """Show any moves that were made on another screen, and say whether there were any."""
        if moved := self.room.catch_up(self.attempt):
            self.follow_head()
        return moved

    def rename(self, pupil: Pupil) -> None:
        self.attempt.pupil = pupil
        name_player(self.game, pupil)
        self.seats = tuple(self.game.seats)


class PupilGameSession(ChallengeGameSession):
    """Nothing is shown until it is saved, so a second tab cannot be used to peek at a card."""

    parting = "A new game is not part of the challenge. Your moves are saved, and you can come back."

    def why_not_act(self) -> str | None:
        if self.to_move is None:
            return "Your game is over, and your teacher has your score. Wait for the challenge to close."
        return super().why_not_act()

    def play(self, move: Move) -> None:
        if self.read_new_moves():
            raise IllegalMove("This game had moved on in another tab. Here it is as it stands.")
        super().play(move)

    def run_bots(self, before_showing: Callable[[], None] = lambda: None, since: int | None = None) -> None:
        """There is one person, so there is no handover to prepare before showing."""
        try:
            self._play_bots()
            self.room.save(self.attempt)
        except Exception:
            self._drop_unsaved_moves()
            raise
        self.follow(self.game.history.head)

    def _play_bots(self) -> None:
        game = self.game
        try:
            while name := self._next_bot():
                registry.play_move(game, registry.find_bot(name, game.variant.engine))
        except registry.BotError:  # its message gives the seed
            raise InputError("A bot could not answer that move. Try another.") from None

    def _drop_unsaved_moves(self) -> None:
        """This needs no store. It then reads on from the last saved move."""
        self.game.history.drop_after(self.line[-1].id)
        self.read_new_moves()


class TeacherGameSession(ChallengeGameSession):
    """It saves nothing. Once the challenge is closed, the teacher may try other lines on this copy."""

    @property
    def you(self) -> None:
        return None

    def why_not_act(self) -> str | None:
        if self.locked:
            return f"This is {self.attempt.pupil.nickname}’s game. Close the challenge to try other moves."
        return super().why_not_act()

    def refresh(self) -> None:
        """Follow the pupil's moves, until the challenge is closed."""
        if self.locked:
            still_open = self.room.is_open(self.attempt.challenge)
            self.read_new_moves()
            if not still_open:
                self.locked = ""
