"""The score chart."""

from nbapp.features.play.model import PlayModel
from nbapp.features.play.side_tabs import SideTab
from nbapp.figures.score import score_chart
from nbapp.games.history import Node
from nbapp.session.notices import Notices
from nbapp.widgets import FigureView, tag

TOTALS = "The score, were the game to end at each move."


class ScoreTab(SideTab):
    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.caption = self.html_view()
        self.chart = FigureView(notices, "Scores by move", None, lambda _trace, move: play.session.go(move))
        self._reader: object = None
        self._scores: dict[Node, list[int]] = {}
        self.add_class("bl-score-tab")
        self.hold([self.caption, self.chart])

    def draw(self) -> None:
        session = self.session
        if self._reader != (session, session.sees_totals):
            self._reader, self._scores = (session, session.sees_totals), {}
        self._scores |= {node: session.totals(node) for node in session.line if node not in self._scores}
        self.caption.show(
            tag("p.bl-note", TOTALS if session.sees_totals else "The points that everyone can see.")
        )
        self.chart.show(
            score_chart([self._scores[node] for node in session.line], session.seats, session.move_number)
        )
