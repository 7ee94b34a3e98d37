"""The subprocess of a `Job`: a call comes in on stdin, and reports go out on stdout."""

import multiprocessing
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Generator
from typing import IO, Any

from nbapp.errors import InputError
from nbapp.jobs.cores import shared
from nbapp.jobs.cpu_lock import CpuLock

TURN_SECONDS = 2.0
"""On a shared server, how long a job runs before it lets a waiting one have a go."""

Send = Callable[[str, Any], None]


def main() -> None:
    if sys.platform != "win32":
        os.nice(19)
    orders, reports = os.fdopen(_take(0), "rb"), os.fdopen(_take(1), "wb")
    call = pickle.load(orders)
    threading.Thread(target=_end_with, args=(orders,), daemon=True).start()

    def send(kind: str, news: Any) -> None:
        reports.write(pickle.dumps((kind, news)))
        reports.flush()

    try:
        send("done", _run(call, send))
    except InputError as error:
        send("failed", str(error))
    except Exception as error:
        send("failed", f"Something went wrong: {type(error).__name__}: {error}")
    finally:
        _end()


def _take(descriptor: int) -> int:
    """Move a standard stream out of the work's reach, so that a stray print cannot garble a report."""
    private = os.dup(descriptor)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return private


def _run(call: bytes, send: Send) -> Any:
    slot = CpuLock() if shared() else None
    since = _take_turn(slot, send)
    work, args = pickle.loads(call)
    steps = work(*args)
    if not isinstance(steps, Generator):
        return steps
    while True:
        try:
            send("progress", next(steps))
        except StopIteration as end:
            return end.value
        if time.monotonic() - since > TURN_SECONDS:
            since = _take_turn(slot, send)


def _take_turn(slot: CpuLock | None, send: Send) -> float:
    if slot and not slot.take(patience=0.3):
        send("waiting", None)
        slot.take()
        send("running", None)
    return time.monotonic()


def _end_with(orders: IO[bytes]) -> None:
    orders.read()
    _end()


def _end() -> None:
    for child in multiprocessing.active_children():
        child.terminate()
    os._exit(0)


if __name__ == "__main__":
    main()
