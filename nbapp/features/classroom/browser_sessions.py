"""The two kinds of visitor to a class server. The server says which a kernel serves, never the page."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from traitlets import Bool, Instance, Tuple

from nbapp.errors import InputError
from nbapp.features.classroom.game_sessions import PupilGameSession, TeacherGameSession
from nbapp.features.classroom.room import (
    PUPIL,
    SEEN_EVERY,
    Challenge,
    Directions,
    Pupil,
    Room,
    name_player,
    pupils_seat,
)
from nbapp.features.classroom.seating import TablePlace, seatings, table_of
from nbapp.session.actions import action
from nbapp.session.autosave import summary
from nbapp.session.browser_session import BrowserSession
from nbapp.session.game_session import CHALLENGE, GameSession
from nbapp.session.store import Store, StoreError

PAUSED = "Your teacher has paused the screens."
LINKS = "BRANCHLINE_LINKS"
"""The variable that gives the teacher's kernel the pupils' links."""


class ClassBrowserSession(BrowserSession):
    """It holds the class as last read from the store, and reads it again at every heartbeat."""

    challenges = Tuple()
    directions = Instance(Directions, ())
    expired = Bool()
    """Whether data that this tab may hold has been deleted. The page must then start afresh."""

    def __init__(self, store: Store | None = None) -> None:
        super().__init__(store)
        self.room = Room(self.store)
        self.shared = self.room.shared
        self._deletions: int | None = None

    @property
    def open_challenge(self) -> Challenge | None:
        return next((challenge for challenge in self.challenges if not challenge.closed), None)

    def arrive(
        self,
        browser_id: str = "",
        memory: dict[str, Any] | None = None,
        address: dict[str, str] | None = None,
    ) -> None:
        if self.visitor is None:
            self.data.visitor, memory = self.identify(browser_id), memory or {}
            self.refresh()
            if self._deletions is not None and memory.get("deletions", 0) != self._deletions:
                memory = {"deletions": self._deletions}  # the tab's notes are from before the deletion
            super().arrive(browser_id, memory, address)

    def beat(self) -> None:
        self.refresh()
        super().beat()

    def refresh(self) -> None:
        self.data.attempt(self._refresh, None)

    def _refresh(self) -> None:
        if self._was_deleted():
            self.memory, self.expired = {}, True
        else:
            self._read()

    def _was_deleted(self) -> bool:
        deletions = self.room.deletions
        if self._deletions is None:
            self._deletions = deletions
        return deletions != self._deletions

    def _read(self) -> None:
        raise NotImplementedError


class GuardedStore(Store):
    """It calls `check` inside every write's transaction, so nothing can come between the two."""

    def __init__(self, path: Path | str | None, check: Callable[[], None]) -> None:
        super().__init__(path)
        self._check = check

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[sqlite3.Connection]:
        with super().transaction(write) as db:
            if write:
                self._check()
            yield db


class PupilBrowserSession(ClassBrowserSession):
    pupil: Instance[Pupil | None] = Instance(Pupil, allow_none=True)
    """None until the visitor has joined."""
    started = Tuple()
    """The challenges that the pupil has started."""
    table: Instance[TablePlace | None] = Instance(TablePlace, allow_none=True)
    """Where the pupil sits, while the class is at tables."""

    def __init__(self, path: Path | str | None = None) -> None:
        super().__init__(GuardedStore(path, self._refuse_if_deleted))
        self._seen = 0.0

    def arrive(
        self,
        browser_id: str = "",
        memory: dict[str, Any] | None = None,
        address: dict[str, str] | None = None,
    ) -> None:
        """The link is kept until the pupil has given a nickname, so that a reload does not lose it."""
        if self.visitor is None:
            self.memory = memory or {}
            super().arrive(browser_id, memory, address or self.recall("link", dict[str, str]))
            self.remember(link=None if self.pupil else self.address)

    @property
    def fixed_name(self) -> str:
        return self.pupil.nickname if self.pupil else ""

    def refuse_if_paused(self) -> None:
        """It asks the store, since the page may not have heard yet. A newcomer may still give a nickname."""
        if self.pupil and self.data.attempt(lambda: self.room.directions.paused, False):
            self.refresh()
            raise InputError(PAUSED)

    @property
    def is_teacher(self) -> bool:
        return False

    def identify(self, browser_id: str) -> str:
        return PUPIL + super().identify(browser_id)

    def _was_deleted(self) -> bool:
        return super()._was_deleted() or bool(self.pupil and not self.room.pupil(self.data.id))

    def _refuse_if_deleted(self) -> None:
        if self._was_deleted():
            raise StoreError("You are no longer in this class: your teacher has deleted your data.")

    def _read(self) -> None:
        pupil, challenges, session = self.room.pupil(self.data.id), self.room.challenges(), self.session
        started = tuple(old for old in challenges if self.room.has_started(old, self.data.id))
        if pupil and pupil != self.pupil:
            self._rename_copies(pupil)
        if pupil and abs(time.time() - self._seen) > SEEN_EVERY:
            self.room.see(pupil)
            self._seen = time.time()
        directions, table = self.room.directions, table_of(self.room, self.data.id)
        with self.hold_trait_notifications():
            self.pupil, self.challenges, self.started = pupil, tuple(challenges), started
            self.directions, self.table = directions, table
        if pupil and isinstance(session, PupilGameSession):
            session.rename(pupil)
            session.read_new_moves()

    def _rename_copies(self, pupil: Pupil) -> None:
        """A saved game's names cannot change, so each copy of a closed challenge is saved afresh."""
        for challenge, old in self.store.items(pupil.visitor, "copy").items():
            found = self.store.load_game(pupil.visitor, old)
            if found and found[0].seats[pupils_seat(found[0])].name != pupil.nickname:
                game, _, practice = found
                name_player(game, pupil)
                with self.store.transaction():
                    about = summary(GameSession(game, practice))
                    ref = self.store.save_game(pupil.visitor, None, game, about, practice)
                    assert ref
                    self.store.put(pupil.visitor, "copy", challenge, ref.id)
                    self.store.delete_game(pupil.visitor, old)
                if self.recall("game", str) == old:
                    self.reopen(ref.id)

    def join(self, nickname: str) -> None:
        try:
            self.room.join(self.data.id, nickname)
        except StoreError as error:
            self.data.problem = str(error)
            raise
        self.remember(link=None)
        self.refresh()

    @action
    def play_challenge(self, id: str) -> GameSession:
        """Start or go on with an open challenge. Of a closed one, the pupil gets a copy to explore."""
        challenge = next((challenge for challenge in self.room.challenges() if challenge.id == id), None)
        if challenge is None or (pupil := self.room.pupil(self.data.id)) is None:
            raise InputError("That challenge is no longer there.")
        if challenge.closed:
            return self.reopen(str(self.data.get("copy", id))) or self._copy(challenge, pupil)
        session = PupilGameSession(self.room, self.room.attempt(challenge, pupil))
        if session.attempt.ref is None:
            session.run_bots()
        self.remember(game=f"challenge {id}")
        self.session = session
        self.refresh()
        return session

    def _copy(self, challenge: Challenge, pupil: Pupil) -> GameSession:
        session = self.open(self.room.attempt(challenge, pupil).game, [CHALLENGE])
        self.data.put("copy", challenge.id, self.recall("game", str))
        return session

    def resume(self) -> GameSession | None:
        """This tab's own game; in a new tab, the open challenge if the pupil has started it."""
        last = self.recall("game", str)
        for challenge in self.started:
            if last == f"challenge {challenge.id}" or (last is None and not challenge.closed):
                return self.play_challenge(challenge.id)
        return super().resume()


class TeacherBrowserSession(ClassBrowserSession):
    pupils = Tuple()
    present = Tuple()
    """The pupils who have a page open."""
    seatings = Tuple()
    admitting = Bool(True)
    has_data = Bool()
    """Whether there is anything of the class's to delete."""
    players = Tuple()
    """The pupils who have started the challenge of the game that is being watched."""

    @property
    def is_teacher(self) -> bool:
        return True

    @property
    def links(self) -> list[str]:
        """The pupils' link at each of this machine's addresses, the likeliest first."""
        return os.environ.get(LINKS, "").split()

    def _read(self) -> None:
        room, session = self.room, self.session
        pupils, challenges = tuple(room.pupils()), tuple(room.challenges())
        admitting, has_data, directions = room.admitting, room.has_data, room.directions
        present, seated = tuple(room.present()), tuple(seatings(room))
        with self.hold_trait_notifications():
            self.pupils, self.challenges = pupils, challenges
            self.admitting, self.has_data, self.directions = admitting, has_data, directions
            self.present, self.seatings = present, seated
        if not isinstance(session, TeacherGameSession):
            return
        if pupil := room.pupil(session.attempt.pupil.visitor):
            session.rename(pupil)
            session.refresh()
            self.players = tuple(p for p in pupils if room.has_started(session.attempt.challenge, p.visitor))
        else:
            self.session = None

    @action
    def pause(self, paused: bool) -> None:
        self.room.direct(paused=paused)
        self.refresh()

    @action
    def send_everyone(self, place: str) -> None:
        """To the challenge, to their tables, or with no place nowhere. Every tab is then theirs again."""
        self.room.send(place)
        self.refresh()

    def pupil_numbered(self, number: int) -> Pupil:
        if pupil := next((pupil for pupil in self.room.pupils() if pupil.number == number), None):
            return pupil
        raise InputError("That pupil has been removed.")

    def watch(self, challenge: Challenge, pupil: Pupil) -> None:
        """Open a pupil's game, and follow it."""
        session = TeacherGameSession(self.room, self.room.attempt(challenge, pupil))
        session.refresh()
        self.remember(game=f"challenge {challenge.id} {pupil.number}")
        self.session = session
        self.refresh()

    def resume(self) -> GameSession | None:
        last = self.recall("game", str)
        for challenge in self.challenges:
            for pupil in self.pupils:
                if last == f"challenge {challenge.id} {pupil.number}":
                    self.watch(challenge, pupil)
                    return self.session
        return super().resume()
