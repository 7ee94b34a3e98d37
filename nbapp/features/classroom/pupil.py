"""A pupil's page: give a nickname, wait for a challenge, and play it."""

from __future__ import annotations

import gc
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from traitlets import Unicode

from nbapp.board.reading import load_map
from nbapp.features.classroom.browser_sessions import PupilBrowserSession
from nbapp.features.classroom.challenge_form import FIRST_MAP
from nbapp.features.classroom.game_sessions import PupilGameSession
from nbapp.features.classroom.page import CLASS_TAB, ClassPage
from nbapp.features.classroom.room import LONGEST_NICKNAME, Challenge, Pupil
from nbapp.games import catalogue
from nbapp.widgets import Html, Panel, action, button, join, tag, text_field
from nbapp.widgets.board_drawing import drawing

HEARTBEAT_MS = 3000
PRELOADED = (
    "features.play.panel",
    "features.play.log",
    "features.play.rails.table_view",
    "features.play.rails.tabs",
    "features.play.bucket.table_view",
    "features.play.bucket.tabs",
    "bots.rails",
    "bots.bucket",
)
GOALS = {
    "rails": "Score the most points: claim routes that join the places on your tickets. Unfinished ones lose points.",
    "bucket": "End with the most countries. Collect the cards to travel to them, or steal them.",
}
PRIMARY = "bl-button bl-primary"


def _warm_up() -> None:
    """Fill the caches while the kernel is a spare, since a whole class presses Start at the same moment."""
    for module in PRELOADED:
        import_module(f"nbapp.{module}")
    for variant in map(catalogue.variant, catalogue.GAMES):
        for name in variant.bundled():
            variant.load(name)
    for name in ("usa", FIRST_MAP):  # the start screen's map, and the challenge form's
        drawing(load_map(name))
    gc.freeze()  # or a full collection, of all that has been imported, would now and then delay a move


class PupilPage(ClassPage):
    browser: PupilBrowserSession

    def __init__(self, homes: Mapping[str, str]) -> None:
        super().__init__(homes, PupilBrowserSession(), HEARTBEAT_MS)
        self.watch(self.browser, self.draw_header, "pupil", "challenges", "session")
        self.watch(self.browser, self._challenges_changed, "challenges")
        _warm_up()

    def build(self, title: str) -> Panel:
        return PupilPanel(self.browser) if title == CLASS_TAB else super().build(title)

    def _challenges_changed(self) -> None:
        browser, session = self.browser, self.browser.session
        if isinstance(session, PupilGameSession) and session.attempt.challenge != browser.open_challenge:
            title = self.title
            browser.play_challenge(session.attempt.challenge.id)
            self.open_tab(title)
            self.notices.say(
                "The challenge is closed. You can now look at every card, and try other moves.", good=True
            )
        if browser.visitor and browser.open_challenge and browser.open_challenge not in browser.started:
            self.open_tab(CLASS_TAB)

    def draw_header(self, *_beside: Any) -> None:
        """It says whether the game in the Play tab is the one that counts."""
        browser, note = self.browser, None
        if browser.pupil and (challenge := browser.open_challenge) and self.title != CLASS_TAB:
            if self.title == "Play" and isinstance(browser.session, PupilGameSession):
                note = tag("span.bl-chip", f"Challenge {challenge.number}")
            else:
                note = button(f"Go to challenge {challenge.number}", browser.play_challenge, challenge.id)
        super().draw_header(browser.pupil and tag(".cl-beside", note, tag("bdi", browser.pupil.nickname)))


class PupilPanel(Panel):
    """A pupil's Class tab."""

    nickname = Unicode()
    """As typed, before joining."""

    def __init__(self, browser: PupilBrowserSession) -> None:
        super().__init__("cl-centre", browser.notices)
        self.browser, self.card = browser, self.html_view("bl-sheet bl-stack cl-card")
        self.hold([self.card])
        self.watch(browser, self._draw, "pupil", "challenges", "started")
        self.watch(self, self._draw, "nickname")
        self._draw()

    def _draw(self) -> None:
        self.card.show(self._welcome(self.browser.pupil) if self.browser.pupil else self._form())

    def _form(self) -> Html:
        more: dict[str, Any] = {"maxlength": LONGEST_NICKNAME, "autocomplete": "off", "spellcheck": "false"}
        field = text_field("Nickname", self.nickname, self.enter_nickname, cls="bl-grow", **more)
        submit = button("Join", self.join, cls=PRIMARY, type="submit")
        return join(
            tag("h2", "Choose a nickname"),
            tag("p", "Your teacher will see it, and may show it to the class. Leave out your surname."),
            tag("form.bl-row", field, submit, method="dialog"),  # Enter presses Join, and goes nowhere
        )

    def _welcome(self, pupil: Pupil) -> Html:
        browser = self.browser
        links = [
            button(f"Challenge {old.number}: {old.title}", browser.play_challenge, old.id, cls="bl-link")
            for old in reversed(browser.started)
            if old.closed
        ]
        return join(
            tag("h2", "Hello, ", tag("bdi", pupil.nickname)),
            self._invitation(browser.open_challenge)
            if browser.open_challenge
            else tag("p", "The next challenge will appear here. Until then, the other tabs are all yours."),
            links
            and [tag("h3", "Look back at your games"), tag("ul.cl-list", (tag("li", x) for x in links))],
        )

    def _invitation(self, challenge: Challenge) -> Html:
        label = "Go to my game" if challenge in self.browser.started else "Start the challenge"
        return join(
            tag("p.cl-title", f"Challenge {challenge.number}: {challenge.title}"),
            tag("p", tag("strong", "Your goal. "), GOALS[self.browser.room.deal(challenge).variant.engine]),
            tag(
                "p", "Everyone gets the same deal, and one go at it. There is no undo and there are no hints."
            ),
            tag("p", button(label, self.browser.play_challenge, challenge.id, cls=PRIMARY)),
        )

    @action
    def enter_nickname(self, text: str) -> None:
        self.nickname = text

    @action
    def join(self) -> None:
        self.browser.join(self.nickname)
