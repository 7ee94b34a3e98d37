"""Spreading numbered games over processes, and getting them back in order."""

from __future__ import annotations

import os
import pickle
import secrets
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from nbapp.errors import InputError, require_int
from nbapp.jobs.cores import default_workers, single_process

BATCH_SECONDS = 0.25
"""Long enough to hide the cost of sending, and short enough that a cancel loses little."""
SLICE_BATCH_SECONDS = 0.03
"""When the page waits for each batch."""
CLUSTER_WORKERS = 64
"""The workers assumed of someone else's executor, which has no public way to say."""
SAFE_PATH = {"PYTHONSAFEPATH": "1"}
"""Python starts without the current folder on its path, so a random.py there cannot hide its own."""

Work = Callable[[int], Any]


class Batch(NamedTuple):
    results: list[Any]
    seconds: float
    error: InputError | None
    """What stopped it after those results."""


def run_in_batches(
    work: Work, total: int, jobs: int | None = None, executor: Executor | None = None
) -> Generator[list[Any]]:
    """`work(0)` to `work(total - 1)`, a batch at a time and in order, so the first error is always the same one."""
    if jobs is not None:
        require_int("jobs", jobs, 1)
    if not (executor is None or callable(getattr(executor, "submit", None))):
        raise InputError(f"executor must be a concurrent.futures.Executor, not {executor!r:.60}.")
    if single_process() and not executor:
        jobs = 1
    workers = min(total, jobs or (CLUSTER_WORKERS if executor else default_workers()))
    out: deque[Future[Batch]] = deque()
    if executor:
        try:
            yield from _collect(_sender(executor, work), out, total, workers, 2 * workers)
        finally:
            for future in out:
                future.cancel()
    elif workers == 1:
        yield from _collect(lambda numbers: _done(_do(work, numbers)), out, total, 1, 1)
    else:
        with _own_pool(workers) as pool:
            yield from _collect(_sender(pool, work), out, total, workers, 3 * workers)


def _collect(
    send: Callable[[range], Future[Batch]], out: deque[Future[Batch]], total: int, workers: int, ahead: int
) -> Iterator[list[Any]]:
    """Only a few batches are ever out, so memory does not grow with the total."""
    sent, done, seconds, size = 0, 0, 1e-9, 1
    target = SLICE_BATCH_SECONDS if single_process() else BATCH_SECONDS
    try:
        while done < total:
            while sent < total and len(out) < ahead:
                # Batches shrink towards the end, so that the workers finish together.
                numbers = range(sent, sent + max(1, min(size, (total - sent) // (2 * workers))))
                out.append(send(numbers))
                sent = numbers.stop
            batch = out[0].result()
            out.popleft()
            done, seconds = done + len(batch.results), seconds + batch.seconds
            size = min(2 * size + 1, int(target * done / seconds))
            yield batch.results
            if batch.error:
                raise batch.error
    except BrokenExecutor as error:
        raise InputError("A worker process died. One job (jobs=1, or --jobs 1) will show where.") from error


def _do(work: Work, numbers: range) -> Batch:
    results, start, error = [], time.perf_counter(), None
    try:
        for number in numbers:
            results.append(work(number))
    except InputError as failure:
        error = failure
    return Batch(results, time.perf_counter() - start, error)


def _done(batch: Batch) -> Future[Batch]:
    future: Future[Batch] = Future()
    future.set_result(batch)
    return future


def _sender(executor: Executor, work: Work) -> Callable[[range], Future[Batch]]:
    """We pickle the work ourselves, by value, so that a bot from a notebook cell reaches any executor."""
    import cloudpickle

    try:
        # The token keeps a worker that outlives one experiment from reusing its bots in the next.
        packed = cloudpickle.dumps((secrets.token_hex(8), work))
    except Exception as error:
        raise InputError(
            f"A bot or a column cannot be sent to other processes ({error}). Use jobs=1."
        ) from error
    return lambda numbers: executor.submit(_do_packed, packed, numbers)


@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> Work:
    work: Work = pickle.loads(packed)[1]
    return work


def _do_packed(packed: bytes, numbers: range) -> Batch:
    return _do(_unpack(packed), numbers)


@contextmanager
def _own_pool(workers: int) -> Iterator[Executor]:
    from loky import ProcessPoolExecutor

    with _safe_path():
        # Windows does not tell a worker that it is an orphan, so an idle one also leaves by itself.
        pool = ProcessPoolExecutor(workers, timeout=120, initializer=_start_worker, env=SAFE_PATH)
        pool.submit(int)  # starts the resource trackers, which are not given `env`
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _safe_path() -> Iterator[None]:
    added = SAFE_PATH.keys() - os.environ.keys()
    os.environ.update({name: SAFE_PATH[name] for name in added})
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


def _start_worker() -> None:
    """Ctrl-C is for the parent to handle, and a worker must not outlive a parent that is killed."""
    os.dup2(2, 1)  # a bot's prints stay out of the parent's data
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_when_orphaned, args=(os.getppid(),), daemon=True).start()


def _end_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
