"""Long work that leaves the page answering: in a subprocess, or a slice at a time in this process."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from nbapp.jobs.cores import single_process
from nbapp.jobs.runners import SliceRunner, SubprocessRunner

Status = Literal["waiting", "running", "done", "cancelled", "failed"]


class Job:
    """Runs `work(*args)` on a copy of the arguments. Call `poll` now and then, and read the attributes.

    The work is any function. A generator may also yield `(done, total, part)` as it goes.
    With `slices`, no thread or process is started: `poll` does the work, so it should yield often.
    That is the default in a browser, and when BRANCHLINE_JOBS is `slices`.
    """

    def __init__(self, work: Callable[..., Any], *args: Any, slices: bool | None = None) -> None:
        import cloudpickle

        self.status: Status = "running"
        """`waiting` while a shared server is busy with other people's jobs."""
        self.done = self.total = 0
        self.parts: list[Any] = []
        """What has been yielded so far, None aside. It outlives a cancel or a failure."""
        self.result: Any = None
        self.error = ""
        """After a failure, a sentence for the user."""
        self.in_slices = single_process() if slices is None else slices
        runner = SliceRunner if self.in_slices else SubprocessRunner
        self._runner = runner(cloudpickle.dumps((work, args)), self._receive)

    @property
    def over(self) -> bool:
        """Once this is true, no attribute changes again."""
        return self.status not in ("waiting", "running")

    def poll(self) -> Job:
        """Bring the attributes up to date. A job in slices does about a tenth of a second's work."""
        self._runner.poll()
        return self

    def cancel(self) -> None:
        """Returns at once; the status follows."""
        if not self.over:
            self._runner.cancel()

    def wait(self, seconds: float | None = None) -> Job:
        """Block until the job is over, or for about this long."""
        self._runner.wait(seconds)
        return self

    def _receive(self, kind: Any, news: Any) -> None:
        if kind == "progress":
            done, total, part = news
            self.parts += [] if part is None else [part]
            self.done, self.total = done, total
        else:
            self.result = news if kind == "done" else None
            self.error = news if kind == "failed" else ""
            self.status = kind
