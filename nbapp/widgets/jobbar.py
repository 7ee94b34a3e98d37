"""The progress of a job of many games, with a way to cancel it, and the figures that grow with it."""

import threading
import time
from collections.abc import Callable
from typing import Any

from nbapp.jobs.job import Job
from nbapp.jobs.progress import how_far
from nbapp.widgets import FigureView, HtmlView, Panel, button, shows_errors, tag
from nbapp.widgets.panel import set_hidden

REDRAW_SECONDS = 1.0


def show_figure(view: FigureView, figure: dict[str, Any] | None) -> None:
    """At the height that its rows need."""
    set_hidden(view, figure is None)
    if figure:
        view.layout.height = f"{figure['layout']['height']}px"
        view.show(figure)


class JobBar(Panel):
    """Runs one job at a time. `redraw` is called now and then from another thread, holding `lock`."""

    def __init__(self, parent: Panel, redraw: Callable[[], None]) -> None:
        super().__init__("bl-stack", parent)
        self.job: Job | None = None
        self.lock = threading.RLock()
        self._redraw, self._started, self._due, self._took = redraw, 0.0, 0.0, 0.0
        self.bar = HtmlView(self, "bl-stack")
        self.hold([self.bar])

    @property
    def busy(self) -> bool:
        return self.job is not None and not self.job.over

    def start(self, work: Callable[[], Any]) -> None:
        with self.lock:
            self.clear()
            self._started = self._due = time.monotonic()
            self.job = Job(work, changed=self._changed)
            self._draw(self.job)

    def clear(self) -> None:
        with self.lock:
            self.do_cancel()
            self.job = None
            self.bar.show()

    def do_cancel(self) -> None:
        if self.job:
            self.job.cancel()

    @shows_errors
    def _changed(self, job: Job) -> None:
        with self.lock:
            if job is not self.job:
                return
            try:
                if job.over or time.monotonic() >= self._due:
                    start = time.monotonic()
                    self._redraw()
                    # However many rows there are, redrawing them takes a small part of the kernel's time.
                    # One slow redraw does not count: the first may be loading pandas.
                    before, self._took = self._took, time.monotonic() - start
                    self._due = start + max(REDRAW_SECONDS, 6 * min(before, self._took))
            finally:
                self._draw(job)

    def _draw(self, job: Job) -> None:
        if job.over:
            played = f"{job.done:,} game" + "s" * (job.done != 1)
            words = {"done": f"Played {played}.", "cancelled": f"Cancelled after {played}."}
            text = words.get(job.status, f"Stopped after {played}. {job.error}")
            self.bar.show(tag("p", text, role="status", cls="bl-bad" if job.error else "bl-note"))
            return
        text = how_far(job.done, job.total, time.monotonic() - self._started) if job.total else "Starting…"
        waiting = job.status == "waiting" and " (waiting for its turn on this server)"
        bar = tag("progress", value=job.done, max=job.total or 1, aria_label="Games played")
        self.bar.show(
            tag(".bl-row", tag(".bl-grow", bar, tag("p.bl-note", text, waiting)), button("Cancel", "cancel"))
        )
