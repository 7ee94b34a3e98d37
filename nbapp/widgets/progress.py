"""Following a job from the page. The browser asks for news, so no other thread touches a widget."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from traitlets import Tuple

from nbapp.analysis.searches import in_parts
from nbapp.english import count
from nbapp.jobs.job import Job
from nbapp.jobs.progress import how_far
from nbapp.session.actions import action
from nbapp.session.notices import Notices
from nbapp.widgets.controls import button, timer
from nbapp.widgets.markup import tag
from nbapp.widgets.panel import Panel

POLL_MS = 250
REDRAW_SHARE = 0.2
"""The most of the kernel's time that redrawing partial results may take."""


class JobProgress(Panel):
    """Runs one job at a time, with a bar and a Stop button. Watch `news` to draw what it has found."""

    news = Tuple()
    """Changes when a job starts, yields more, ends or is cleared."""

    def __init__(self, notices: Notices, doing: str, counts_games: bool = False) -> None:
        """`doing` is shown meanwhile: "Searching…". With `counts_games`, so is the number played."""
        super().__init__("bl-stack bl-progress", notices)
        self.doing, self.counts_games = doing, counts_games
        self.job: Job | None = None
        self.line = self.html_view("bl-row")
        self._polls, self._started, self._due, self._took = 0, 0.0, 0.0, 0.0
        self.hold([self.line])

    @property
    def busy(self) -> bool:
        return self.job is not None and not self.job.over

    @property
    def answers(self) -> dict[str, Any]:
        """Of a `search`: the latest under each name."""
        return dict(self.job.parts) if self.job else {}

    def search(self, work: Callable[..., Iterable[tuple[str, Any] | None]], *args: Any) -> None:
        """Start work that yields (name, answer), or None where it can be paused."""
        self.start(in_parts, work, *args)

    def start(self, work: Callable[..., Any], *args: Any) -> None:
        self.stop()
        self.job, self._started, self._due = Job(work, *args), time.monotonic(), 0.0
        self._draw(self.job)
        self.news = self.job, 0, False

    def clear(self) -> None:
        self.stop()
        self.job = None
        self.line.show()
        self.news = ()

    @action
    def stop(self) -> None:
        if self.job:
            self.job.cancel()

    @action
    def poll(self) -> None:
        if (job := self.job) is None:
            return
        over = job.poll().over
        self._draw(job, over)
        if over or time.monotonic() >= self._due:
            start = time.monotonic()
            self.news = job, len(job.parts), over
            # One slow redraw does not count: the first may be loading pandas.
            before, self._took = self._took, time.monotonic() - start
            self._due = start + min(before, self._took) / REDRAW_SHARE

    def _draw(self, job: Job, over: bool = False) -> None:
        if over:
            self.line.show(
                tag("p.bl-note", text, role="status", cls=job.error and "bl-bad") for text in self._end(job)
            )
            return
        self._polls += 1
        text = "Waiting for its turn on this server…" if job.status == "waiting" else self.doing
        if self.counts_games and job.total and job.status == "running":
            text = how_far(job.done, job.total, time.monotonic() - self._started)
        self.line.show(
            tag("span.bl-note", text),
            tag(
                ".bl-grow",
                job.total > 1 and tag("progress", value=job.done, max=job.total, aria_label=self.doing),
            ),
            button("Stop", self.stop),
            timer(self.poll, 0 if job.in_slices else POLL_MS, self._polls),
        )

    def _end(self, job: Job) -> list[str]:
        if not self.counts_games:
            return [job.error] if job.error else []
        played = count(job.done, "game")
        return [
            f"Played {played}." if job.status == "done" else f"Stopped after {played}. {job.error}".strip()
        ]

    def close(self) -> None:
        if self.__dict__.get("job"):
            self.stop()
        super().close()
