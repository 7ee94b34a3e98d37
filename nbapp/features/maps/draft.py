"""What a designer is working on: one map, what its reader said about it, and changes on trial."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any

from nbapp.analysis.design import checked_map
from nbapp.analysis.fit import misfits
from nbapp.analysis.ticket_deck import with_ticket_deck
from nbapp.board.map import Map
from nbapp.board.reading import DEFAULT_MAP, bundled_maps, load_map
from nbapp.board.writing import as_workbook, as_zip
from nbapp.formats.tables import Upload
from nbapp.games.catalogue import variant
from nbapp.games.rails.settings import RailRules as Rules
from nbapp.games.settings import checked, described
from nbapp.session.browser_session import OWN_PREFIX, BrowserSession

WRITERS = {"xlsx": as_workbook, "zip": as_zip}
WARNINGS = "map warnings"


class MapDraft:
    def __init__(self, browser: BrowserSession) -> None:
        self.browser, self.variant = browser, variant("rdt")
        self.key = DEFAULT_MAP
        self.trials: dict[str, Map] = {}
        """By key, each map with a new deck, trains or players, until it is kept or dropped."""
        self._stored: Map = browser.material(self.variant, self.key)
        self._decks = 0

    @property
    def trial(self) -> Map | None:
        return self.trials.get(self.key)

    @property
    def map(self) -> Map:
        return self.trial or self._stored

    @property
    def own(self) -> bool:
        return self.key.startswith(OWN_PREFIX)

    @property
    def warnings(self) -> list[str]:
        """What would spoil a game on the map as shown, then what was doubtful in its file."""
        stored = self.own and self.browser.get(WARNINGS, self.key)
        return [*misfits(self.map), *(stored["warnings"] if stored else ())]

    def choose(self, key: str) -> None:
        self._stored = self.browser.material(self.variant, key)
        self.key = key

    def open(self, board: Map) -> None:
        """A map from a notebook, which may be a bundled one."""
        if key := next((key for key in bundled_maps() if load_map(key) == board), None):
            self.choose(key)
        else:
            self.keep(board)

    def keep(self, board: Map, warnings: Iterable[str] = ()) -> None:
        """Add a map to the visitor's own, which every panel offers."""
        key = self.browser.add_material(self.variant, self._named_apart(board))
        self.browser.put(WARNINGS, key, {"version": 1, "warnings": list(warnings)})
        self.choose(key)

    def _named_apart(self, board: Map) -> Map:
        """A second 'Wales' becomes 'Wales 2', in games and reports as well as in the lists."""
        shipped = {load_map(key).name for key in bundled_maps()}
        stem = re.sub(r" \d\d?$", "", board.name)
        numbers, data = count(2), board.to_data()
        kind = self.variant.material
        while data["name"] in shipped or self.browser.get(kind, data["name"]) not in (None, data):
            data["name"] = f"{stem[:95]} {next(numbers)}"
        return Map.from_data(data)

    def keep_trial(self) -> None:
        """The file's warnings stay with the version that was read from it."""
        key = self.key
        self.keep(self.map)
        self.trials.pop(key, None)

    def drop_trial(self) -> None:
        self.trials.pop(self.key, None)

    def upload(self, files: Iterable[tuple[str, bytes]]) -> None:
        self.keep(*checked_map([Upload(*file) for file in files]))

    def remove(self) -> None:
        key = self.key
        self.drop_trial()
        self.choose(DEFAULT_MAP)
        self.browser.put(WARNINGS, key, None)
        self.browser.remove_material(self.variant, key)

    def try_deck(self, **wishes: Any) -> None:
        """Each try gives another deck."""
        self.trials[self.key] = with_ticket_deck(self.map, seed=self._decks, **wishes)
        self._decks += 1

    def try_trains(self, trains: object) -> None:
        chosen = checked(described(Rules), {"trains": trains})
        self.variant.resolve_rules(self.map, chosen)
        self._try(settings=self.map.settings | chosen)

    def try_players(self, side: int, players: int) -> None:
        """Side 0 is the fewest and 1 the most. The other gives way."""
        low, high = self.map.players
        self._try(players=[min(low, players), players] if side else [players, max(high, players)])

    def _try(self, **changes: Any) -> None:
        self.trials[self.key] = Map.from_data(self.map.to_data() | changes)
        if self.trial == self._stored:
            self.drop_trial()

    def export(self, form: str) -> tuple[str, bytes]:
        """A file's name and contents."""
        stem = re.sub(r"\W+", "-", self.map.name).strip("-").lower() or "map"
        return f"{stem}.{form}", WRITERS[form](self.map)
