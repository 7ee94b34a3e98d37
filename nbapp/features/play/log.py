"""The log: every move in plain words, and the branches that leave the line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from nbapp.features.play.parts import SideTab
from nbapp.games.history import Node
from nbapp.session.game_session import GameSession
from nbapp.widgets import HtmlView, button, icon, tag
from nbapp.widgets.seats import token

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel


def log_line(session: GameSession, node: Node) -> Markup:
    who = tag("span.bl-token") if node.seat is None else token(session.game.seats[node.seat])
    text = tag("span", (tag("span", sentence, " ") for sentence in session.sentences(node)))
    number = tag("span.bl-note.bl-number", node.depth or "")
    return button([number, who, text], "jump", node.depth, cls="bl-line", tabindex=-1)


class Log(SideTab):
    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.lines = HtmlView(self, "bl-scroll bl-log")
        self._reader: object = None
        self._line: list[Node] = []
        self._written: dict[Node, Markup] = {}
        self.hold([self.lines])

    def refresh(self) -> None:
        session = self.session
        reader = session, session.sees_all or (session.seat_shown,)
        if reader != self._reader:
            self._reader, self._line, self._written = reader, [], {}
        with self.lines.hold_sync():
            if session.line != self._line:
                self._line = session.line
                self.lines.show(tag("ol", map(self._item, session.line), aria_label="Moves"))
            self.lines.current = str(session.cursor.id)

    def _item(self, node: Node) -> Markup:
        session = self.session
        if node not in self._written:
            self._written[node] = log_line(session, node)
        others = [other for other in node.parent.children if other is not node] if node.parent else []
        branches = [
            button(
                [icon("branch"), "Other line: ", session.sentences(other)[:1]],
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
        self.session.switch_to(id)
