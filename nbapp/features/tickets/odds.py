"""A map's odds of a dead deal."""

from __future__ import annotations

from nbapp.analysis.odds import DEALS, EXACT_CITIES, Odds, odds_of
from nbapp.analysis.searches import counted
from nbapp.board.map import Map
from nbapp.english import count
from nbapp.features.tickets.best import BestSheet
from nbapp.session.notices import Notices
from nbapp.widgets import (
    Panel,
    box,
    data_table,
    tag,
)
from nbapp.widgets.assets import static
from nbapp.widgets.board import BoardView
from nbapp.widgets.progress import JobProgress

QUICK_CITIES = 50
"""Up to here, counting the deals takes no longer than starting a job would."""


class OddsSection(Panel):
    css = static("answers.css")

    def __init__(self, notices: Notices, drawing: BoardView) -> None:
        """The best plan goes on `drawing`."""
        super().__init__("bl-stack", notices)
        self.odds, self.best = OddsSheet(notices), BestSheet(notices, drawing)
        self.hold([box("bl-columns bl-odds", self.odds, self.best)])

    def show(self, board: Map, value: str | None = None) -> None:
        """Change to another map, or to another way of counting a random ticket's value."""
        self.odds.show(board, value)
        if board != self.best.board:
            self.best.show(board)


class OddsSheet(Panel):
    def __init__(self, notices: Notices) -> None:
        super().__init__("bl-stack", notices)
        self.head, self.table = self.html_view("bl-stack"), self.html_view("bl-stack")
        self.progress = JobProgress(notices, "Counting the deals…")
        self.watch(self.progress, lambda: self._draw(self.progress.answers.get("odds")), "news")
        self._asked: object = None
        self.hold([self.head, self.progress, self.table])

    def show(self, board: Map, value: str | None) -> None:
        if (board, value) == self._asked:
            return
        self._asked = board, value
        if len(board.cities) <= QUICK_CITIES:
            self.progress.clear()
            self._draw(odds_of(board, value))
        else:
            self.progress.search(counted, board, value)

    def _draw(self, found: Odds | None) -> None:
        self.head.show(tag("h2", "The odds"), found and tag("p", found.summary.capitalize()))
        if found is None:
            self.table.show()
            return
        rows = (
            [d.label, f"{d.cards} + {d.cards}", count(d.wanted, "ticket"), found.dead[name].in_full]
            for name, d in DEALS.items()
        )
        how = f"Above {EXACT_CITIES} cities, a chance with a 95% interval is an estimate."
        self.table.show(
            data_table(["Deal", "Cards", "Needs", "Dead"], rows),
            tag(
                "p.bl-note",
                "A deal of red and blue cards is dead if it cannot make the valid tickets that it needs. ",
                "These chances are exact, from full decks." if found.exact else how,
            ),
        )
