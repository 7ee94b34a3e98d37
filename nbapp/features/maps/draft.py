"""What a designer is working on: one map, what its reader said about it, and the changes made to it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from traitlets import HasTraits, Instance, Tuple, Unicode

from nbapp.analysis.design import checked_map
from nbapp.board.map import Map, unused_name
from nbapp.board.picture import Picture, read_picture
from nbapp.board.reading import DEFAULT_MAP, bundled_maps, load_map
from nbapp.errors import InputError
from nbapp.features.maps.editor.edits import set_picture, settled
from nbapp.features.maps.editor.sketch import Sketch, sketch_of
from nbapp.features.maps.editor.storage import sketch_from_data, sketch_to_data
from nbapp.formats import sources
from nbapp.formats.serialize import decode, encode
from nbapp.formats.tables import Upload
from nbapp.games.catalogue import variant
from nbapp.games.rails.settings import rules_of
from nbapp.session.browser_session import BrowserSession
from nbapp.session.library import OWN_PREFIX
from nbapp.session.traits import on_change

WARNINGS, KEPT, PLAYTESTS = "map warnings", "map sketch", "map playtests"
TRIALS, PICTURES = "map draft", "map draft picture"
"""The kinds of item under a map's key. KEPT is the sketch that a map was kept from, which knows what is fixed."""
NEW_PREFIX = "new:"
"""Of the key of a draft that began as an empty page."""
MOST_UNDOS = 200


def file_stem(board: Map) -> str:
    return re.sub(r"\W+", "-", board.name).strip("-").lower() or "map"


def game_for(board: Map, players: int) -> tuple[str, Map]:
    """Classic, once the map has the tickets to deal to so many players.

    Until then it is random tickets, on a copy without the printed ones, which only the first seats would get.
    """
    short = sum(not ticket.long for ticket in board.tickets)
    if short and short >= rules_of(board).printed_dealt * max(2, players):
        return "classic", board
    return "rdt", board.replace(tickets=())


class MapDraft(HasTraits):
    """Changes are stored as they are made, each on top of whatever another tab has stored."""

    key = Unicode()
    original: Instance[Map | None] = Instance(Map, allow_none=True)
    """None for a draft that began as an empty page."""
    trial: Instance[Sketch | None] = Instance(Sketch, allow_none=True)
    """The map with its changes, until they are kept or dropped."""
    earlier, later = Tuple(), Tuple()
    """The sketches that undo and redo lead to, the nearest last."""
    changed_keys = Tuple()
    """Of all the maps that have a trial."""
    file_warnings = Tuple()

    def __init__(self, browser: BrowserSession, key: str = DEFAULT_MAP) -> None:
        """It opens the map of this key, if that is still there."""
        super().__init__()
        self.data, self.library, self.variant = browser.data, browser.library, variant("rdt")
        self._stored: Any = None
        self._unchanged = Sketch()
        try:
            self.choose(key)
        except InputError:
            self.choose(DEFAULT_MAP)
        on_change(self.library, self._leave_removed_map, "own")

    @property
    def sketch(self) -> Sketch:
        return self.trial or self._unchanged

    @property
    def map(self) -> Map:
        """An unfinished draft raises an InputError that says what it lacks."""
        return self.sketch.map if self.trial or not self.original else self.original

    @property
    def own(self) -> bool:
        return self.key.startswith(OWN_PREFIX)

    @property
    def labels(self) -> dict[str, str]:
        """For each key that can be chosen."""
        changed = self.changed_keys
        labels = {
            key: text + ", changed" * (key in changed)
            for key, text in self.library.labels(self.variant).items()
        }
        for key in sorted(filter(_is_new, {*changed, self.key})):
            stored = key != self.key and self.data.get(TRIALS, key)
            labels[key] = f"{stored['sketch']['name'] if stored else self.sketch.name} (draft)"
        return labels

    def choose(self, key: str) -> None:
        original = None if _is_new(key) else self.library.load(self.variant, key)
        unchanged = (
            self._unchanged if (key, original) == (self.key, self.original) else self._sketch(key, original)
        )
        stored, warnings = self.data.get(TRIALS, key), self.data.get(WARNINGS, key)
        picture = stored and stored["picture"] and self.data.get(PICTURES, key)
        trial = stored and sketch_from_data(
            stored, decode(Picture, picture, "The picture") if picture else None
        )
        self._stored, self._unchanged = stored, unchanged
        with self.hold_trait_notifications():
            self.key, self.original, self.trial, self.earlier, self.later = key, original, trial, (), ()
            self.file_warnings = tuple(warnings["warnings"] if warnings else ())
            self.changed_keys = tuple(self.data.names(TRIALS))

    def _sketch(self, key: str, original: Map | None) -> Sketch:
        if original is None:
            return Sketch()
        if kept := self.data.get(KEPT, key):
            return replace(sketch_from_data(kept, original.appearance.picture), name=original.name)
        return sketch_of(original)

    def start_new(self) -> None:
        drafts = self.data.names(TRIALS)
        self.choose(next(key for n in count(1) if (key := f"{NEW_PREFIX}{n}") not in drafts))
        self.data.put(PLAYTESTS, self.key, None)  # of a draft that had this key and was dropped

    def _leave_removed_map(self) -> None:
        if self.own and self.key not in self.library.labels(self.variant):
            self.choose(DEFAULT_MAP)

    def catch_up(self) -> bool:
        """Load what another tab has stored, and say whether that changed the map."""
        shown, stored = self.sketch, self.data.get(TRIALS, self.key)
        if self.data.problem and stored is None:
            return False
        self.library.reload()
        if stored != self._stored:
            self.choose(self.key)
        return self.sketch != shown

    def _refuse_if_stale(self) -> None:
        if self.catch_up():
            raise InputError("This map was changed in another tab. Here it is as it stands; try again.")

    def edit(self, change: Callable[..., Sketch], *arguments: Any, **keywords: Any) -> bool:
        """Apply one of `editor.edits` as a step that can be undone, and say whether it changed anything."""
        self._refuse_if_stale()
        before = self.sketch
        sketch = settled(before, change(before, *arguments, **keywords))
        if sketch != before:
            self._store(sketch, (*self.earlier, before)[-MOST_UNDOS:], ())
        return sketch != before

    def undo(self) -> None:
        self._refuse_if_stale()
        if self.earlier:
            self._store(self.earlier[-1], self.earlier[:-1], (*self.later, self.sketch))

    def redo(self) -> None:
        self._refuse_if_stale()
        if self.later:
            self._store(self.later[-1], (*self.earlier, self.sketch), self.later[:-1])

    def drop_trial(self) -> None:
        """`undo` brings it back."""
        self._refuse_if_stale()
        self._store(self._unchanged, (*self.earlier, self.sketch), ())

    def _store(self, sketch: Sketch, earlier: tuple[Sketch, ...], later: tuple[Sketch, ...]) -> None:
        trial = None if sketch == self._unchanged else sketch
        stored = trial and sketch_to_data(trial)
        if (stored and stored["picture"]) != (self._stored and self._stored["picture"]):
            self.data.put(PICTURES, self.key, encode(trial and trial.appearance.picture))
        self.data.put(TRIALS, self.key, stored)
        self._stored = stored
        with self.hold_trait_notifications():
            self.trial, self.earlier, self.later = trial, earlier, later
            self.changed_keys = tuple(self.data.names(TRIALS))

    def _items(self, key: str, *kinds: str) -> dict[str, Any]:
        return {kind: self.data.get(kind, key) for kind in kinds}

    def _add(self, board: Map, items: dict[str, Any]) -> str:
        """Add a map to the visitor's own, which every panel offers, with items by kind. It returns the key."""
        key = self.library.add(self.variant, board.renamed(unused_name(board.name, self._taken_for(board))))
        for kind, item in items.items():
            self.data.put(kind, key, item)
        return key

    def _taken_for(self, board: Map) -> Callable[[str], bool]:
        """The test of whether a name is that of a different map."""
        bundled, data = {load_map(key).name for key in bundled_maps()}, board.to_data()
        return lambda name: name in bundled or self.data.get("map", name) not in (None, data | {"name": name})

    def upload(self, files: Iterable[tuple[str, bytes]]) -> None:
        """A map of the same name is its previous version. A picture by itself starts a new map."""
        uploads = [Upload(*file) for file in files]
        if len(uploads) == 1 and uploads[0].name.lower().endswith(sources.PICTURES):
            picture = read_picture(*uploads[0])
            self.start_new()
            self.edit(set_picture, picture)
            return
        board, warnings = checked_map(uploads)
        items = self._items(OWN_PREFIX + board.name, PLAYTESTS)
        self.choose(self._add(board, items | {WARNINGS: {"version": 1, "warnings": list(warnings)}}))

    def rename(self, name: str) -> None:
        """A map of one's own is renamed at once. With changes on trial, it names the version to be kept."""
        self._refuse_if_stale()
        if not name:
            raise InputError("A map needs a name.")
        if name == self.sketch.name:
            return
        taken = {*self.data.names("map"), *(load_map(key).name for key in bundled_maps())}
        if name != self._unchanged.name and name in taken:
            raise InputError(f"There is already a map called {name}.")
        if self.trial or not self.own:
            self.edit(replace, name=name)
        else:
            old = self.key
            self.choose(self._add(self.map.renamed(name), self._items(old, WARNINGS, KEPT, PLAYTESTS)))
            self._delete(old)

    def remove(self) -> Callable[[], None]:
        """Remove a map of one's own. It returns the function that undoes this."""
        self._refuse_if_stale()
        original = self.library.load(self.variant, self.key)
        items = self._delete(self.key)
        return lambda: self.choose(self._add(original, items))

    def _delete(self, key: str) -> dict[str, Any]:
        items = self._items(key, WARNINGS, KEPT, PLAYTESTS, PICTURES, TRIALS)
        for kind in items:
            self.data.put(kind, key, None)
        self.library.remove(self.variant, key)
        return items

    def keep_trial(self) -> None:
        """The file's warnings stay with the version that was read from it."""
        self._refuse_if_stale()
        key = self._add(self.map, self._items(self.key, PLAYTESTS) | {KEPT: sketch_to_data(self.sketch)})
        for kind in (TRIALS, PICTURES, PLAYTESTS):
            if key != self.key or kind != PLAYTESTS:
                self.data.put(kind, self.key, None)
        self.choose(key)


def _is_new(key: str) -> bool:
    return bool(re.fullmatch(NEW_PREFIX + r"\d{1,6}", key))
