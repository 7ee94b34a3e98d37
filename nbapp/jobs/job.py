"""Long work in a subprocess, so that the page keeps answering.

The work is any function. A generator may also yield `(done, total, part)` as it goes.
"""

from __future__ import annotations

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, Literal

Status = Literal["waiting", "running", "done", "cancelled", "failed"]
NOTICE_SECONDS = 0.2
GRACE_SECONDS = 2.0


class Job:
    """Starts `work(*args)` at once. `changed(job)` is called from another thread, last of all when it ends."""

    def __init__(
        self, work: Callable[..., Any], *args: Any, changed: Callable[[Job], None] = lambda job: None
    ) -> None:
        import cloudpickle

        self.status: Status = "running"
        """`waiting` while a shared server is busy with other people's jobs."""
        self.done = self.total = 0
        self.parts: list[Any] = []
        """What has been yielded so far, None aside. It outlives a cancel or a failure."""
        self.result: Any = None
        self.error = ""
        """After a failure, a sentence for the user."""
        self._changed, self._cancelled, self._noticed = changed, False, 0.0
        call = cloudpickle.dumps((work, args))
        self._process = _launch()
        self._thread = threading.Thread(target=self._follow, args=(call,), daemon=True)
        self._thread.start()

    @property
    def over(self) -> bool:
        return self.status not in ("waiting", "running")

    def cancel(self) -> None:
        """Returns at once; the status follows."""
        if not (self.over or self._cancelled):
            self._cancelled = True
            threading.Thread(target=self._stop, daemon=True).start()

    def wait(self, seconds: float | None = None) -> Job:
        self._thread.join(seconds)
        return self

    def _stop(self) -> None:
        """The subprocess ends when its input closes, as it also does when this process dies."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _follow(self, call: bytes) -> None:
        orders, reports = self._process.stdin, self._process.stdout
        assert orders
        assert reports
        ending: Status
        try:
            pickle.dump(call, orders)
            orders.flush()
            ending = self._read(reports)
        except Exception:  # a cut-off report can fail in any way
            ending = "cancelled" if self._cancelled else "failed"
            self.error = "" if self._cancelled else "The work stopped unexpectedly."
        self._stop()
        reports.close()
        self.status = ending
        self._notify()

    def _read(self, reports: IO[bytes]) -> Status:
        while True:
            kind, news = pickle.load(reports)
            if kind == "done":
                self.result = news
                return "done"
            if kind == "failed":
                self.error = news
                return "failed"
            if kind == "progress":
                self.done, self.total, part = news
                self.parts += [] if part is None else [part]
            else:
                self.status = kind
            if kind != "progress" or time.monotonic() - self._noticed > NOTICE_SECONDS:
                self._notify()

    def _notify(self) -> None:
        try:
            self._changed(self)
        except Exception:
            logging.getLogger(__name__).exception("A job's listener failed")
        self._noticed = time.monotonic()


def _launch() -> subprocess.Popen[bytes]:
    # Apart from the kernel's process group, so that interrupting a cell leaves the job alone.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "nbapp.jobs.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        **apart,
    )
