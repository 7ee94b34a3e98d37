"""The strip above a shared game: whose turn it is and who is away. It also keeps the game up to date."""

from tornado.ioloop import PeriodicCallback

from nbapp.features.play.handover import PRIMARY
from nbapp.features.play.together.players import PlayersDialog, seat_status
from nbapp.features.play.together.title import TabTitle
from nbapp.session.browser_session import BrowserSession
from nbapp.session.shared.session import SharedGameSession
from nbapp.session.traits import on_change
from nbapp.widgets import Html, Panel, action, button, tag
from nbapp.widgets.assets import source
from nbapp.widgets.seats import token

REFRESH_MS = 50
"""The kernel reads one row this often, and pushes what is new. A poll from the page would cost far more."""
STOPPED = "The game was ended, and all the cards are on show. A move now goes into a copy of your own."


def tab_news(session: SharedGameSession) -> str:
    shared = session.shared
    if shared.over:
        return "Rematch" if shared.rematch else "Game over"
    return "● Your turn" if session.my_turn else session.waiting_line.rstrip(".")


class SharedStrip(Panel):
    css = source(__file__, "together.css")

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("tg-holder", browser.notices)
        self.browser, self.row = browser, self.html_view("tg-strip")
        self.title, self.players = TabTitle(self.notices, "bl-hidden"), PlayersDialog(self.notices)
        self.session: SharedGameSession | None = None
        self._timer = PeriodicCallback(self.refresh, REFRESH_MS)
        self._unwatch = lambda: None
        self.hold([self.row, self.title, self.players])
        self.watch(browser, self._follow, "session")
        self.watch(browser, self._keep_time, "heartbeats")
        self._follow()

    def _follow(self) -> None:
        self._unwatch()
        self._unwatch, session = lambda: None, self.browser.session
        self.session = session if isinstance(session, SharedGameSession) else None
        self._going = False
        self.players.follow(self.session)
        if self.session:
            self._unwatch = on_change(self.session, self._draw, "shared", "away", "may_hand_over")
        self._keep_time()
        self._draw()

    def _keep_time(self) -> None:
        if not self.session:
            self._timer.stop()
        elif not self._timer.is_running():
            self._timer.start()

    def refresh(self) -> None:
        """After a fault, it waits for the next heartbeat."""
        assert self.session
        with self.notices.showing_errors():
            try:
                self.session.refresh()
            except Exception:
                self._timer.stop()
                raise

    def _draw(self) -> None:
        if (session := self.session) is None:
            self.title.news = ""
            self.row.show()
            return
        if session.shared.stopped and self._going:
            self.notices.say(STOPPED, good=True)
        self._going, self.title.news = not session.shared.over, tab_news(session)
        chips = tag("ul.tg-chips", (self._chip(session, i) for i in range(len(session.seats))))
        self.row.show(self._headline(session), chips, self._buttons(session))
        self.players.redraw()

    def _headline(self, session: SharedGameSession) -> Html:
        shared = session.shared
        if shared.over:
            words = "Ended by the host" if shared.stopped else "Game over"
        else:
            words = "Your turn" if session.my_turn else "Watching" if session.seat is None else "Waiting"
        return tag("strong.tg-headline", words, cls="tg-mine" if session.my_turn else None, role="status")

    def _chip(self, session: SharedGameSession, i: int) -> Html:
        status, owed = seat_status(session, i), i in (session.shared.awaited or session.shared.owing)
        return tag(
            "li.tg-chip",
            token(session.seats[i]),
            tag("bdi", session.names[i]),
            status and tag("span.bl-note", status),
            cls="tg-away" if i in session.away else "tg-you" if status == "you" else None,
            aria_label=", ".join(filter(None, [session.names[i], status])),
            aria_current=owed or None,
        )

    def _buttons(self, session: SharedGameSession) -> list[Html | bool]:
        shared = session.shared
        member = session.visitor in shared.members
        label = shared.label and tag("span.bl-chip.tg-label", shared.label)
        if shared.over:
            verb = "Watch" if session.seat is None else "Join"
            words = f"{verb} the rematch" if shared.rematch else "Rematch"
            offered = shared.invites and (member or bool(shared.rematch))
            return [label or False, offered and button(words, self.rematch, cls=PRIMARY)]
        if session.seat is not None and shared.seats[session.seat].bot:
            return [button("Take my seat back", self.take_back, cls=PRIMARY)]
        inviting = member and shared.invites and bool(shared.open_seats)
        held_up = session.may_hand_over and bool(session.away & {*shared.awaited})
        cls = PRIMARY if inviting or held_up else "bl-button"
        return [label or False, button("Invite" if inviting else "Players", self.players.open_list, cls=cls)]

    @action
    def take_back(self) -> None:
        session = self.session
        assert session
        session.games.take_back(session.shared.id, session.visitor)
        session.refresh()

    @action
    def rematch(self) -> None:
        session = self.session
        assert session
        self.browser.open_shared(session.games.rematch(session.shared.id, session.visitor, session.game).id)

    def close(self) -> None:
        if timer := self.__dict__.get("_timer"):
            timer.stop()
            self._unwatch()
        super().close()
