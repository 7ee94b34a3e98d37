"""The right to compute on a shared server, which a few jobs hold at a time across all kernels.

A lock is an exclusive transaction on an empty SQLite file: that works on every system, and the
system frees it however its holder dies.
"""

import math
import sqlite3
import time
from collections.abc import Sequence

from nbapp.folders import home
from nbapp.jobs.cores import jobs_at_once

POLL_SECONDS = 0.05


class CpuLock:
    def __init__(self) -> None:
        folder = home() / "jobs"
        folder.mkdir(parents=True, exist_ok=True)
        names = ["door", *range(jobs_at_once())]
        self._door, *self._slots = (
            sqlite3.connect(folder / f"{name}.lock", timeout=0, isolation_level=None) for name in names
        )

    def take(self, patience: float = math.inf) -> bool:
        """Give up any slot held, and wait for one.

        Only the job at the door may take a slot, so one that has just had its turn cannot jump the queue.
        """
        for lock in self._slots:
            lock.rollback()
        deadline = time.monotonic() + patience
        taken = _lock_one([self._door], deadline) and _lock_one(self._slots, deadline)
        self._door.rollback()
        return taken


def _lock_one(locks: Sequence[sqlite3.Connection], deadline: float) -> bool:
    while time.monotonic() < deadline:
        for lock in locks:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
            else:
                return True
        time.sleep(POLL_SECONDS)
    return False
