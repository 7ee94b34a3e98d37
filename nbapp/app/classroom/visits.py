"""The two kinds of visitor to a class server. The server says which a kernel serves, never the page."""

from __future__ import annotations

import os

from nbapp.app.classroom.room import PUPIL, Challenge, Pupil, Room
from nbapp.app.classroom.sittings import PupilSitting, TeacherSitting
from nbapp.app.sitting import CHALLENGE, Sitting
from nbapp.app.store import Store
from nbapp.app.visit import Visit
from nbapp.errors import InputError

LINKS = "BRANCHLINE_LINKS"
"""The variable that gives the teacher's kernel the pupils' links."""


class ClassVisit(Visit):
    def __init__(self, store: Store | None = None) -> None:
        super().__init__(store)
        self.room = Room(self.store)

    def _sit(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.opened.send()


class PupilVisit(ClassVisit):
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

    def take_up(self, id: str) -> Sitting:
        """Start or go on with an open challenge. Of a closed one, the pupil gets a copy to explore."""
        challenge = next((challenge for challenge in self.room.challenges() if challenge.id == id), None)
        if challenge is None or (pupil := self.pupil) is None:
            raise InputError("That challenge is no longer there.")
        if challenge.closed:
            return self.reopen(str(self.get("copy", id))) or self._copy(challenge, pupil)
        sitting = PupilSitting(self.room, self.room.attempt(challenge, pupil))
        if sitting.attempt.slot is None:
            sitting.run_bots()
        self.remember(game=f"challenge {id}")
        self._sit(sitting)
        return sitting

    def _copy(self, challenge: Challenge, pupil: Pupil) -> Sitting:
        sitting = self.open(self.room.attempt(challenge, pupil).game, [CHALLENGE])
        self.put("copy", challenge.id, self.memory["game"])
        return sitting

    def resume(self) -> Sitting | None:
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


class TeacherVisit(ClassVisit):
    @property
    def is_teacher(self) -> bool:
        return True

    @property
    def links(self) -> list[str]:
        """The pupils' link at each of this machine's addresses, the likeliest first."""
        return os.environ.get(LINKS, "").split()

    def watch(self, challenge: Challenge, pupil: Pupil) -> None:
        sitting = TeacherSitting(self.room, self.room.attempt(challenge, pupil))
        sitting.follow()
        self._sit(sitting)
