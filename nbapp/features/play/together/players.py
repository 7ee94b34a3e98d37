"""The sheet that invites others to a shared game, lists its players and hands their seats over."""

from functools import lru_cache
from typing import Any

from nbapp.errors import NeedsConfirmation
from nbapp.session.notices import Notices
from nbapp.session.shared import codes
from nbapp.session.shared.session import SharedGameSession
from nbapp.widgets import Html, action, button, join, tag
from nbapp.widgets.dialog import Dialog, line_to_copy
from nbapp.widgets.seats import token


def seat_status(session: SharedGameSession, i: int) -> str:
    seat = session.shared.seats[i]
    if seat.open:
        return "not here yet"
    stand_in = "a bot is playing" if seat.visitor else "bot"
    return ", ".join(
        ["you"] * (i == session.seat) + ["away"] * (i in session.away) + [stand_in] * bool(seat.bot)
    )


@lru_cache(maxsize=4)
def _qr_code(link: str) -> Html:
    import segno

    picture = segno.make(link, error="m").svg_inline(omitsize=True, border=3, light="#fff")
    return tag(".tg-code", Html(picture), role="img", aria_label="QR code of the link")


class PlayersDialog(Dialog):
    def __init__(self, notices: Notices) -> None:
        super().__init__(notices)
        self.add_class("tg-dialog")
        self._session: SharedGameSession | None = None
        self._purpose: str | int | None = None
        """What the link on show is for, if one is."""

    @property
    def session(self) -> SharedGameSession:
        assert self._session
        return self._session

    def follow(self, session: SharedGameSession | None) -> None:
        """It opens by itself for a host whose guests have yet to come."""
        self._session = session
        self.dismiss()
        if session and session.is_host and self._may_show(codes.PLAY):
            self.open_list()

    def _may_show(self, purpose: str | int) -> bool:
        session, shared = self.session, self.session.shared
        if shared.over or not (shared.invites and codes.can_invite()):
            return False
        if isinstance(purpose, int):
            return (
                bool(shared.seats[purpose].transfer) and shared.seats[purpose].transfer_by == session.visitor
            )
        return purpose == codes.WATCH or (session.visitor in shared.members and bool(shared.open_seats))

    @action
    def open_list(self) -> None:
        self.show_link(codes.PLAY if self._may_show(codes.PLAY) else None)

    @action
    def show_link(self, purpose: str | int | None) -> None:
        self._purpose = purpose
        self._draw()

    def redraw(self) -> None:
        """It closes when its link has done its work."""
        if self.session.shared.over or (self._purpose is not None and not self._may_show(self._purpose)):
            self.dismiss()
        elif self.html:
            self._draw()

    def _draw(self) -> None:
        session, purpose = self.session, self._purpose
        back = button("Back to the players", self.open_list, cls="bl-link")
        if isinstance(purpose, int):
            about = "It works once. Whoever opens it takes the seat and sees its cards."
            cancel = button("Cancel this link", self.cancel_transfer, purpose, cls="bl-link")
            title = f"Move {'your' if purpose == session.seat else f'{session.names[purpose]}’s'} seat"
            self.pop_up(title, self._link(purpose, about), tag(".tg-foot", back, cancel))
        elif purpose == codes.WATCH:
            about = "Onlookers see the table, and nobody’s cards until the end."
            self.pop_up("Invite onlookers", self._link(purpose, about), tag(".tg-foot", back))
        else:
            about = "Each guest scans the code or opens the link, on the same network as this server."
            watch = button("Invite onlookers", self.show_link, codes.WATCH, cls="bl-link")
            stop = button("End the game", self.stop, cls="bl-link")
            self.pop_up(
                "Invite players" if purpose else "Players",
                purpose and self._link(purpose, about),
                tag("ul.tg-seats", map(self._seat_row, range(len(session.seats)))),
                tag(".tg-foot", self._may_show(codes.WATCH) and watch, session.is_host and stop),
            )

    def _link(self, purpose: str | int, about: str) -> Html:
        first, *others = codes.links(self.session.shared, purpose)
        more = [tag("summary", "If it does not open, try another address"), (tag("p", x) for x in others)]
        return join(
            tag(".tg-link", _qr_code(first), tag(".bl-stack", tag("p", about), line_to_copy(first, None))),
            bool(others) and tag("details.tg-others", more),
        )

    def _seat_row(self, i: int) -> Html:
        session, seat = self.session, self.session.shared.seats[i]
        absent = session.may_hand_over and (seat.open or i in session.away)
        spare = session.may_hand_over and seat.bot and not seat.visitor and self._may_show(codes.WATCH)
        movable = seat.visitor and (absent or i == session.seat) and self._may_show(codes.WATCH)
        status = ", ".join(filter(None, [seat_status(session, i), "host" * (i == session.host_seat)]))

        def offer(words: str, method: Any) -> Html:
            return button(words, method, i, aria_label=f"{words}: {seat.name}")

        return tag(
            "li",
            token(session.seats[i]),
            tag("span.tg-who", tag("bdi", seat.name), " ", tag("span.bl-note", status)),
            absent and not seat.bot and offer("Hand to a bot", self.hand_to_bot),
            bool(movable) and offer("Move to another device", self.offer_transfer),
            bool(spare) and offer("Invite a person", self.open_seat),
        )

    @action
    def hand_to_bot(self, seat: int) -> None:
        session = self.session
        session.games.hand_to_bot(session.shared.id, seat, session.visitor)
        session.refresh()

    @action
    def open_seat(self, seat: int) -> None:
        session = self.session
        session.games.open_seat(session.shared.id, seat, session.visitor)
        session.refresh()
        self.open_list()

    @action
    def offer_transfer(self, seat: int) -> None:
        session = self.session
        session.games.offer_transfer(session.shared.id, seat, session.visitor)
        session.refresh()
        self.show_link(seat)

    @action
    def cancel_transfer(self, seat: int) -> None:
        session = self.session
        session.games.withdraw_transfer(session.shared.id, seat, session.visitor)
        self.open_list()
        session.refresh()

    @action
    def stop(self) -> None:
        session = self.session

        def end() -> None:
            session.games.stop(session.shared.id, session.visitor)
            session.refresh()

        self.dismiss()
        raise NeedsConfirmation("That ends the game for everyone, and shows all the cards.", "End it", end)
