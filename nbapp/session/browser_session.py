"""One browser tab: who is there, what they have stored, and the game that they have open."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from nbapp.english import count
from nbapp.errors import InputError
from nbapp.games.game import Game
from nbapp.games.protocol import Variant
from nbapp.jobs.cores import shared
from nbapp.session import bests
from nbapp.session.game_session import GameSession
from nbapp.session.observable import Signal
from nbapp.session.store import SavedGame, SaveRef, Store

OWNER = "owner"
"""The one visitor on one's own machine, whatever the port or browser."""
OWN_PREFIX = "own:"


class BrowserSession:
    def __init__(self, store: Store | None = None) -> None:
        self.store = store or Store()
        self.visitor: str | None = None
        """None until the browser has said hello."""
        self.memory: dict[str, Any] = {}
        """Small notes that the tab keeps across a reload."""
        self.address: dict[str, str] = {}
        """The query in the tab's address."""
        self.session: GameSession | None = None
        self.arrived, self.opened = Signal(), Signal()
        self.remembered, self.materials_changed = Signal(), Signal()

    def arrive(
        self,
        browser_id: str = "",
        memory: dict[str, Any] | None = None,
        address: dict[str, str] | None = None,
    ) -> None:
        if self.visitor is None:
            self.visitor = self.identify(browser_id)
            self.memory, self.address = memory or {}, address or {}
            self.arrived.send()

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

    def remember(self, **notes: Any) -> None:
        if self.memory | notes != self.memory:
            self.memory = self.memory | notes
            self.remembered.send()

    @property
    def _id(self) -> str:
        if self.visitor is None and shared():
            raise InputError("The page is still loading.")
        return self.visitor or OWNER

    def get(self, kind: str, name: str) -> Any:
        return self.store.get(self._id, kind, name)

    def put(self, kind: str, name: str, value: Any) -> None:
        self.store.put(self._id, kind, name, value)

    def names(self, kind: str) -> list[str]:
        return self.store.names(self._id, kind)

    def materials(self, variant: Variant) -> dict[str, str]:
        """The maps or decks on offer: a label for each key."""
        own = self.names(variant.material) if self.visitor else []
        shipped = {key: variant.load(key).name for key in variant.bundled()}
        return shipped | {OWN_PREFIX + name: f"{name} (yours)" for name in own}

    def material(self, variant: Variant, key: str) -> Any:
        if key in variant.bundled():
            return variant.load(key)
        if (data := self.get(variant.material, key.removeprefix(OWN_PREFIX))) is None:
            raise InputError(f"You have no {variant.material} called {key.removeprefix(OWN_PREFIX)!r}.")
        return variant.restore(data)

    def add_material(self, variant: Variant, material: Any) -> str:
        """Keep an uploaded map or deck, and return its key. Another of the same name is kept too."""
        data, name, copies = material.to_data(), str(material.name), 1
        while self.get(variant.material, name) not in (None, data):
            copies += 1
            name = f"{material.name} {copies}"
        self.put(variant.material, name, data)
        self.materials_changed.send()
        return OWN_PREFIX + name

    def remove_material(self, variant: Variant, key: str) -> None:
        self.put(variant.material, key.removeprefix(OWN_PREFIX), None)
        self.materials_changed.send()

    def games(self, most: int = 30) -> list[SavedGame]:
        return self.store.games(self._id, most)

    def delete_game(self, id: str) -> None:
        self.store.delete_game(self._id, id)

    def open(self, game: Game, practice: Iterable[str] = (), slot: SaveRef | None = None) -> GameSession:
        """Show a game in the stepper and autosave it from now on. Bots play any moves that they owe."""
        self.session = session = GameSession(game, practice, Autosave(self, game, slot))
        self.opened.send()
        if game.history.head.children:
            session.save()
        else:
            session.run_bots()
        return session

    def reopen(self, id: str) -> GameSession | None:
        if (found := self.store.load_game(self._id, id)) is None:
            return None
        game, slot, practice = found
        return self.open(game, practice, slot)

    def resume(self) -> GameSession | None:
        """This tab's own game after a reload; in a new tab, the latest game if it is still going."""
        own = self.reopen(str(self.memory["game"])) if "game" in self.memory else None
        return own or next((self.reopen(game.id) for game in self.games(1) if not game.over), None)


class Autosave:
    """Writes a session's changes to the store, and judges a game played alone when it ends."""

    def __init__(self, browser: BrowserSession, game: Game, slot: SaveRef | None) -> None:
        self.browser, self.slot = browser, slot
        self.seats = list(game.seats)
        self.written: object = None

    def __call__(self, session: GameSession) -> None:
        browser, game = self.browser, session.game
        if self.slot is None:
            self._note_deal(session)
        elif self.written is None:
            # Merely reopened: leave it free for the tab that is playing it.
            self.written = self._progress(session)
        if game.seats != self.seats:
            # A person took a bot's seat: the bots' game is kept too.
            self.slot, self.seats = None, list(game.seats)
        if (
            self.written != self._progress(session)
            or self.slot is None
            or self.slot.moves < len(game.history.nodes) - 1
        ):
            self._write(session)
        assert self.slot
        browser.remember(game=self.slot.id)
        if not game.finished:
            session.verdict = ""
        elif game.players == 1 and session.people and not session.verdict:
            session.verdict = bests.judge(browser, session)

    @staticmethod
    def _progress(session: GameSession) -> object:
        return session.game.history.head.id, len(session.practice)

    def _note_deal(self, session: GameSession) -> None:
        deal = f"{session.game.material.digest} {session.game.seed}"
        if self.browser.get("deal", deal) and not session.practice:
            session.practice.append("a deal already played")
        self.browser.put("deal", deal, True)

    def _write(self, session: GameSession) -> None:
        game = session.game
        summary = _summary(session)
        slot = self.browser.store.save_game(self.browser._id, self.slot, game, summary, session.practice)
        if slot is None:  # another tab went on from here first: keep both games
            session.practice.append("a deal played in two tabs")
            slot = self.browser.store.save_game(self.browser._id, None, game, summary, session.practice)
        self.slot, self.written = slot, self._progress(session)


def _summary(session: GameSession) -> str:
    """'Classic, USA: Blue 98, Red (planner) 114'."""
    game = session.game
    who = [seat.name + f" ({seat.bot})" * bool(seat.bot) for seat in game.seats]
    if game.over:
        who = [f"{name} {score['total']}" for name, score in zip(who, game.scores(), strict=True)]
    notes = [f"{count(game.turns, 'turn')} in"] * (not game.over)
    notes += ["house rules"] * bool(bests.house_rules(game)) + session.practice[:1]
    return "; ".join([f"{game.variant.title}, {game.material.name}: {', '.join(who)}", *notes])
