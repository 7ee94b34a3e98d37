"""The log: every move in plain words, with its comment and the branches that leave the line."""

from typing import Any

from nbapp.features.play.model import PlayModel
from nbapp.features.play.side_tabs import SideTab
from nbapp.games.history import LONGEST_COMMENT, Node
from nbapp.session.game_session import GameSession
from nbapp.session.notices import Notices
from nbapp.widgets import Html, action, button, icon, tag, text_field
from nbapp.widgets.html_view import GrowingHtmlView
from nbapp.widgets.seats import token


def log_item(session: GameSession, node: Node) -> Html:
    """A move, its comment, and the ways to the lines that played something else."""
    who = tag("span.bl-token") if node.seat is None else token(session.seats[node.seat])
    said = (tag("span", sentence, " ") for sentence in session.sentences(node))
    text = tag("span", said, node.comment and tag("span.bl-comment", node.comment))
    number = tag("span.bl-note.bl-number", node.depth or "")
    others = [other for other in node.parent.children if other is not node] if node.parent else []
    branches = (
        button(
            [icon("branch"), "Other line: ", session.sentences(other)[:1]],
            session.switch_to,
            other.id,
            cls="bl-branch",
        )
        for other in others
    )
    line = button([number, who, text], session.go, node.depth, cls="bl-line", tabindex=-1)
    return tag("li", line, branches, data_key=node.id)


class LogTab(SideTab):
    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.lines = GrowingHtmlView(notices, "bl-scroll bl-log")
        self.comment = self.html_view("bl-comment-field")
        self._reader: object = None
        self._line: tuple[Node, ...] = ()
        self._written: dict[tuple[Node, int], Html] = {}
        self.hold([self.lines, self.comment])

    def draw(self) -> None:
        session, node = self.session, self.session.cursor
        reader = session, session.seats, session.comments, session.sees_all or (session.seat_shown,)
        if reader != self._reader:
            self._reader, self._line, self._written = reader, (), {}
        with self.lines.hold_sync():
            if session.line != self._line:
                self._line = session.line
                self.lines.show(tag("ol", map(self._item, session.line), aria_label="Moves", tabindex=0))
            self.lines.current = str(node.id)
        label = f"Comment on move {node.depth}" if node.depth else "Comment on the deal"
        more: dict[str, Any] = {
            "longest": LONGEST_COMMENT,
            "maxlength": LONGEST_COMMENT,
            "placeholder": f"{label}…",
        }
        field = text_field(label, " ".join(node.comment.splitlines()), self.write_comment, node.id, **more)
        self.comment.show(not session.locked and field)

    def _item(self, node: Node) -> Html:
        """Each is worded once, until a branch leaves the line there."""
        key = node, len(node.parent.children) if node.parent else 0
        if key not in self._written:
            self._written[key] = log_item(self.session, node)
        return self._written[key]

    @action
    def write_comment(self, id: int, text: str) -> None:
        session = self.session
        old = session.game.history.nodes[id].comment
        session.annotate(id, text)
        if old and not text:
            self.notices.offer_undo("The comment is deleted.", lambda: session.annotate(id, old))
