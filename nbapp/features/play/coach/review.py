"""After a game, the expected score over time and the moves that cost most."""

from __future__ import annotations

from typing import Any

from traitlets import Int

from nbapp.analysis.coach.review import Verdict, gathered, reviewing
from nbapp.english import count
from nbapp.features.play.coach.answer import CoachAnswer
from nbapp.features.play.model import Annotation, PlayModel
from nbapp.figures.coach import hint_marks, review_chart
from nbapp.games.history import Node
from nbapp.jobs.job import Job
from nbapp.session.notices import Notices
from nbapp.widgets import FigureView, Html, action, button, select, set_hidden, tag
from nbapp.widgets.progress import JobProgress


class ReviewAnswer(CoachAnswer):
    """It keeps to the line that it reviewed, so the better moves can be tried one after another."""

    seat = Int()

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.head = self.html_view("bl-stack bl-answer")
        self.progress = JobProgress(notices, "Reviewing…")
        self.chart = FigureView(
            notices, "The expected score by move", 120, lambda trace, i: self.show_move(trace["x"][i])
        )
        self.line: tuple[Node, ...] = ()
        self.verdicts: list[Verdict] = []
        self._root: Node | None = None
        self.hold([self.head, self.progress, self.chart, self.text])
        self.redraw_on(self, "seat")
        self.redraw_on(self.progress, "news")

    @property
    def stays(self) -> bool:
        """Its moves lead back into the game."""
        return self.progress.job is not None

    def draw(self) -> None:
        session = self.session
        if session.line[0] is not self._root:
            self._root, self.line = session.line[0], ()
            self.progress.clear()
            self.seat = (session.people or [0])[0] if session.you is None else session.you
        job = self.progress.job
        points, self.verdicts = gathered(job.parts) if job else ([], [])
        stale = job is None or (job.over and job.status != "done") or session.line != self.line
        seats = dict(enumerate(session.names))
        controls = [
            len(seats) > 1 and select("Whose moves", seats, self.seat, self.choose_seat),
            stale and session.ended and button("Review this game", self.start, cls="bl-button bl-primary"),
            job is not None
            and session.line != self.line
            and [
                "You are on a branch.",
                button("Back to the reviewed game", self.back_to_line, cls="bl-link"),
            ],
        ]
        self.head.show(any(controls) and tag(".bl-row", controls))
        set_hidden(self.head, not any(controls))
        set_hidden(self.chart, not points)
        if points:
            self.chart.show(review_chart(points, self.verdicts, len(self.line)))
        verdicts = map(self._verdict, self.verdicts if job and job.over else ())
        self.text.show(
            tag(
                ".bl-stack.bl-review",
                self._summary(job),
                verdicts,
                cls="bl-at-end" if session.to_move is None else None,
            )
        )

    def _summary(self, job: Job | None) -> Any:
        if job is None:
            return tag(
                "p.bl-note",
                "It weighs each move by what the player could know then, and takes about a minute.",
            )
        if job.status == "done" and not any(verdict.mistake for verdict in self.verdicts):
            return tag("p", "No move cost more than luck can explain.")
        return None

    def _verdict(self, verdict: Verdict) -> Html:
        cost, number = verdict.cost, verdict.number
        interval = f" (likely {cost.low:.0f} to {cost.high:.0f})" * (round(cost.low) != round(cost.high))
        size = (
            f"cost about {count(round(cost.mean), 'point')}{interval}"
            if verdict.mistake
            else "is too close to call"
        )
        shown = self.session.cursor is self.line[number - 1]
        words = [
            tag("strong", f"Move {number} {size}", cls="bl-bad" if verdict.mistake else None),
            tag("span.bl-note", f"Played: {verdict.played}."),
            tag("span", "Better: " if verdict.mistake else "Or: ", f"{verdict.better.words}."),
            tag("span.bl-note", verdict.better.reason),
        ]
        return tag(
            "",
            button(tag("span", words), self.show_move, number, cls="bl-ranked", aria_pressed=shown),
            button("Play it as a branch", self.branch, number, cls="bl-link"),
        )

    def annotation(self) -> Annotation:
        shown = (v for v in self.verdicts if self.session.cursor is self.line[v.number - 1])
        return Annotation(
            [trace for v in shown for trace in hint_marks(self.session.game.material, v.better)]
        )

    @action
    def choose_seat(self, seat: int) -> None:
        self.progress.clear()
        self.seat = seat

    @action
    def start(self) -> None:
        self.line = self.session.line
        self.progress.start(reviewing, self.session.game, self.line[-1].id, self.seat)

    @action
    def back_to_line(self) -> None:
        if self.session.line != self.line:
            self.session.switch_to(self.line[-1].id)

    @action
    def show_move(self, number: int) -> None:
        """Go to just before the move, with that player's cards on show."""
        session = self.session
        self.back_to_line()
        session.go(number - 1)
        if session.seat_shown != self.seat:
            session.look(self.seat)

    @action
    def branch(self, number: int) -> None:
        self.show_move(number)
        self.session.play(next(verdict for verdict in self.verdicts if verdict.number == number).better.move)
