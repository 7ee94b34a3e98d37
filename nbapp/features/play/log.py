"""The log: every move in plain words, and the branches that leave the line."""

from nbapp.features.play.model import PlayModel
from nbapp.features.play.side_tabs import SideTab
from nbapp.games.history import Node
from nbapp.session.game_session import GameSession
from nbapp.session.notices import Notices
from nbapp.widgets import Html, button, icon, tag
from nbapp.widgets.seats import token


def log_line(session: GameSession, node: Node) -> Html:
    who = tag("span.bl-token") if node.seat is None else token(session.seats[node.seat])
    text = tag("span", (tag("span", sentence, " ") for sentence in session.sentences(node)))
    number = tag("span.bl-note.bl-number", node.depth or "")
    return button([number, who, text], session.go, node.depth, cls="bl-line", tabindex=-1)


class LogTab(SideTab):
    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.lines = self.html_view("bl-scroll bl-log")
        self._reader: object = None
        self._line: tuple[Node, ...] = ()
        self._written: dict[Node, Html] = {}
        self.hold([self.lines])

    def draw(self) -> None:
        session = self.session
        reader = session, session.seats, session.sees_all or (session.seat_shown,)
        if reader != self._reader:
            self._reader, self._line, self._written = reader, (), {}
        with self.lines.hold_sync():
            if session.line != self._line:
                self._line = session.line
                self.lines.show(tag("ol", map(self._item, session.line), aria_label="Moves"))
            self.lines.current = str(session.cursor.id)

    def _item(self, node: Node) -> Html:
        session = self.session
        if node not in self._written:
            self._written[node] = log_line(session, node)
        others = [other for other in node.parent.children if other is not node] if node.parent else []
        branches = [
            button(
                [icon("branch"), "Other line: ", session.sentences(other)[:1]],
                session.switch_to,
                other.id,
                cls="bl-branch",
            )
            for other in others
        ]
        return tag("li", self._written[node], branches, data_key=node.id)
