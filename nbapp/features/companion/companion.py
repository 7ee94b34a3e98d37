"""The job that a visitor has open, saved after every tap. Each job keeps one game for each map."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from nbapp.board.map import Map
from nbapp.errors import InputError
from nbapp.features.companion.blocking import Blocking
from nbapp.features.companion.mode import CompanionMode, TableSetup, Tap
from nbapp.features.companion.pairing import Pairing
from nbapp.features.companion.scoring import Scoring
from nbapp.formats.serialize import decode, encode
from nbapp.games import catalogue
from nbapp.games.record import RULES
from nbapp.session.browser_session import BrowserSession
from nbapp.session.observable import Signal

FORMAT, VERSION = "branchline-table", 1
JOBS: dict[str, type[CompanionMode]] = {"pairing": Pairing, "blocker": Blocking, "score": Scoring}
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


class Companion:
    def __init__(self, browser: BrowserSession, board: Map | None = None) -> None:
        """With no map given, it opens where the visitor left off."""
        self.browser, self.changed = browser, Signal()
        self._given = board
        self.job: CompanionMode | None = None
        self.problem = ""
        """Why there is no job: the map does not allow it, or the saved game cannot be read."""
        self._saved: _Saved | None = None
        self._stored: Any = None
        self.resume()

    def resume(self) -> None:
        browser, board = self.browser, self._given
        # A tab's own note wins, so that two tabs can show two jobs.
        last = browser.memory.get(_KIND) or browser.get(_KIND, _OPEN) or {}
        maps = self.maps()
        self.job_name: str = last["job"] if last.get("job") in JOBS else "pairing"
        self.map_key: str = last["map"] if last.get("map") in maps and not board else next(iter(maps))
        self.board = self._map(self.map_key)
        self._load()

    def maps(self) -> dict[str, str]:
        """A label for each map's key."""
        return ({"": self._given.name} if self._given else {}) | self.browser.materials(
            catalogue.variant("rdt")
        )

    def _map(self, key: str) -> Map:
        return (
            self._given if self._given and not key else self.browser.material(catalogue.variant("rdt"), key)
        )

    def open(self, job: str | None = None, map_key: str | None = None) -> None:
        if map_key is not None:
            self.board, self.map_key = self._map(map_key), map_key
        self.job_name = job or self.job_name
        self._load()
        self.changed.send()
        place = {"job": self.job_name, "map": self.map_key}
        self.browser.remember(table=place)
        self.browser.put(_KIND, _OPEN, place)

    @property
    def seat(self) -> int:
        return self._saved.seat if self._saved and self.job and self._saved.seat in self.job.seats else 0

    @property
    def can_undo(self) -> bool:
        return bool(self._saved and (self._saved.game.taps or self._saved.before))

    @property
    def replaced_one(self) -> bool:
        """Whether undo would bring back another game."""
        return bool(self._saved and self._saved.before and len(self._saved.game.taps) <= self._saved.since)

    def choose_seat(self, seat: int) -> None:
        job, saved = self._latest()
        self._keep(job, replace(saved, seat=seat))

    def tap(self, *taps: Tap) -> None:
        job, saved = self._latest()
        try:
            for tap in taps:
                job.take(tap)
        except BaseException:
            self.job = self._played(saved.game)  # all of the taps or none
            raise
        game = _Game(job.setup, job.taps)
        self._keep(job, replace(saved, game=game))

    def undo(self) -> None:
        _, saved = self._latest()
        taps = saved.game.taps
        if saved.before and self.replaced_one:
            saved = _Saved(saved.before)
        elif taps:
            saved = replace(saved, game=replace(saved.game, taps=taps[:-1]), seat=taps[-1].seat)
        self._keep(self._played(saved.game), saved)

    def restart(self) -> None:
        """A new game with the same settings."""
        seed = secrets.randbelow(10**12)
        if self.job is None:
            fresh = _Saved(_Game(JOBS[self.job_name].usual(self.board, seed)))
        else:
            job, saved = self._latest()
            habits = job.habits()
            before = saved.before if job.taps == habits else saved.game
            fresh = _Saved(_Game(replace(job.setup, seed=seed), habits), before=before, since=len(habits))
        self._keep(self._played(fresh.game), fresh)

    def configure(
        self, game: str | None = None, players: int | None = None, settings: Mapping[str, Any] | None = None
    ) -> None:
        """Change the game, the players or all the chosen settings, keeping what has been entered."""
        old, saved = self._latest()
        game = game or old.setup.game
        counts = old.player_counts(self.board, game)
        players = players or min(max(old.setup.players, counts[0]), counts[-1])
        offered = catalogue.variant(game).offered
        chosen = old.setup.settings if settings is None else settings
        kept = {name: value for name, value in chosen.items() if name in offered}
        job = self._played(_Game(TableSetup(game, players, old.setup.seed, kept)))
        try:
            for tap in old.taps:
                if tap.seat in job.seats:
                    job.take(tap)
            job.check_follows(old)
        except InputError as error:
            raise InputError(
                f"That does not fit what you have entered. {error} Undo, or start a new game."
            ) from None
        if len(job.taps) < len(old.taps):
            saved = replace(saved, before=saved.game, since=len(job.taps))
        self._keep(job, replace(saved, game=_Game(job.setup, job.taps)))

    def paired(self) -> list[list[tuple[str, str]]]:
        """The random tickets that each seat has kept in the pairing job on this map."""
        try:
            job = self._played(_read(self.browser.get(_KIND, self._name("pairing"))).game, "pairing")
        except InputError:
            return []
        assert isinstance(job, Pairing)
        return [[ticket.cities for ticket in hand.kept] for hand in job.hands]

    def _name(self, job: str | None = None) -> str:
        return f"{job or self.job_name} {self.board.digest}"

    def _played(self, game: _Game, job: str | None = None) -> CompanionMode:
        return JOBS[job or self.job_name](self.board, game.setup, game.taps)

    def _load(self) -> None:
        self.job, self._saved, self.problem = None, None, ""
        self._stored = data = self.browser.get(_KIND, self._name())
        try:
            saved = (
                _read(data)
                if data
                else _Saved(_Game(JOBS[self.job_name].usual(self.board, secrets.randbelow(10**12))))
            )
            self.job, self._saved = self._played(saved.game), saved
        except InputError as error:
            self.problem = f"The saved game cannot be resumed. {error}" if data else str(error)

    def _latest(self) -> tuple[CompanionMode, _Saved]:
        """A tap made on a stale page must not overwrite what another tab has saved."""
        if self.browser.get(_KIND, self._name()) != self._stored:
            self._load()
            self.changed.send()
            raise InputError("This game went on in another tab. Here it is as it stands; tap again.")
        if not (self.job and self._saved):
            raise InputError(self.problem)
        return self.job, self._saved

    def _keep(self, job: CompanionMode, saved: _Saved) -> None:
        self.job, self._saved, self.problem = job, saved, ""
        data = {"format": FORMAT, "version": VERSION, "rules": RULES, **encode(saved)}
        try:
            self.browser.put(_KIND, self._name(), data)
            self._stored = data
        finally:
            self.changed.send()
