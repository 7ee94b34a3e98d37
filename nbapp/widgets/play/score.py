"""The score chart."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from nbapp.figures.score import score_chart
from nbapp.games.history import Node
from nbapp.widgets.kit import FigureView, Surface, tag
from nbapp.widgets.play.parts import Aide

if TYPE_CHECKING:
    from nbapp.widgets.play.panel import PlayPanel


class Score(Aide):
    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.caption, self.chart = Surface(self), FigureView("Scores by move", None, self, click="point")
        self._reader: object = None
        self._scores: dict[Node, list[int]] = {}
        self.add_class("bl-score-tab")
        self.hold([self.caption, self.chart])

    def refresh(self) -> None:
        sitting, game = self.sitting, self.sitting.game
        whole = sitting.sees_all or (game.players == 1 and sitting.viewer == 0)
        if self._reader != (sitting, whole):
            self._reader, self._scores = (sitting, whole), {}
        for node in sitting.line:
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
            score_chart([self._scores[node] for node in sitting.line], game.seats, sitting.cursor.depth)
        )

    def do_point(self, point: dict[str, Any]) -> None:
        self.play.timeline.do_go(int(point["x"]))
