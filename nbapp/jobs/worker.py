"""The subprocess of a `Job`: a call comes in on stdin, and reports go out on stdout."""

import multiprocessing
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import IO

from nbapp.jobs import reports
from nbapp.jobs.cores import shared

TURN_SECONDS = 2.0
"""On a shared server, how long a job runs before it lets a waiting one have a go."""


def main() -> None:
    if sys.platform != "win32":
        os.nice(19)
    stdin, stdout = os.fdopen(_take(0), "rb"), os.fdopen(_take(1), "wb")
    steps = reports.run(pickle.load(stdin))
    threading.Thread(target=_exit_when_closed, args=(stdin,), daemon=True).start()

    def send(report: bytes) -> None:
        stdout.write(report)
        stdout.flush()

    try:
        for report in _in_turns(steps, send) if shared() else steps:
            send(report)
    finally:
        _exit()


def _take(descriptor: int) -> int:
    """Move a standard stream out of the work's reach, so that a stray print cannot garble a report."""
    private = os.dup(descriptor)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return private


def _in_turns(steps: Iterator[bytes], send: Callable[[bytes], None]) -> Iterator[bytes]:
    """The same steps, each done while holding the CPU lock."""
    from nbapp.jobs.cpu_lock import CpuLock

    lock = CpuLock()

    def wait_for_turn() -> float:
        if not lock.acquire(timeout=0.3):
            send(reports.report("waiting"))
            lock.acquire()
            send(reports.report("running"))
        return time.monotonic()

    since = wait_for_turn()
    for report in steps:
        yield report
        if time.monotonic() - since > TURN_SECONDS:
            since = wait_for_turn()


def _exit_when_closed(stdin: IO[bytes]) -> None:
    stdin.read()
    _exit()


def _exit() -> None:
    for child in multiprocessing.active_children():
        child.terminate()
    os._exit(0)


if __name__ == "__main__":
    main()
