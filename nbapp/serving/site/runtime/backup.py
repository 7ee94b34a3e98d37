"""Reading a backup, which is a store's SQLite file, and adding it to this browser's store."""

import json
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from nbapp.errors import InputError
from nbapp.session.store import SCHEMA_VERSION, Store, StoreError
from nbapp.session.visitor_data import OWNER

Row = tuple[Any, ...]


class BackedUpGame(NamedTuple):
    updated: float
    summary: str
    over: int
    practice: str
    head: int
    header: str
    moves: tuple[str, ...]


class Backup(NamedTuple):
    games: dict[str, BackedUpGame]
    items: dict[tuple[str, str], str]
    """JSON, by kind and name."""

    @property
    def size(self) -> int:
        return len(self.games) + len(self.items)


def contents(store: Store) -> Backup:
    columns = ", ".join(BackedUpGame._fields[:-1])
    with store.transaction(write=False) as db:
        games = db.execute(f"SELECT id, {columns} FROM games WHERE visitor = ?", (OWNER,)).fetchall()
        items = db.execute("SELECT kind, name, value FROM items WHERE visitor = ?", (OWNER,)).fetchall()
        moves = defaultdict(list)
        for game, entry in db.execute("SELECT game, entry FROM moves ORDER BY number"):
            moves[game].append(entry)
    return Backup(
        {id: BackedUpGame._make([*row, tuple(moves[id])]) for id, *row in games},
        {(kind, name): value for kind, name, value in items},
    )


def read_backup(name: str, data: bytes) -> Backup:
    if not data.startswith(b"SQLite format 3\0"):
        raise InputError(f"{name}: not a Branchline backup. Choose the file that “Back up” gave you.")
    if int.from_bytes(data[60:64]) > SCHEMA_VERSION:
        raise InputError(f"{name}: it was made by a newer Branchline than this site's.")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "backup.sqlite")).write_bytes(data)
        store = Store(path)
        try:
            with store.transaction(write=False) as db:
                pass
            with closing(db):
                backup = contents(store)
            _check(backup)
        except (StoreError, sqlite3.Error, ValueError, TypeError):
            raise InputError(f"{name}: the backup is damaged or cut short. Nothing was restored.") from None
    if not backup.size:
        raise InputError(f"{name}: it holds no games, maps or lesson work.")
    return backup


def _check(backup: Backup) -> None:
    for game in backup.games.values():
        for text in (game.practice, game.header, *game.moves):
            json.loads(text)
    for text in backup.items.values():
        json.loads(text)


def news(backup: Backup, held: Backup) -> Backup:
    """What the backup would change. A game that has since been played on, or only stepped through, is left."""

    def is_held(id: str, game: BackedUpGame) -> bool:
        own = held.games.get(id)
        return bool(own and own.updated >= game.updated and own.moves[: len(game.moves)] == game.moves)

    return Backup(
        {id: game for id, game in backup.games.items() if not is_held(id, game)},
        {key: value for key, value in backup.items.items() if held.items.get(key) != value},
    )


def replaced(backup: Backup, held: Backup) -> int:
    """How many things would be replaced by a different copy."""
    return len(backup.games.keys() & held.games.keys()) + len(backup.items.keys() & held.items.keys())


def restore(backup: Backup, store: Store) -> None:
    with store.transaction() as db:
        for id, game in backup.games.items():
            # A higher revision tells a tab that has this game open that it has changed.
            (revision,) = db.execute("SELECT revision FROM games WHERE id = ?", (id,)).fetchone() or (0,)
            db.execute("DELETE FROM games WHERE id = ?", (id,))
            db.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (id, OWNER, revision + 1, *game[:-1])
            )
            db.executemany(
                "INSERT INTO moves VALUES (?, ?, ?)", [(id, *move) for move in enumerate(game.moves, 1)]
            )
        db.executemany(
            "INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?)",
            [(OWNER, *key, value) for key, value in backup.items.items()],
        )
