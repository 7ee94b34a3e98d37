"""One SQLite file for everything that visitors keep. Many kernels write to it at once."""

from __future__ import annotations

import json
import os
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from nbapp.errors import InputError
from nbapp.folders import data_file
from nbapp.games import record
from nbapp.games.game import Game
from nbapp.games.house_rules import HouseRule

SCHEMA_VERSION = 1
SCHEMA = (
    """CREATE TABLE games (id TEXT PRIMARY KEY, visitor TEXT NOT NULL, revision INTEGER NOT NULL,
        updated REAL NOT NULL, summary TEXT NOT NULL, over INTEGER NOT NULL, practice TEXT NOT NULL,
        head INTEGER NOT NULL, header TEXT NOT NULL)""",
    "CREATE INDEX games_by_visitor ON games (visitor, updated)",
    """CREATE TABLE moves (game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        entry TEXT NOT NULL, PRIMARY KEY (game, number)) WITHOUT ROWID""",
    """CREATE TABLE items (visitor TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (visitor, kind, name))""",
)


PATIENCE_SECONDS = 1.5
DAMAGED = (
    "is damaged",
    "Move it aside, with any -wal and -shm files beside it, and reload: a new one is made.",
)
UNWRITABLE = "cannot be written", "Make it writable, or set BRANCHLINE_HOME to another folder, and reload."
CURES = {
    sqlite3.SQLITE_BUSY: (
        "is locked by another program",
        "Close that program, and saving goes on by itself.",
    ),
    sqlite3.SQLITE_FULL: ("is on a full disk", "Make room, and saving goes on by itself."),
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
}


class StoreError(InputError):
    """The data file cannot be used."""


class SaveRef(NamedTuple):
    """Where a game is saved, and how much of it is."""

    id: str
    revision: int
    moves: int


class SavedGame(NamedTuple):
    id: str
    updated: float
    summary: str
    over: bool


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


class Store:
    """The file opens at its first use. Every row belongs to a visitor."""

    def __init__(self, path: Path | str | None = None) -> None:
        self.path = path or data_file()
        self._db: sqlite3.Connection | None = None
        self._lock = RLock()
        self.patience = PATIENCE_SECONDS
        self._failed = False

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing. One inside another is part of it."""
        with self._lock:
            try:
                self._db = db = self._db or self._open()
                if db.in_transaction:
                    yield db
                    return
                db.execute(f"PRAGMA busy_timeout = {round(self._wait * 1000)}")
                with db:
                    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    if write and self._failed:  # a read-only file fails only at a real change
                        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
                    yield db
                self._failed &= not write
            except (sqlite3.Error, OSError) as error:
                self._failed = True
                raise StoreError(self._explain(error)) from None

    @property
    def _wait(self) -> float:
        """A lock is waited for once: while it lasts, later moves are not held up."""
        return 0.02 if self._failed else self.patience

    def _explain(self, error: Exception) -> str:
        cause, cure = CURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, UNWRITABLE)
        return f"Nothing is being saved: {self.path} {cause} ({error}). {cure}"

    def _open(self) -> sqlite3.Connection:
        if self.path != ":memory:":
            Path(self.path).parent.mkdir(parents=True, exist_ok=True)
            # Only if it is new: closing it elsewhere in this process would drop SQLite's locks.
            if not os.path.exists(self.path):
                Path(self.path).touch(0o600)  # it holds the tokens
        db = sqlite3.connect(self.path, timeout=self._wait, isolation_level=None, check_same_thread=False)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")
        if (version := _version(db)) > SCHEMA_VERSION:
            raise StoreError(
                f"Nothing is being saved: {self.path} has schema version {version}. "
                "It is untouched; upgrade Branchline to use it."
            )
        # Part of a damaged file may still take writes, which would be lost with it.
        if (found := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise StoreError(
                f"Nothing is being saved: {self.path} {DAMAGED[0]} ({found.splitlines()[-1]}). {DAMAGED[1]}"
            )
        if version == 0:
            with db:
                db.execute("BEGIN IMMEDIATE")
                if _version(db) == 0:  # another kernel may have been quicker
                    for statement in (*SCHEMA, f"PRAGMA user_version = {SCHEMA_VERSION}"):
                        db.execute(statement)
        try:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")  # with WAL, a killed process still loses nothing
        except sqlite3.OperationalError:
            pass  # another kernel is switching it at this moment, and the mode belongs to the file
        return db

    def save_game(
        self,
        visitor: str,
        ref: SaveRef | None,
        game: Game,
        summary: str,
        practice: Sequence[str],
        new_header: bool = False,
    ) -> SaveRef | None:
        """Add the new moves, and with `new_header` the comments as they now are.

        None means that another tab has changed the saved game, which is left as it is.
        """
        nodes = game.history.nodes
        row = time.time(), summary, game.over, json.dumps(practice), game.history.head.id
        with self.transaction() as db:
            if ref is None:
                ref = SaveRef(secrets.token_hex(12), 0, 0)
                header = json.dumps(record.header(game))
                db.execute(
                    "INSERT INTO games VALUES (?, ?, 1, ?, ?, ?, ?, ?, ?)", (ref.id, visitor, *row, header)
                )
            elif not db.execute(
                """UPDATE games SET revision = revision + 1, updated = ?, summary = ?, over = ?, practice = ?, head = ?
                WHERE id = ? AND visitor = ? AND revision = ?""",
                (*row, ref.id, visitor, ref.revision),
            ).rowcount:
                return None
            if new_header:
                db.execute(
                    "UPDATE games SET header = ? WHERE id = ?", (json.dumps(record.header(game)), ref.id)
                )
            fresh = [
                (ref.id, node.id, json.dumps(record.entry(game, node))) for node in nodes[ref.moves + 1 :]
            ]
            db.executemany("INSERT INTO moves VALUES (?, ?, ?)", fresh)
        return SaveRef(ref.id, ref.revision + 1, len(nodes) - 1)

    def load_game(
        self, visitor: str, id: str, house_rules: Iterable[HouseRule] = ()
    ) -> tuple[Game, SaveRef, list[str]] | None:
        """The game, where it is saved and why it is practice; None if this visitor has no such game."""
        with self.transaction(write=False) as db:
            row = db.execute(
                "SELECT revision, practice, head, header FROM games WHERE id = ? AND visitor = ?",
                (id, visitor),
            ).fetchone()
            entries = [
                entry
                for (entry,) in db.execute("SELECT entry FROM moves WHERE game = ? ORDER BY number", (id,))
            ]
        if row is None:
            return None
        revision, practice, head, header = row
        text = f'{header[:-1]}, "head": {head}, "moves": [{",".join(entries)}]}}'
        game = record.loads(text, "The saved game", house_rules)
        return game, SaveRef(id, revision, len(entries)), json.loads(practice)

    def moves_after(self, visitor: str, ref: SaveRef) -> tuple[SaveRef, list[Any]] | None:
        """How far the game is saved now, and the moves saved since; None if the game has been deleted."""
        with self.transaction(write=False) as db:
            row = db.execute(
                "SELECT revision FROM games WHERE id = ? AND visitor = ?", (ref.id, visitor)
            ).fetchone()
            query = "SELECT entry FROM moves WHERE game = ? AND number > ? ORDER BY number"
            entries = [json.loads(entry) for (entry,) in db.execute(query, (ref.id, ref.moves))]
        return (SaveRef(ref.id, row[0], ref.moves + len(entries)), entries) if row else None

    def games(self, visitor: str, most: int) -> list[SavedGame]:
        """The latest first."""
        with self.transaction(write=False) as db:
            query = (
                "SELECT id, updated, summary, over FROM games WHERE visitor = ? ORDER BY updated DESC LIMIT ?"
            )
            return [SavedGame(*row) for row in db.execute(query, (visitor, most))]

    def delete_game(self, visitor: str, id: str) -> Callable[[], None]:
        """It returns the function that puts the game back."""
        with self.transaction() as db:
            games = db.execute("SELECT * FROM games WHERE id = ? AND visitor = ?", (id, visitor)).fetchall()
            moves = db.execute("SELECT * FROM moves WHERE game = ?", (id,)).fetchall() if games else []
            db.execute("DELETE FROM games WHERE id = ? AND visitor = ?", (id, visitor))

        def restore() -> None:
            with self.transaction() as db:
                db.executemany("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", games)
                db.executemany("INSERT OR IGNORE INTO moves VALUES (?, ?, ?)", moves)

        return restore

    def put(self, visitor: str, kind: str, name: str, value: Any) -> None:
        """Keep any JSON data under a name; None removes it."""
        with self.transaction() as db:
            db.execute("DELETE FROM items WHERE visitor = ? AND kind = ? AND name = ?", (visitor, kind, name))
            if value is not None:
                db.execute("INSERT INTO items VALUES (?, ?, ?, ?)", (visitor, kind, name, json.dumps(value)))

    def get(self, visitor: str, kind: str, name: str) -> Any:
        with self.transaction(write=False) as db:
            row = db.execute(
                "SELECT value FROM items WHERE visitor = ? AND kind = ? AND name = ?", (visitor, kind, name)
            ).fetchone()
        return json.loads(row[0]) if row else None

    def names(self, visitor: str, kind: str) -> list[str]:
        with self.transaction(write=False) as db:
            query = "SELECT name FROM items WHERE visitor = ? AND kind = ? ORDER BY name"
            return [name for (name,) in db.execute(query, (visitor, kind))]

    def items(self, visitor: str, kind: str) -> dict[str, Any]:
        with self.transaction(write=False) as db:
            query = "SELECT name, value FROM items WHERE visitor = ? AND kind = ? ORDER BY name"
            return {name: json.loads(value) for name, value in db.execute(query, (visitor, kind))}

    def of_visitors(self, pattern: str, kind: str, name: str) -> list[Any]:
        """One item of each visitor who matches, with * as a wildcard."""
        with self.transaction(write=False) as db:
            query = "SELECT value FROM items WHERE visitor GLOB ? AND kind = ? AND name = ?"
            return [json.loads(value) for (value,) in db.execute(query, (pattern, kind, name))]

    def holds(self, *patterns: str) -> bool:
        """Whether anything is kept for the visitors who match, with * as a wildcard."""
        with self.transaction(write=False) as db:
            return any(
                db.execute(f"SELECT 1 FROM {table} WHERE visitor GLOB ?", (pattern,)).fetchone()
                for table in ("games", "items")
                for pattern in patterns
            )

    def forget(self, *patterns: str) -> None:
        """Delete all that is kept for the visitors who match, with * as a wildcard, and leave no trace."""
        with self.transaction() as db:
            for table in ("games", "items"):
                db.executemany(f"DELETE FROM {table} WHERE visitor GLOB ?", [(p,) for p in patterns])
        with self._lock, suppress(sqlite3.OperationalError):
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the journal still holds the old pages
