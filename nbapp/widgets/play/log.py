"""The log: every move in plain words, and the branches that leave the line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from nbapp.app.sitting import Sitting
from nbapp.games.history import Node
from nbapp.widgets.kit import Surface, button, icon, tag
from nbapp.widgets.play.parts import Aide, token

if TYPE_CHECKING:
    from nbapp.widgets.play.panel import PlayPanel


def log_line(sitting: Sitting, node: Node) -> Markup:
    who = tag("span.bl-token") if node.seat is None else token(sitting.game.seats[node.seat])
    text = tag("span", (tag("span", sentence, " ") for sentence in sitting.sentences(node)))
    number = tag("span.bl-note.bl-number", node.depth or "")
    return button([number, who, text], "jump", node.depth, cls="bl-line", tabindex=-1)


class Log(Aide):
    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.lines = Surface(self, "bl-scroll bl-log")
        self._reader: object = None
        self._line: list[Node] = []
        self._written: dict[Node, Markup] = {}
        self.hold([self.lines])

    def refresh(self) -> None:
        sitting = self.sitting
        reader = sitting, sitting.sees_all or (sitting.viewer,)
        if reader != self._reader:
            self._reader, self._line, self._written = reader, [], {}
        with self.lines.hold_sync():
            if sitting.line != self._line:
                self._line = sitting.line
                self.lines.show(tag("ol", map(self._item, sitting.line), aria_label="Moves"))
            self.lines.current = str(sitting.cursor.id)

    def _item(self, node: Node) -> Markup:
        sitting = self.sitting
        if node not in self._written:
            self._written[node] = log_line(sitting, node)
        others = [other for other in node.parent.children if other is not node] if node.parent else []
        branches = [
            button(
                [icon("branch"), "Other line: ", sitting.sentences(other)[:1]],
                "switch",
                other.id,
                cls="bl-branch",
            )
            for other in others
        ]
        return tag("li", self._written[node], branches, data_key=node.id)

    def do_jump(self, depth: int) -> None:
        self.play.timeline.do_go(depth)

    def do_switch(self, id: int) -> None:
        self.sitting.switch_to(id)
