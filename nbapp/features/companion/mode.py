"""What the three modes share. A mode is its setup and its taps; all else is worked out from those."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, ClassVar

from nbapp.board.map import Map
from nbapp.errors import IllegalMove, InputError, refuse, unknown
from nbapp.games import catalogue
from nbapp.games.chance import Seeded
from nbapp.games.rails.settings import RailRules
from nbapp.games.settings import SettingInfo, checked, described


@dataclass(frozen=True)
class Tap:
    """One thing that a person told the companion. Each mode says which kinds it takes."""

    kind: str
    seat: int = 0
    cities: tuple[str, ...] = ()
    """A card's or a station's city, the two of a route or ticket, or red and blue by turns."""
    number: int | None = None
    """A track's place in its link, or a printed ticket's points."""
    colour: str = ""
    """Of a player's trains."""


@dataclass(frozen=True)
class TableSetup:
    game: str
    players: int
    seed: int
    settings: dict[str, Any] = field(default_factory=dict)
    """Only those chosen; the game and the map give the rest."""


class CompanionMode:
    """A subclass has a method `_on_KIND` for each kind of tap, which refuses before it changes anything."""

    games: ClassVar[tuple[str, ...]]
    """The games that it serves, the default first."""
    setting_names: ClassVar[tuple[str, ...]]
    """The settings that bear on it."""

    def __init__(self, board: Map, setup: TableSetup, taps: tuple[Tap, ...] = ()) -> None:
        if setup.game not in self.games:
            raise unknown("game", setup.game, self.games)
        self.board, self.setup, self.variant = board, setup, catalogue.variant(setup.game)
        if setup.players not in self.player_counts(board, setup.game):
            raise InputError(f"{self.variant.title} on {board.name} is not for {setup.players} players.")
        self.rules: RailRules = self.variant.resolve_rules(
            board, checked(self.offered_settings, setup.settings)
        )
        self.chance = Seeded(setup.seed)
        self.taps: tuple[Tap, ...] = ()
        self._start()
        for tap in taps:
            self.take(tap)

    @classmethod
    def player_counts(cls, board: Map, game: str) -> range:
        low, high = catalogue.variant(game).players
        return range(1, 2) if high == 1 else range(max(low, board.players[0]), board.players[1] + 1)

    @classmethod
    def usual(cls, board: Map, seed: int) -> TableSetup:
        game = cls.games[0]
        return TableSetup(game, cls.player_counts(board, game)[0], seed)

    @property
    def offered_settings(self) -> dict[str, SettingInfo]:
        """The settings that a person may choose here."""
        names = [name for name in self.setting_names if name in self.variant.offered]
        return described(RailRules, [name for name in names if self.board.tickets or name != "tickets"])

    @property
    def seats(self) -> list[int]:
        return list(range(self.setup.players))

    def take(self, tap: Tap) -> None:
        action = getattr(self, f"_on_{tap.kind}", None)
        if action is None or tap.seat not in self.seats:
            raise IllegalMove(f"Player {tap.seat + 1} cannot enter {tap.kind!r} here.")
        for city in tap.cities:
            self.board.city(city)
        action(tap)
        self.taps += (tap,)

    def position_parts(self) -> dict[str, Any] | None:
        """The real board as `set_up` takes it, if this mode knows it."""
        return None

    def lasting_taps(self) -> tuple[Tap, ...]:
        """The taps that a new game starts with, so that a choice such as a colour is made once."""
        return ()

    def check_same_history(self, old: CompanionMode) -> None:
        """Refuse new settings under which the same taps would have told another story."""

    def _start(self) -> None:
        raise NotImplementedError


def cities_of(tap: Tap, wanted: int) -> tuple[str, ...]:
    refuse(None if len(tap.cities) == wanted else f"Choose {'a city' if wanted == 1 else 'two cities'}.")
    return tap.cities
