"""The two kinds of visitor to a class server. The server says which a kernel serves, never the page."""

from __future__ import annotations

import os

from nbapp.errors import InputError
from nbapp.features.classroom.game_sessions import PupilGameSession, TeacherGameSession
from nbapp.features.classroom.room import PUPIL, Challenge, Pupil, Room
from nbapp.session.browser_session import BrowserSession
from nbapp.session.game_session import CHALLENGE, GameSession
from nbapp.session.store import Store

LINKS = "BRANCHLINE_LINKS"
"""The variable that gives the teacher's kernel the pupils' links."""


class ClassBrowserSession(BrowserSession):
    def __init__(self, store: Store | None = None) -> None:
        super().__init__(store)
        self.room = Room(self.store)

    def _sit(self, session: GameSession) -> None:
        self.session = session
        self.opened.send()


class PupilBrowserSession(ClassBrowserSession):
    @property
    def is_teacher(self) -> bool:
        return False

    def identify(self, browser_id: str) -> str:
        return PUPIL + super().identify(browser_id)

    @property
    def pupil(self) -> Pupil | None:
        return self.room.pupil(self.visitor) if self.visitor else None

    def join(self, nickname: str) -> None:
        self.room.join(self._id, nickname)

    def take_up(self, id: str) -> GameSession:
        """Start or go on with an open challenge. Of a closed one, the pupil gets a copy to explore."""
        challenge = next((challenge for challenge in self.room.challenges() if challenge.id == id), None)
        if challenge is None or (pupil := self.pupil) is None:
            raise InputError("That challenge is no longer there.")
        if challenge.closed:
            return self.reopen(str(self.get("copy", id))) or self._copy(challenge, pupil)
        session = PupilGameSession(self.room, self.room.attempt(challenge, pupil))
        if session.attempt.slot is None:
            session.run_bots()
        self.remember(game=f"challenge {id}")
        self._sit(session)
        return session

    def _copy(self, challenge: Challenge, pupil: Pupil) -> GameSession:
        session = self.open(self.room.attempt(challenge, pupil).game, [CHALLENGE])
        self.put("copy", challenge.id, self.memory["game"])
        return session

    def resume(self) -> GameSession | None:
        """This tab's own game; in a new tab, the open challenge if the pupil has started it."""
        last, pupil = self.memory.get("game"), self.pupil
        for challenge in self.room.challenges() if pupil else ():
            if last == f"challenge {challenge.id}" or (
                last is None and not challenge.closed and self.has_started(challenge)
            ):
                return self.take_up(challenge.id)
        return super().resume()

    def has_started(self, challenge: Challenge) -> bool:
        return self.room.has_started(challenge, self._id)


class TeacherBrowserSession(ClassBrowserSession):
    @property
    def is_teacher(self) -> bool:
        return True

    @property
    def links(self) -> list[str]:
        """The pupils' link at each of this machine's addresses, the likeliest first."""
        return os.environ.get(LINKS, "").split()

    def watch(self, challenge: Challenge, pupil: Pupil) -> None:
        session = TeacherGameSession(self.room, self.room.attempt(challenge, pupil))
        session.follow()
        self._sit(session)
