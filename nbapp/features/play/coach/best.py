"""The Best tab: after a game, a player's score beside the best that their tickets allowed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from nbapp.analysis.best import as_position, hindsight, played
from nbapp.analysis.plans import BestPlan
from nbapp.analysis.searches import SEARCH_SECONDS
from nbapp.features.play.parts import SideTab
from nbapp.figures.answers import plan_marks
from nbapp.figures.style import Trace
from nbapp.games.rails.position import Position
from nbapp.games.rails.view import View
from nbapp.widgets import HtmlView, button, select, tag
from nbapp.widgets.assets import static
from nbapp.widgets.watch import Watch

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel

ROWS = {
    "played": "As played, bonuses left out",
    "open": "Best on the routes left open",
    "empty": "Best on an empty board",
}


class BestTab(SideTab):
    css = static("answers.css")

    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.text, self.notes = HtmlView(self, "bl-stack bl-answer"), HtmlView(self)
        self.watch = Watch(self, "Searching…", play.refresh)
        self.seat, self.row = 0, "played"
        self._end: object = None
        self._asked: object = None
        self.hold([self.text, self.watch, self.notes])

    @property
    def view(self) -> View:
        """At the end of the line, where everyone's tickets are turned over."""
        view: View = self.session.game.history.state_at(self.session.line[-1]).view(self.seat, ())
        return view

    @property
    def shown(self) -> BestPlan | None:
        """The plan for the board. Stepping back shows the game itself again."""
        return self.watch.answers.get(self.row) if self.session.live else None

    def refresh(self) -> None:
        session = self.session
        if session.line[-1] is not self._end:
            self._end, self.seat, self.row = session.line[-1], session.seat_shown or 0, "played"
        view = self.view
        if (asked := (self._end, self.seat)) != self._asked:
            self._asked = asked
            self.watch.start(hindsight, view, *SEARCH_SECONDS)
        own, answers = played(view), self.watch.answers
        final = session.game.history.state_at(session.line[-1]).scores()[self.seat]["total"]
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
            len(seats) > 1 and select("Whose tickets", seats, self.seat, "seat"),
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

    def _line(self, row: str, score: str, detail: str) -> Markup:
        words = tag("span", tag("strong", ROWS[row]), tag("span.bl-note", detail))
        return button(
            [words, tag("span.bl-points", score)], "row", row, cls="bl-ranked", aria_pressed=row == self.row
        )

    def marks(self) -> list[Trace]:
        return plan_marks(self.view.map, best.plan) if (best := self.shown) else []

    def position(self) -> Position | None:
        return as_position(best.plan, self.view, empty=self.row == "empty") if (best := self.shown) else None

    def do_row(self, row: str) -> None:
        self.row = row if row in ROWS else self.row
        self.session.go(len(self.session.line))
        self.play.refresh()

    def do_seat(self, seat: int) -> None:
        self.seat = seat if seat in range(self.session.game.players) else self.seat
        self.play.refresh()
