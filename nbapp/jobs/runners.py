"""The two ways to run a job. Each passes every report to `receive(kind, news)`, an ending last of all."""

import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from nbapp.jobs import reports
from nbapp.jobs.cores import IN_A_SLICE

Receive = Callable[[str, Any], None]
SLICE_SECONDS = 0.1
GRACE_SECONDS = 2.0


class SliceRunner:
    """Works in this thread, and only when asked to. A step of the work is never cut short."""

    def __init__(self, call: bytes, receive: Receive) -> None:
        self._reports, self._receive = reports.run(call), receive

    def poll(self) -> None:
        self.wait(SLICE_SECONDS)

    def wait(self, seconds: float | None) -> None:
        deadline = time.monotonic() + (math.inf if seconds is None else seconds)
        token = IN_A_SLICE.set(True)
        try:
            for report in self._reports:
                kind, news = pickle.loads(report)
                self._receive(kind, news)
                if time.monotonic() >= deadline:
                    break
        except KeyboardInterrupt:
            self.cancel()  # an interrupted generator cannot go on
            raise
        finally:
            IN_A_SLICE.reset(token)

    def cancel(self) -> None:
        self._reports.close()
        self._receive("cancelled", None)


class SubprocessRunner:
    """Works in a subprocess, whose reports a thread reads as they come."""

    def __init__(self, call: bytes, receive: Receive) -> None:
        self._receive, self._cancelled = receive, False
        self._process = _launch()
        self._thread = threading.Thread(target=self._follow, args=(call,), daemon=True)
        self._thread.start()

    def poll(self) -> None:
        """The thread has already passed on whatever there is."""

    def wait(self, seconds: float | None) -> None:
        self._thread.join(seconds)

    def cancel(self) -> None:
        if not self._cancelled:
            self._cancelled = True
            threading.Thread(target=self._stop, daemon=True).start()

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
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin
        assert stdout
        try:
            pickle.dump(call, stdin)
            stdin.flush()
            while (report := pickle.load(stdout))[0] not in ("done", "failed"):
                self._receive(*report)
        except Exception:  # a cut-off report can fail in any way
            report = ("cancelled", None) if self._cancelled else ("failed", "The work stopped unexpectedly.")
        self._stop()
        stdout.close()
        self._receive(*report)


def _launch() -> subprocess.Popen[bytes]:
    # Apart from the kernel's process group, so that interrupting a cell leaves the job alone.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW}
    # The standard library goes first, so that a random.py in the current folder cannot hide Python's own.
    folders = sorted(map(os.path.abspath, sys.path), key=_is_standard_library, reverse=True)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "nbapp.jobs.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
        **apart,
    )


def _is_standard_library(folder: str) -> bool:
    return folder == os.path.dirname(os.__file__) or os.path.basename(folder) in ("lib-dynload", "DLLs")
