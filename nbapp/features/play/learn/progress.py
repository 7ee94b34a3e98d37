"""How far a visitor is in each guided game. Learn to play and lesson 1 share it."""

from __future__ import annotations

from typing import Any, NamedTuple

from traitlets import HasTraits, Instance, Int

from nbapp.errors import InputError
from nbapp.features.play.learn.guided_game import Entry, GuidedGame
from nbapp.features.play.learn.scripts import SCRIPTS
from nbapp.games.protocol import Move
from nbapp.session.actions import action
from nbapp.session.browser_session import BrowserSession

KIND, VERSION = "guided", 1


class StoredGuide(NamedTuple):
    entries: list[Entry]
    finished: list[Entry]
    """The entries that last reached the end, if any have. Playing again does not undo that."""


class GuideProgress(HasTraits):
    """It is kept as the learner's moves, so it is no saved game and no personal best."""

    guided = Instance(GuidedGame)
    """It is replaced when the game goes anywhere but onwards."""
    entered = Int()
    """How many entries it has."""
    finished = Instance(frozenset)
    """The names of the games that have been played to the end."""

    def __init__(self, browser: BrowserSession, name: str | None = None) -> None:
        """With no name, it opens the first game that is not finished."""
        super().__init__()
        self.data, self.notices = browser.data, browser.notices
        self._read_finished()
        self.open_game(name or self.next_game or next(iter(SCRIPTS)))

    @property
    def name(self) -> str:
        return self.guided.script.name

    @property
    def next_game(self) -> str | None:
        return next((name for name in SCRIPTS if name not in self.finished), None)

    def _item(self, name: str) -> dict[str, Any]:
        return self.data.get(KIND, name) or {"version": VERSION, "entries": [], "finished": []}

    def stored(self, name: str) -> StoredGuide:
        if (item := self._item(name))["version"] != VERSION:
            raise InputError(
                f"A newer Branchline saved your place in “{SCRIPTS[name].title}”. Upgrade to go on."
            )
        return StoredGuide(item["entries"], item["finished"])

    def _read_finished(self) -> None:
        self.finished = frozenset(name for name in SCRIPTS if self._item(name).get("finished"))

    @action
    def open_game(self, name: str) -> None:
        self._seen = self.stored(name).entries
        self._show(GuidedGame(SCRIPTS[name], self._seen))

    def _show(self, guided: GuidedGame) -> None:
        with self.hold_trait_notifications():
            self.guided, self.entered = guided, len(guided.entries)
            self._read_finished()

    def refresh(self) -> None:
        """Read what is stored, which another tab may have changed."""
        if self.stored(self.name).entries != self._seen:
            self.open_game(self.name)
        self._read_finished()

    def _require_unchanged(self) -> None:
        shown = self.guided
        self.refresh()
        if self.guided is not shown:
            raise InputError("This game had moved on in another tab. Here it is as it stands.")

    def _save(self, guided: GuidedGame) -> None:
        name, self._seen = guided.script.name, list(guided.entries)
        finished = self._seen if guided.game.over else self.stored(name).finished
        self.data.put(KIND, name, {"version": VERSION, "entries": self._seen, "finished": finished})
        self._show(guided)

    def enter(self, move: Move | None) -> None:
        self._require_unchanged()
        self.guided.enter(move)
        self._save(self.guided)

    @action
    def read_on(self, _stage: int) -> None:
        """The stage's number keeps a late press from skipping the next one."""
        self.enter(None)

    @action
    def go_back(self) -> None:
        self._require_unchanged()
        self._save(GuidedGame(self.guided.script, self.guided.entries[:-1]))

    @action
    def start_again(self) -> None:
        self._require_unchanged()
        before = self.guided
        self._save(GuidedGame(before.script))
        self.notices.offer_undo("This guided game has started again.", lambda: self._save(before))
