"""Where an invitation's link leads: give a name, and take the seat."""

from typing import Any

from traitlets import Unicode

from nbapp.features.play.handover import PRIMARY
from nbapp.session.browser_session import BrowserSession
from nbapp.session.names import LONGEST_NICKNAME, clean_nickname
from nbapp.session.shared.codes import Invitation
from nbapp.session.shared.games import STALE
from nbapp.widgets import Html, Panel, action, button, join, tag, text_field
from nbapp.widgets.assets import source
from nbapp.widgets.seats import token

NAME_FIELD: dict[str, Any] = {"maxlength": LONGEST_NICKNAME, "autocomplete": "off", "spellcheck": "false"}
NO_SEAT_LEFT = (
    "Every seat is taken. If one is yours, ask the host to move it here, under Players. "
    "If you are the host, ask another player."
)


class JoinScreen(Panel):
    css = source(__file__, "together.css")
    name = Unicode()

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("tg-join", browser.notices)
        self.browser, self.card = browser, self.html_view("bl-sheet bl-stack")
        self.code, self.name = browser.recall("join", str) or "", browser.usual_name
        self.hold([self.card])
        self.watch(self, self._draw, "name")
        self.watch(browser, self._draw)
        self._draw()

    def _draw(self) -> None:
        invitation = self.browser.data.attempt(lambda: self.browser.shared.invitation(self.code), None)
        elsewhere = "Back to my game" if self.browser.session else "Play something else"
        leave = tag("p", button(elsewhere, self.browser.show, "", cls="bl-link"))
        if invitation is None:
            self.card.show(tag("h2", "This invitation does not work"), tag("p", STALE), leave)
            return
        shared = invitation.shared
        players = (
            tag(
                "li",
                token(seat),
                tag("bdi", seat.name),
                tag("span.bl-note", "free" if held.open else seat.bot and "bot"),
            )
            for seat, held in zip(shared.game_seats, shared.seats, strict=True)
        )
        self.card.show(tag("h2", shared.title), tag("ul.tg-seats", players), self._offer(invitation), leave)

    def _offer(self, invitation: Invitation) -> Html:
        shared, visitor = invitation.shared, self.browser.data.id
        if shared.seat_of(visitor) is not None:
            return tag("p", button("Go to my seat", self.enter, False, cls=PRIMARY))
        if (seat := invitation.seat_for(visitor)) is None:
            why = "This game is over." if shared.over else NO_SEAT_LEFT
            return join(tag("p", why), tag("p", button("Watch", self.enter, False, cls=PRIMARY)))
        if shared.seats[seat].visitor:
            take = button(f"Play on as {shared.seats[seat].name}", self.enter, False, cls=PRIMARY)
            return join(tag("p", "This link moves a seat, with its cards, to this device."), tag("p", take))
        field = text_field(
            "Your nickname",
            self.name,
            self.enter_name,
            cls="bl-grow",
            placeholder="Your nickname",
            **NAME_FIELD,
        )
        take = button("Take a seat", self.enter, True, cls=PRIMARY, type="submit")
        return join(
            tag("p", "You are invited to play. Only this device will show your cards."),
            tag("form.bl-row", not self.browser.fixed_name and field, take, method="dialog"),
        )

    @action
    def enter_name(self, text: str) -> None:
        self.name = text

    @action
    def enter(self, named: bool) -> None:
        browser = self.browser
        name = browser.fixed_name or (clean_nickname(self.name) if named else "")
        session = browser.open_shared(browser.shared.join(self.code, browser.data.id, name).id)
        if named:
            browser.usual_name = name
        if named and session.seat is None:
            self.notices.say("Someone else took the last seat, so you are watching.")
