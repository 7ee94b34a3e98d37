"""One browser tab: who is there, what the tab remembers, and the game that it has open."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from traitlets import Dict, HasTraits, Instance, Int, Unicode, observe

from nbapp.errors import InputError
from nbapp.formats.serialize import decode
from nbapp.games import record
from nbapp.games.game import Game
from nbapp.jobs.cores import shared
from nbapp.session import bests, links
from nbapp.session.actions import action
from nbapp.session.autosave import REPLAYED, Autosave
from nbapp.session.game_session import GameSession
from nbapp.session.house_rules import offered_house_rules
from nbapp.session.library import MaterialLibrary
from nbapp.session.notices import Notices
from nbapp.session.shared.codes import LONGEST_CODE, WATCH, game_id
from nbapp.session.shared.games import DELETED, SharedGames
from nbapp.session.shared.session import SharedGameSession
from nbapp.session.store import SaveRef, Store
from nbapp.session.traits import on_change
from nbapp.session.visitor_data import OWNER, VisitorData

T = TypeVar("T")
MOST_SAVED = 100
"""The saved games that are listed."""


class BrowserSession(HasTraits):
    visitor = Unicode(None, allow_none=True)
    """None until the browser has said hello."""
    session: Instance[GameSession | None] = Instance(GameSession, allow_none=True)
    position: Instance[Game | None] = Instance(Game, allow_none=True)
    """The position that is being set up in Play, if one is."""
    screen = Unicode()
    """What Play shows in place of the game or the start screen, such as "learn". Opening a game ends it."""
    question: Instance[Game | None] = Instance(Game, allow_none=True)
    """A position that Play has handed to Lessons, which makes it a question and sets this back to None."""
    has_lessons = False
    memory = Dict()
    """Small notes that the tab keeps across a reload. They come from the page: read them with `recall`."""
    heartbeats = Int()
    """Goes up every few seconds while the page is open. Watch it to notice what other tabs have stored."""

    def __init__(self, store: Store | None = None) -> None:
        super().__init__()
        self.house_rules = offered_house_rules()
        """The only ones that this page can name."""
        self.store = store or Store()
        self.data = VisitorData(self.store)
        self.library = MaterialLibrary(self.data)
        self.shared = SharedGames(self.store)
        self.notices = Notices()
        self.address: dict[str, str] = {}
        """The query of the link that was just followed. It is empty after a reload, and wins over `memory`."""
        self._autosave: Autosave | None = None

    def arrive(
        self,
        browser_id: str = "",
        memory: dict[str, Any] | None = None,
        address: dict[str, str] | None = None,
    ) -> None:
        if self.visitor is None:
            self.data.visitor = self.identify(browser_id)
            self.memory, self.address = memory or {}, address or {}
            self.library.reload()
            self.visitor = self.data.visitor

    @property
    def is_teacher(self) -> bool:
        """Whether the visitor is the person who runs this copy of Branchline."""
        return not shared()

    def identify(self, browser_id: str) -> str:
        """The name that this visitor's rows are stored under."""
        if self.is_teacher:
            return OWNER
        if not re.fullmatch("[0-9a-f]{32}", browser_id):
            raise InputError("This browser gave no visitor id. Reload the page.")
        return browser_id

    @property
    def fixed_name(self) -> str:
        """The name that this visitor goes by in a shared game, if it is not theirs to choose."""
        return ""

    @property
    def usual_name(self) -> str:
        """The nickname that this visitor last chose for a shared game."""
        return str(self.data.get("nickname", "usual") or "")

    @usual_name.setter
    def usual_name(self, name: str) -> None:
        self.data.put("nickname", "usual", name or None)

    def remember(self, **notes: Any) -> None:
        self.memory = self.memory | notes

    def recall(self, name: str, shape: type[T]) -> T | None:
        """A note, if the tab has one of this type."""
        with suppress(InputError):
            return decode(shape, self.memory.get(name), name)
        return None

    @observe("position")
    def _remember_position(self, _change: object) -> None:
        self.remember(position=self.position and record.dumps(self.position))

    @action
    def show(self, screen: str) -> None:
        if screen != (self.recall("screen", str) or ""):
            self.remember(screen=screen)
        self.screen = screen

    @observe("session", "position")
    def _leave_screen(self, _change: object) -> None:
        if self.session or self.position:
            self.show("")

    @action
    def make_question(self) -> None:
        """Of the position on show. The lesson will hold its hidden cards."""
        session = self.session
        if session is None or session.to_move is None:
            raise InputError("The game is over here. Step back to the move that you want to ask about.")
        position = session.game.copy()
        position.history.go_to(position.history.nodes[session.cursor.id])
        session.as_practice(
            "a question made from it", "Make it anyway", lambda: setattr(self, "question", position)
        )

    def beat(self) -> None:
        self.heartbeats += 1
        if isinstance(self.session, SharedGameSession):
            self.data.attempt(self.session.beat, None)
        if self.data.problem:
            self.save()

    def save(self) -> None:
        """Write whatever has changed, or could not be written before."""
        self.data.flush()
        if (autosave := self._autosave) and autosave.session is self.session:
            autosave.save()
            if autosave.ref:
                self.remember(game=autosave.ref.id)

    def open(
        self, game: Game, practice: Iterable[str] = (), ref: SaveRef | None = None, kept: bool = False
    ) -> GameSession:
        """Show a game and autosave it from now on. Bots play any moves that they owe."""
        unusual = [
            *["a set-up position"] * bool(game.start_position),
            *["a house rule"] * bool(game.house_rules),
        ]
        session = GameSession(game, dict.fromkeys([*unusual, *practice]), scored=True)
        self._autosave = Autosave(self.data, session, ref, kept or ref is not None)
        on_change(session, self.save, "line", "practice", "seats", "comments")
        with self.hold_trait_notifications():
            self.session, self.position = session, None
        self.save()
        if not game.history.head.children:
            session.run_bots()
        return session

    def reopen(self, id: str) -> GameSession | None:
        if (
            found := self.data.attempt(lambda: self.store.load_game(self.data.id, id, self.house_rules), None)
        ) is None:
            return None
        game, ref, practice = found
        return self.open(game, practice, ref)

    @action
    def open_shared(self, id: str) -> SharedGameSession:
        """Show a shared game from this visitor's seat or, if they have none, as an onlooker."""
        session = SharedGameSession(self.shared, id, self.data.id)

        def keep_copy() -> None:
            """Once it is over, another line or a comment makes it one of the visitor's own saved games."""
            if not session.locked:
                self._autosave = Autosave(self.data, session, None, kept=True)
                on_change(session, self.save, "line", "seats", "comments")

        def close() -> None:
            if self.session is session:
                self.session = None
                self.notices.say(DELETED)

        keep_copy()
        on_change(session, keep_copy, "locked")
        on_change(session, close, "deleted")
        self.remember(game=f"shared {id}")
        with self.hold_trait_notifications():
            self.session, self.position = session, None
        self.data.attempt(session.beat, None)
        return session

    @action
    def open_best(self, key: str) -> GameSession:
        """It joins the saved games only if a move is made in it."""
        game = bests.best_game(self.data, key)
        self.remember(game=f"best {key}")
        return self.open(game, [REPLAYED], kept=True)

    def follow_link(self) -> None:
        if "join" in self.address:
            self._follow_invitation(self.address["join"][:LONGEST_CODE])
        elif screen := next((name for name in links.SCREENS if name in self.address), None):
            self.remember(watch=None)
            self.show(screen)
        else:
            self.open_deal(links.deal_from(self.address))

    def _follow_invitation(self, code: str) -> None:
        """A seat is taken only at the press of a button. Any link to one's own game, even a used one, opens it."""
        shared, invitation = self.shared.get(game_id(code)), self.shared.invitation(code)
        if invitation and (
            invitation.purpose == WATCH or invitation.shared.seat_of(self.data.id) is not None
        ):
            self.open_shared(self.shared.join(code, self.data.id).id)
        elif shared and shared.seat_of(self.data.id) is not None:
            self.open_shared(shared.id)
        else:
            self.remember(join=code)
            self.show("join")

    def open_deal(self, game: Game) -> None:
        """A link's game, or the day's. One already begun goes on, since a second would make both practice."""
        name = links.query_for(game)
        begun = self.data.get("link", name)
        if any(saved.id == begun and not saved.over for saved in self.data.games(MOST_SAVED)):
            self.reopen(begun)
            self.notices.say("You had begun this deal. Here it is as you left it.", good=True)
        else:
            self.open(game)
            if self._autosave and self._autosave.ref:
                self.data.put("link", name, self._autosave.ref.id)

    def resume(self) -> GameSession | None:
        """This tab's own game and set-up position after a reload; in a new tab, the latest game that is going."""
        position = self.recall("position", str)
        try:
            return self._resume_game()
        finally:
            if position:
                self.position = record.loads(position, "The position", self.house_rules)

    def _resume_game(self) -> GameSession | None:
        last = self.recall("game", str) or ""
        if (key := last.removeprefix("best ")) in self.data.names("best"):
            return self.open_best(key)
        if id := self.data.attempt(lambda: self._shared_to_resume(last), None):
            return self.open_shared(id)
        going = (game.id for game in self.data.games(1) if not game.over)
        return self.reopen(last) or next(map(self.reopen, going), None)

    def _shared_to_resume(self, last: str) -> str | None:
        """The one that the tab had open; in a new tab, one that is going and is the visitor's latest game."""
        visitor = self.data.id
        if last:
            found = self.shared.get(last.removeprefix("shared "))
            return found.id if found and visitor in (*found.members, *found.onlookers) else None
        own = max((game.updated for game in self.data.games(1)), default=0.0)
        seated = (one for one in self.shared.listed_for(visitor) if one.seat_of(visitor) is not None)
        return next((one.id for one in seated if not one.over and one.updated > own), None)

    def delete_game(self, id: str) -> Callable[[], None]:
        """Delete a saved game, and close it if it is open. It returns the function that undoes this."""
        restore = self.store.delete_game(self.data.id, id)
        if self._autosave and self._autosave.ref and self._autosave.ref.id == id:
            if self._autosave.session is self.session:
                self.session = None
            self._autosave = None
        return restore

    def delete_shared(self, id: str) -> Callable[[], None]:
        """As `delete_game`, from this visitor's list alone."""
        restore = self.shared.unlist(id, self.data.id)
        if isinstance(self.session, SharedGameSession) and self.session.shared.id == id:
            self.session = None
            self.remember(game=None)
        return restore
