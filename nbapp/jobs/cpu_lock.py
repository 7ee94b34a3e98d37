"""A cross-process semaphore that limits the jobs running on a shared server.

It is made of file locks, which the system frees however their holder dies.
"""

import math
import time
from collections.abc import Sequence
from contextlib import suppress

from filelock import BaseFileLock, FileLock, Timeout

from nbapp.folders import home
from nbapp.jobs.cores import jobs_at_once

POLL_SECONDS = 0.05


class CpuLock:
    def __init__(self) -> None:
        folder = home() / "jobs"
        self._queue, *self._slots = (
            FileLock(folder / f"{name}.lock", blocking=False) for name in ["queue", *range(jobs_at_once())]
        )

    def acquire(self, timeout: float = math.inf) -> bool:
        """Give up any slot held, and wait for one. If the data folder cannot hold locks, nobody waits.

        Only the holder of the queue lock may take a slot, so a job that has just had its turn goes last.
        """
        deadline = time.monotonic() + timeout
        for lock in self._slots:
            lock.release()
        try:
            return _acquire_any([self._queue], deadline) and _acquire_any(self._slots, deadline)
        except OSError:
            return True
        finally:
            self._queue.release()


def _acquire_any(locks: Sequence[BaseFileLock], deadline: float) -> bool:
    while time.monotonic() < deadline:
        for lock in locks:
            with suppress(Timeout):
                lock.acquire()
                return True
        time.sleep(POLL_SECONDS)
    return False
