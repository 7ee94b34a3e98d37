"""The mode that a visitor has open, saved after every tap. Each mode keeps one game for each map."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from traitlets import HasTraits, Instance, Unicode

from nbapp.board.reading import DEFAULT_MAP
from nbapp.errors import InputError
from nbapp.features.companion.blocking import Blocking
from nbapp.features.companion.mode import CompanionMode, TableSetup, Tap
from nbapp.features.companion.pairing import Pairing
from nbapp.features.companion.scoring import Scoring
from nbapp.formats.serialize import decode, encode
from nbapp.games import catalogue
from nbapp.games.record_writing import RULES
from nbapp.session.browser_session import BrowserSession
from nbapp.session.traits import on_change

FORMAT, VERSION = "branchline-table", 1
MODES: dict[str, type[CompanionMode]] = {"pairing": Pairing, "blocker": Blocking, "score": Scoring}
_KIND, _OPEN = "table", "open"


@dataclass(frozen=True)
class _Game:
    setup: TableSetup
    taps: tuple[Tap, ...] = ()


@dataclass(frozen=True)
class _Saved:
    game: _Game
    seat: int = 0
    before: _Game | None = None
    """The game that this one replaced, which undo brings back..."""
    since: int = 0
    """...when this one is down to so many taps."""


def _read(data: Any) -> _Saved:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("It is not a table game.")
    if (
        decode(int, data.get("version"), "version") > VERSION
        or decode(int, data.get("rules"), "rules") > RULES
    ):
        raise InputError("A newer Branchline saved it; upgrade to go on with it.")
    return decode(_Saved, data, "table")


class Companion(HasTraits):
    """`mode` is the saved game, played. It is up to date whenever a trait changes."""

    mode_name = Unicode()
    map_key = Unicode()
    saved: Instance[_Saved | None] = Instance(_Saved, allow_none=True)
    problem = Unicode()
    """Why there is no mode: the map does not allow it, or the saved game cannot be read."""

    def __init__(self, browser: BrowserSession) -> None:
        """It opens where the visitor left off."""
        super().__init__()
        self.browser, self.variant = browser, catalogue.variant("rdt")
        self.mode: CompanionMode | None = None
        self._stored: Any = None
        # A tab's own note wins, so that two tabs can show two modes.
        last = browser.recall(_KIND, dict[str, str]) or browser.data.get(_KIND, _OPEN) or {}
        self._show(
            last["job"] if last.get("job") in MODES else "pairing",
            last["map"] if last.get("map") in browser.library.labels(self.variant) else DEFAULT_MAP,
        )
        on_change(browser.library, self._library_changed, "own")

    def open(self, mode: str | None = None, map_key: str | None = None) -> None:
        self._show(mode or self.mode_name, map_key or self.map_key)
        self.browser.data.put(_KIND, _OPEN, {"job": self.mode_name, "map": self.map_key})

    def _show(self, mode: str, map_key: str) -> None:
        self.board = self.browser.library.load(self.variant, map_key)
        with self.hold_trait_notifications():
            self.mode_name, self.map_key = mode, map_key
            self._load(self.browser.data.get(_KIND, self._name()))
        self.browser.remember(table={"job": mode, "map": map_key})

    def _library_changed(self) -> None:
        if self.map_key not in self.browser.library.labels(self.variant):
            self.open(map_key=DEFAULT_MAP)

    def catch_up(self) -> bool:
        """Load what another tab has saved, and say whether there was anything."""
        data = self.browser.data.get(_KIND, self._name())
        if data == self._stored or (data is None and self.browser.data.problem):
            return False
        self._load(data)
        return True

    @property
    def unreadable(self) -> bool:
        """Whether a game is stored that cannot be resumed."""
        return self.mode is None and self._stored is not None

    @property
    def seat(self) -> int:
        return self.saved.seat if self.saved and self.mode and self.saved.seat in self.mode.seats else 0

    @property
    def can_undo(self) -> bool:
        return bool(self.saved and (self.saved.game.taps or self.saved.before))

    @property
    def undo_restores_game(self) -> bool:
        """Whether undo would bring back another game."""
        return bool(self.saved and self.saved.before and len(self.saved.game.taps) <= self.saved.since)

    def choose_seat(self, seat: int) -> None:
        mode, saved = self._latest()
        self._keep(mode, replace(saved, seat=seat))

    def tap(self, *taps: Tap) -> None:
        mode, saved = self._latest()
        try:
            for tap in taps:
                mode.take(tap)
        except BaseException:
            self.mode = self._played(saved.game)  # all of the taps or none
            raise
        game = _Game(mode.setup, mode.taps)
        self._keep(mode, replace(saved, game=game))

    def undo(self) -> None:
        _, saved = self._latest()
        taps = saved.game.taps
        if saved.before and self.undo_restores_game:
            saved = _Saved(saved.before)
        elif taps:
            saved = replace(saved, game=replace(saved.game, taps=taps[:-1]), seat=taps[-1].seat)
        self._keep(self._played(saved.game), saved)

    def restart(self) -> None:
        """A new game with the same settings."""
        seed = secrets.randbelow(10**12)
        if self.mode is None:
            self._refuse_if_stale()
            fresh = _Saved(_Game(MODES[self.mode_name].usual(self.board, seed)))
        else:
            mode, saved = self._latest()
            lasting_taps = mode.lasting_taps()
            before = saved.before if mode.taps == lasting_taps else saved.game
            fresh = _Saved(
                _Game(replace(mode.setup, seed=seed), lasting_taps), before=before, since=len(lasting_taps)
            )
        self._keep(self._played(fresh.game), fresh)

    def configure(
        self, game: str | None = None, players: int | None = None, settings: Mapping[str, Any] | None = None
    ) -> bool:
        """Change the game, the players or all the chosen settings, and say whether a player's entries went."""
        old, saved = self._latest()
        game = game or old.setup.game
        counts = old.player_counts(self.board, game)
        players = players or min(max(old.setup.players, counts[0]), counts[-1])
        offered = catalogue.variant(game).offered
        chosen = old.setup.settings if settings is None else settings
        kept = {name: value for name, value in chosen.items() if name in offered}
        mode = self._played(_Game(TableSetup(game, players, old.setup.seed, kept)))
        try:
            for tap in old.taps:
                if tap.seat in mode.seats:
                    mode.take(tap)
            mode.check_same_history(old)
        except InputError as error:
            raise InputError(
                f"That does not fit what you have entered. {error} Undo, or start a new game."
            ) from None
        if dropped := len(mode.taps) < len(old.taps):
            saved = replace(saved, before=saved.game, since=len(mode.taps))
        self._keep(mode, replace(saved, game=_Game(mode.setup, mode.taps)))
        return dropped

    def paired(self) -> list[list[tuple[str, str]]]:
        """The random tickets that each seat has kept in the pairing mode on this map."""
        try:
            mode = self._played(_read(self.browser.data.get(_KIND, self._name("pairing"))).game, "pairing")
        except InputError:
            return []
        assert isinstance(mode, Pairing)
        return [[ticket.cities for ticket in hand.kept] for hand in mode.hands]

    def _name(self, mode: str | None = None) -> str:
        return f"{mode or self.mode_name} {self.board.digest}"

    def _played(self, game: _Game, mode: str | None = None) -> CompanionMode:
        return MODES[mode or self.mode_name](self.board, game.setup, game.taps)

    def _load(self, data: Any) -> None:
        self._stored = data
        try:
            usual = MODES[self.mode_name].usual
            saved = _read(data) if data else _Saved(_Game(usual(self.board, secrets.randbelow(10**12))))
            mode = self._played(saved.game)
        except InputError as error:
            self._set(None, None, f"The saved game cannot be resumed. {error}" if data else str(error))
        else:
            self._set(mode, saved)

    def _refuse_if_stale(self) -> None:
        """A tap made on a stale page must not overwrite what another tab has saved."""
        if self.catch_up():
            raise InputError("This game went on in another tab. Here it is as it stands; tap again.")

    def _latest(self) -> tuple[CompanionMode, _Saved]:
        self._refuse_if_stale()
        if not (self.mode and self.saved):
            raise InputError(self.problem)
        return self.mode, self.saved

    def _keep(self, mode: CompanionMode, saved: _Saved) -> None:
        self._stored = {"format": FORMAT, "version": VERSION, "rules": RULES, **encode(saved)}
        self.browser.data.put(_KIND, self._name(), self._stored)
        self._set(mode, saved)

    def _set(self, mode: CompanionMode | None, saved: _Saved | None, problem: str = "") -> None:
        with self.hold_trait_notifications():
            self.mode, self.saved, self.problem = mode, saved, problem
