"""Data files that cannot be used."""

import sqlite3
from contextlib import closing

from nbapp.session.store import SCHEMA_VERSION, Store

STORE_FAULTS = ["damaged", "newer", "read-only"]


def spoil_store(fault, monkeypatch):
    """Call it before a page opens."""
    store = Store()
    store.path.parent.mkdir(parents=True, exist_ok=True)
    if fault == "damaged":
        store.path.write_bytes(b"not a database" * 100)
    elif fault == "newer":
        with closing(sqlite3.connect(store.path)) as db:
            db.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    else:  # a file's mode would not stop root
        store.put("owner", "note", "a", 1)
        connect = sqlite3.connect
        monkeypatch.setattr(
            sqlite3, "connect", lambda path, **how: connect(f"{path.as_uri()}?mode=ro", uri=True, **how)
        )
