"""What a designer is working on: one map, what its reader said about it, and changes on trial."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from traitlets import HasTraits, Instance, Tuple, Unicode

from nbapp.analysis.design import checked_map
from nbapp.analysis.fit import misfits
from nbapp.analysis.ticket_deck import with_ticket_deck
from nbapp.board.map import Map, unused_name
from nbapp.board.reading import DEFAULT_MAP, bundled_maps, load_map
from nbapp.errors import InputError
from nbapp.formats.tables import Upload
from nbapp.games.catalogue import variant
from nbapp.games.rails.settings import RailRules
from nbapp.games.settings import checked, described
from nbapp.session.browser_session import BrowserSession
from nbapp.session.library import OWN_PREFIX
from nbapp.session.traits import on_change

WARNINGS, TRIALS = "map warnings", "map trial"
"""The kinds of item that are stored under a map's key."""


def renamed(board: Map, name: str) -> Map:
    return Map.from_data(board.to_data() | {"name": name})


def file_stem(board: Map) -> str:
    return re.sub(r"\W+", "-", board.name).strip("-").lower() or "map"


class MapDraft(HasTraits):
    """Changes are stored as they are made, each on top of whatever another tab has stored."""

    key = Unicode()
    original = Instance(Map)
    trial: Instance[Map | None] = Instance(Map, allow_none=True)
    """The map with a new deck, trains, players or name, until that is kept or dropped."""
    changed_keys = Tuple()
    """Of all the maps that have a trial."""
    file_warnings = Tuple()

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__()
        self.data, self.library, self.variant = browser.data, browser.library, variant("rdt")
        self._stored: Any = None
        self.choose(DEFAULT_MAP)
        on_change(self.library, self._leave_removed_map, "own")

    @property
    def map(self) -> Map:
        return self.trial or self.original

    @property
    def own(self) -> bool:
        return self.key.startswith(OWN_PREFIX)

    @property
    def warnings(self) -> list[str]:
        """What would spoil a game on the map as shown, then what was doubtful in its file."""
        return [*misfits(self.map), *self.file_warnings]

    def choose(self, key: str) -> None:
        original, stored = self.library.load(self.variant, key), self.data.get(TRIALS, key)
        trial, warnings = stored and Map.from_data(stored["map"]), self.data.get(WARNINGS, key)
        with self.hold_trait_notifications():
            self.key, self.original, self.trial, self._stored = key, original, trial, stored
            self.file_warnings = tuple(warnings["warnings"] if warnings else ())
            self.changed_keys = tuple(self.data.names(TRIALS))

    def _leave_removed_map(self) -> None:
        if self.key not in self.library.labels(self.variant):
            self.choose(DEFAULT_MAP)

    def catch_up(self) -> bool:
        """Load what another tab has stored, and say whether that changed the map."""
        shown, stored = self.map, self.data.get(TRIALS, self.key)
        if self.data.problem and stored is None:
            return False
        self.library.reload()
        if stored != self._stored:
            self.choose(self.key)
        return self.map != shown

    def _refuse_if_stale(self) -> None:
        if self.catch_up():
            raise InputError("This map was changed in another tab. Here it is as it stands; try again.")

    def _add(self, board: Map, warnings: Iterable[str] = ()) -> str:
        """Add a map to the visitor's own, which every panel offers, and return its key."""
        key = self.library.add(self.variant, renamed(board, unused_name(board.name, self._taken_for(board))))
        self.data.put(WARNINGS, key, {"version": 1, "warnings": list(warnings)})
        return key

    def _taken_for(self, board: Map) -> Callable[[str], bool]:
        """The test of whether a name is that of a different map."""
        bundled, data = {load_map(key).name for key in bundled_maps()}, board.to_data()
        return lambda name: name in bundled or self.data.get("map", name) not in (None, data | {"name": name})

    def upload(self, files: Iterable[tuple[str, bytes]]) -> None:
        self.choose(self._add(*checked_map([Upload(*file) for file in files])))

    def rename(self, name: str) -> None:
        """A map of one's own is renamed at once. With changes on trial, it names the version to be kept."""
        self._refuse_if_stale()
        if not name:
            raise InputError("A map needs a name.")
        if name == self.map.name:
            return
        if name != self.original.name and (self._taken_for(self.map)(name) or name in self.data.names("map")):
            raise InputError(f"There is already a map called {name}.")
        if self.trial or not self.own:
            self._try(renamed(self.map, name))
        else:
            old = self.key
            self.choose(self._add(renamed(self.map, name), self.file_warnings))
            self._delete(old)

    def remove(self) -> Callable[[], None]:
        """It returns the function that undoes this."""
        self._refuse_if_stale()
        original, warnings, stored = self.original, self.file_warnings, self._stored
        self._delete(self.key)
        return lambda: self._store(self._add(original, warnings), stored)

    def _delete(self, key: str) -> None:
        for kind in (WARNINGS, TRIALS):
            self.data.put(kind, key, None)
        self.library.remove(self.variant, key)

    def keep_trial(self) -> None:
        """The file's warnings stay with the version that was read from it."""
        self._refuse_if_stale()
        key = self._add(self.map)
        self.data.put(TRIALS, self.key, None)
        self.choose(key)

    def drop_trial(self) -> Callable[[], None]:
        """It returns the function that undoes this."""
        self._refuse_if_stale()
        return self._try(self.original)

    def try_deck(self, **wishes: Any) -> Callable[[], None]:
        """Each try gives another deck. It returns the function that undoes this."""
        self._refuse_if_stale()
        return self._try(with_ticket_deck(self.map, seed=self._decks, **wishes), decks=1)

    def try_trains(self, trains: int) -> None:
        self._refuse_if_stale()
        chosen = checked(described(RailRules), {"trains": trains})
        self.variant.resolve_rules(self.map, chosen)
        self._try(Map.from_data(self.map.to_data() | {"settings": self.map.settings | chosen}))

    def try_players(self, side: int, players: int) -> None:
        """Side 0 is the fewest and 1 the most. The other gives way."""
        self._refuse_if_stale()
        low, high = self.map.players
        span = [min(low, players), players] if side else [players, max(high, players)]
        self._try(Map.from_data(self.map.to_data() | {"players": span}))

    @property
    def _decks(self) -> int:
        """How many have been tried, which seeds the next."""
        return int(self._stored["decks"]) if self._stored else 0

    def _try(self, board: Map, decks: int = 0) -> Callable[[], None]:
        key, before = self.key, self._stored
        stored = {"version": 1, "map": board.to_data(), "decks": self._decks + decks}
        self._store(key, None if board == self.original and not decks else stored)
        return lambda: self._store(key, before)

    def _store(self, key: str, stored: Any) -> None:
        self.data.put(TRIALS, key, stored)
        self.choose(key)
