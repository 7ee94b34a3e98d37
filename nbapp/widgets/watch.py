"""Following a job from the page. The browser asks for news, so no other thread touches a widget."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from markupsafe import Markup

from nbapp.analysis.searches import in_parts
from nbapp.jobs.job import Job
from nbapp.widgets import HtmlView, Panel, button, join, shows_errors, tag

BEAT_MS = 250


class Watch(Panel):
    """Runs work that yields (name, answer), shows that it is busy, and calls `changed` when there is news."""

    def __init__(self, parent: Panel, doing: str, changed: Callable[[], None]) -> None:
        super().__init__("bl-stack bl-watch", parent)
        self.doing, self.changed = doing, changed
        self.job: Job | None = None
        self.line = HtmlView(self, "bl-row")
        self._beats, self._news = 0, (0, "")
        self.hold([self.line])

    @property
    def answers(self) -> dict[str, Any]:
        """The latest under each name."""
        return dict(self.job.parts) if self.job else {}

    def start(self, work: Callable[..., Iterable[tuple[str, Any]]], *args: Any) -> None:
        self.follow(Job(in_parts, work, *args))

    def follow(self, job: Job) -> None:
        self.clear()
        self.job = job
        self.line.show(self._status(job))

    def clear(self) -> None:
        self.do_stop()
        self.job, self._news = None, (0, "")
        self.line.show()

    def act(self, name: str, *arguments: Any) -> None:
        """A beat is no action of the visitor's, so it leaves their notice standing."""
        if name == "beat":
            self._beat()
        else:
            super().act(name, *arguments)

    @shows_errors
    def _beat(self) -> None:
        if job := self.job:
            self.line.show(self._status(job))
            if (news := (len(job.parts), job.status)) != self._news:
                self._news = news
                self.changed()

    def _status(self, job: Job) -> Markup:
        if job.over:
            return tag("p.bl-note.bl-bad", job.error) if job.error else join()
        self._beats += 1
        return join(
            tag("span.bl-note.bl-grow", "Waiting for the server…" if job.status == "waiting" else self.doing),
            job.total > 1 and tag("progress.bl-grow", value=job.done, max=job.total, aria_label=self.doing),
            button("Stop", "stop"),
            button("", "beat", cls="bl-hidden", data_after=BEAT_MS, data_beat=self._beats),
        )

    def do_stop(self) -> None:
        if self.job:
            self.job.cancel()
