"""One visitor's part of the store. A store that cannot be used costs only saving."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeVar

from traitlets import HasTraits, Unicode

from nbapp.errors import InputError
from nbapp.jobs.cores import shared
from nbapp.session.store import SavedGame, Store, StoreError

OWNER = "owner"
"""The one visitor on one's own machine, whatever the port or browser."""
T = TypeVar("T")


class VisitorData(HasTraits):
    """Items of JSON data, by kind and name. What cannot be written waits here, and is written when it can be."""

    problem = Unicode()
    """Why nothing is being saved, and what to do about it. Empty while all is well."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.visitor: str | None = None
        self._unsaved: dict[tuple[str, str], Any] = {}
        self._unread: set[tuple[str, str]] = set()
        """Items that could not be read. What was then put in their place must not replace them."""

    @property
    def id(self) -> str:
        """The name that this visitor's rows are stored under."""
        if self.visitor is None and shared():
            raise InputError("The page is still loading.")
        return self.visitor or OWNER

    def attempt(self, use: Callable[[], T], otherwise: T) -> T:
        """Use the store; if that fails, note why and go on without it."""
        try:
            return use()
        except StoreError as error:
            self.problem = str(error)
            return otherwise

    def get(self, kind: str, name: str) -> Any:
        key, failed = (kind, name), object()
        if key in self._unsaved:
            return deepcopy(self._unsaved[key])
        if (value := self.attempt(lambda: self.store.get(self.id, *key), failed)) is failed:
            self._unread.add(key)
            return None
        self._unread.discard(key)
        return value

    def names(self, kind: str) -> list[str]:
        stored = self.attempt(lambda: self.store.names(self.id, kind), list[str]())
        waiting = {name: value for (of, name), value in self._unsaved.items() if of == kind}
        return sorted(name for name in {*stored, *waiting} if waiting.get(name, True) is not None)

    def put(self, kind: str, name: str, value: Any) -> None:
        """None removes the item."""
        self._unsaved[kind, name] = deepcopy(value)
        self.flush()

    def flush(self) -> bool:
        """Write whatever is waiting, and say whether the store can be written to."""
        return not (self._unsaved or self.problem) or self.attempt(self._write, False)

    def _write(self) -> bool:
        with self.store.transaction():
            for key, value in self._unsaved.items():
                if key not in self._unread or self.store.get(self.id, *key) is None:
                    self.store.put(self.id, *key, value)
        self._unsaved, self.problem = {}, ""
        return True

    def games(self, most: int = 30) -> list[SavedGame]:
        """The latest first."""
        return self.attempt(lambda: self.store.games(self.id, most), [])
