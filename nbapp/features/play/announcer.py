"""Telling a screen reader what has just happened."""

from nbapp.features.play.model import PlayModel
from nbapp.session.notices import Notices
from nbapp.widgets import Panel, tag

MOST_MOVES = 20


class Announcer(Panel):
    """It words the latest moves afresh for whoever has the screen, so it never keeps the last one's cards."""

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__("bl-unseen", notices)
        self.play, self.status = play, self.html_view()
        self._session, self._cursor = play.session, play.session.cursor
        self._moves = range(0)
        self.hold([self.status])
        self.watch(play, self._draw, "moment")
        self._draw()

    def _draw(self) -> None:
        session = self.play.session
        if session is not self._session:
            self._moves = range(0)
        elif session.cursor is not self._cursor:
            before, now = self._cursor.depth, session.move_number
            self._moves = range(before + 1 if 0 < now - before < MOST_MOVES else now, now + 1)
        self._session, self._cursor = session, session.cursor
        news = (
            words
            for node in map(session.line.__getitem__, self._moves)
            for words in [*session.sentences(node), node.comment]
            if words
        )
        self.status.show(tag("p", " ".join(news), role="status"))
