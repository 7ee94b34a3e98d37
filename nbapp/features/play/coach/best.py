"""After a game, a player's score beside the best that their tickets allowed."""

from __future__ import annotations

from traitlets import Int, Unicode

from nbapp.analysis.best import as_position, hindsight, played
from nbapp.analysis.plans import BestPlan
from nbapp.analysis.searches import SEARCH_SECONDS
from nbapp.features.play.coach.answer import CoachAnswer
from nbapp.features.play.model import Annotation, PlayModel
from nbapp.figures.answers import plan_marks
from nbapp.games.rails.view import RailView
from nbapp.session.notices import Notices
from nbapp.widgets import Html, action, button, select, tag
from nbapp.widgets.progress import JobProgress

ROWS = {
    "played": "As played, bonuses left out",
    "open": "Best on the routes left open",
    "empty": "Best on an empty board",
}


class BestAnswer(CoachAnswer):
    seat = Int()
    row = Unicode("played")

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.notes = self.html_view()
        self.progress = JobProgress(notices, "Searching…")
        self._end: object = None
        self._asked: object = None
        self.hold([self.text, self.progress, self.notes])
        self.redraw_on(self, "seat", "row")
        self.redraw_on(self.progress, "news")

    @property
    def view(self) -> RailView:
        """At the end of the line, where everyone's tickets are turned over."""
        view: RailView = self.session.final_view(self.seat)
        return view

    @property
    def shown(self) -> BestPlan | None:
        """The plan for the board. Stepping back shows the game itself again."""
        return self.progress.answers.get(self.row) if self.session.live else None

    def draw(self) -> None:
        session = self.session
        if session.line[-1] is not self._end:
            self._end, self.seat, self.row = session.line[-1], session.seat_shown or 0, "played"
        view = self.view
        if (asked := (self._end, self.seat)) != self._asked:
            self._asked = asked
            self.progress.search(hindsight, view, *SEARCH_SECONDS)
        own, answers = played(view), self.progress.answers
        final = session.line[-1].events[-1]["totals"][self.seat]
        bonuses = f". With bonuses, the final score is {final}" * (final != own.score)
        lines = [self._line("played", str(own.score), own.summary + bonuses)]
        for name in ("open", "empty"):
            best = answers.get(name)
            lines.append(
                self._line(name, str(best), best.plan.summary) if best else self._line(name, "…", "")
            )
        seats = dict(enumerate(session.names))
        drawn = "an imagined plan, not the game" if self.shown else "the game as played"
        self.text.show(
            len(seats) > 1 and select("Whose tickets", seats, self.seat, self.choose_seat),
            tag("p", tag("strong", f"The board shows {drawn}."), role="status"),
            tag("", lines),
        )
        self.notes.show(
            tag(
                "p.bl-note",
                "The same tickets and trains, with any cards wanted and no bonuses.",
                bool(view.rules.stations) and " The best plans build no stations.",
                not all(best.proved for best in answers.values())
                and " A range runs from the best plan found to a score that none can beat.",
            )
        )

    def _line(self, row: str, score: str, detail: str) -> Html:
        words = tag("span", tag("strong", ROWS[row]), tag("span.bl-note", detail))
        return button(
            [words, tag("span.bl-points", score)],
            self.choose_row,
            row,
            cls="bl-ranked",
            aria_pressed=row == self.row,
        )

    def annotation(self) -> Annotation:
        if (best := self.shown) is None:
            return Annotation()
        view = self.view
        return Annotation(
            plan_marks(view.map, best.plan), as_position(best.plan, view, empty=self.row == "empty")
        )

    @action
    def choose_row(self, row: str) -> None:
        self.row = row
        self.session.go_to_latest()

    @action
    def choose_seat(self, seat: int) -> None:
        self.seat = seat
