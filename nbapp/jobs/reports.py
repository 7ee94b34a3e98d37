"""A job's work as a series of pickled reports, whichever process it runs in."""

import pickle
from collections.abc import Generator
from contextlib import closing

from nbapp.errors import InputError


def run(call: bytes) -> Generator[bytes]:
    """Run a pickled `(work, args)`: a `progress` report for each step, and then `done` or `failed`."""
    try:
        work, args = pickle.loads(call)
        result = work(*args)
        if isinstance(result, Generator):
            with closing(result) as steps:
                try:
                    while True:
                        done, total, part = next(steps)
                        yield report("progress", (done, total, part))
                except StopIteration as end:
                    result = end.value
        yield report("done", result)
    except InputError as error:
        yield report("failed", str(error))
    except (Exception, SystemExit) as error:
        yield report("failed", f"Something went wrong: {type(error).__name__}: {error}")


def report(kind: str, news: object = None) -> bytes:
    return pickle.dumps((kind, news))
