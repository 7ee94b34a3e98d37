"""The store as a file in this tab's memory, which storage.js keeps level with the browser's own copy."""

from pathlib import Path

from nbapp.session.store import Store


class BrowserStore(Store):
    _changes_taken = 0

    def image(self) -> bytes:
        """The whole SQLite file."""
        with self.transaction(write=False) as db:
            return db.serialize()

    def new_image(self) -> bytes | None:
        """The file, if it has changed since this was last asked."""
        if self._db is None or self._db.total_changes == self._changes_taken:
            return None
        self._changes_taken = self._db.total_changes
        return self.image()

    def load(self, image: bytes) -> None:
        """Take the file as it was last saved, by any tab. It is checked and migrated at its first use."""
        if self._db:
            self._db.close()
        self._db, self._changes_taken = None, 0
        path = Path(self.path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(image)
