"""What a designer is working on: one map, what its reader said about it, and a deck on trial."""

import re
from collections.abc import Iterable
from typing import Any

from nbapp.analysis.design import checked_map
from nbapp.analysis.ticket_deck import with_ticket_deck
from nbapp.app.visit import OWN_PREFIX, Visit
from nbapp.board.map import Map
from nbapp.board.reading import DEFAULT_MAP, bundled_maps, load_map
from nbapp.board.tables import Upload
from nbapp.board.writing import as_workbook, as_zip
from nbapp.games.catalogue import variant

WRITERS = {"xlsx": as_workbook, "zip": as_zip}
WARNINGS = "map warnings"


class Workshop:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.variant = visit, variant("rdt")
        self.key = DEFAULT_MAP
        self.trial: Map | None = None
        """The map with a generated deck, until it is kept or dropped."""
        self._stored: Map = visit.material(self.variant, self.key)
        self._decks = 0

    @property
    def map(self) -> Map:
        return self.trial or self._stored

    @property
    def own(self) -> bool:
        return self.key.startswith(OWN_PREFIX)

    @property
    def warnings(self) -> list[str]:
        stored = self.own and self.visit.get(WARNINGS, self.key)
        return list(stored["warnings"]) if stored else []

    def choose(self, key: str) -> None:
        self._stored = self.visit.material(self.variant, key)
        self.key, self.trial = key, None

    def open(self, board: Map) -> None:
        """A map from a notebook, which may be a bundled one."""
        if key := next((key for key in bundled_maps() if load_map(key) == board), None):
            self.choose(key)
        else:
            self.keep(board)

    def keep(self, board: Map, warnings: Iterable[str] = ()) -> None:
        """Add a map to the visitor's own, which every panel offers."""
        key = self.visit.add_material(self.variant, board)
        self.visit.put(WARNINGS, key, {"version": 1, "warnings": list(warnings)})
        self.choose(key)

    def upload(self, files: Iterable[tuple[str, bytes]]) -> None:
        self.keep(*checked_map([Upload(*file) for file in files]))

    def remove(self) -> None:
        key = self.key
        self.choose(DEFAULT_MAP)
        self.visit.put(WARNINGS, key, None)
        self.visit.remove_material(self.variant, key)

    def try_deck(self, **wishes: Any) -> None:
        """Each try gives another deck."""
        self.trial = with_ticket_deck(self._stored, seed=self._decks, **wishes)
        self._decks += 1

    def export(self, form: str) -> tuple[str, bytes]:
        """A file's name and contents."""
        stem = re.sub(r"\W+", "-", self.map.name).strip("-").lower() or "map"
        return f"{stem}.{form}", WRITERS[form](self.map)
