"""The score chart."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from nbapp.features.play.parts import SideTab
from nbapp.figures.score import score_chart
from nbapp.games.history import Node
from nbapp.widgets import FigureView, HtmlView, tag

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel


class Score(SideTab):
    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.caption, self.chart = HtmlView(self), FigureView("Scores by move", None, self, click="point")
        self._reader: object = None
        self._scores: dict[Node, list[int]] = {}
        self.add_class("bl-score-tab")
        self.hold([self.caption, self.chart])

    def refresh(self) -> None:
        session, game = self.session, self.session.game
        whole = session.sees_all or (game.players == 1 and session.seat_shown == 0)
        if self._reader != (session, whole):
            self._reader, self._scores = (session, whole), {}
        for node in session.line:
            if node not in self._scores:
                state = game.history.state_at(node)
                self._scores[node] = (
                    [score["total"] for score in state.scores()]
                    if whole
                    else list(state.view(None, ()).scores)
                )
        self.caption.show(
            tag(
                "p.bl-note",
                "The score, were the game to end at each move."
                if whole
                else "The points that everyone can see.",
            )
        )
        self.chart.show(
            score_chart([self._scores[node] for node in session.line], game.seats, session.cursor.depth)
        )

    def do_point(self, point: dict[str, Any]) -> None:
        self.play.timeline.do_go(int(point["x"]))
