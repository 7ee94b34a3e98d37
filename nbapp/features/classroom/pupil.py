"""A pupil's page: give a nickname, wait for a challenge, and play it."""

from __future__ import annotations

import gc
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from markupsafe import Markup

from nbapp.features.classroom.browser_sessions import PupilBrowserSession
from nbapp.features.classroom.game_sessions import PupilGameSession
from nbapp.features.classroom.room import LONGEST_NICKNAME, Challenge, Pupil
from nbapp.widgets import HtmlView, Panel, button, join, shows_errors, tag
from nbapp.widgets.assets import source
from nbapp.widgets.markup import action
from nbapp.widgets.page import TabbedPage

HEARTBEAT_MS = 3000
SOON_NEEDED = ("features.play.log", "features.play.bucket.table", "bots.rails", "bots.bucket")
"""Imported while the kernel is a spare, since a whole class presses Start at the same moment."""
GOALS = {
    "rails": "Score the most points: claim routes that join the places on your tickets. Unfinished ones lose points.",
    "bucket": "End with the most countries. Collect the cards to travel to them, or steal them.",
}


class PupilPage(TabbedPage):
    css = TabbedPage.css + source(__file__, "classroom.css")
    browser: PupilBrowserSession

    def __init__(self, homes: Mapping[str, str]) -> None:
        self.pupil: Pupil | None = None
        self.challenges: list[Challenge] = []
        self.typed = ""
        super().__init__(homes, ["Class", *homes], PupilBrowserSession())
        self.bridge.heartbeat = HEARTBEAT_MS
        self.bridge.pulsed.listen(self._pulsed)
        self.browser.arrived.listen(self.refresh)
        for module in SOON_NEEDED:
            import_module(f"nbapp.{module}")
        gc.freeze()  # or a full collection, of all that has been imported, would now and then delay a move

    def build(self, title: str) -> Panel:
        if title != "Class":
            return super().build(title)
        panel, self.card = Panel("cl-centre", self), HtmlView(self, "bl-sheet bl-stack cl-card")
        panel.hold([self.card])
        return panel

    @property
    def current(self) -> Challenge | None:
        return next((challenge for challenge in self.challenges if not challenge.closed), None)

    @shows_errors
    def refresh(self) -> None:
        self.pupil, self.challenges = self.browser.pupil, self.browser.room.challenges()
        self.card.show(self._welcome(self.pupil) if self.pupil else self._form())
        self.draw_header()

    @shows_errors
    def _pulsed(self) -> None:
        """Hear what the teacher has done."""
        browser, session, before = self.browser, self.browser.session, self.current
        pupil = browser.pupil
        if self.pupil and not pupil:
            self.do_tab("Class")
            self.bridge.reload()
            return
        if (pupil, browser.room.challenges()) != (self.pupil, self.challenges):
            self.refresh()
        if isinstance(session, PupilGameSession) and session.attempt.challenge != self.current:
            title = self.title
            browser.take_up(session.attempt.challenge.id)
            self.do_tab(title)
            for panel in self.panels.values():
                panel.notice.show()  # an old refusal would cover the news
            self.say(
                "The challenge is closed. You can now look at every card, and try other moves.", good=True
            )
        elif isinstance(session, PupilGameSession):
            session.catch_up()
        if self.current and self.current != before:
            self.do_tab("Class")

    def _form(self) -> Markup:
        field = tag(
            "input.bl-input.bl-grow",
            aria_label="Nickname",
            maxlength=LONGEST_NICKNAME,
            autocomplete="off",
            spellcheck="false",
            data_change=action("type"),
        )
        submit = tag("button.bl-button.bl-primary", "Join", type="submit", data_act=action("join"))
        return join(
            tag("h2", "Choose a nickname"),
            tag("p", "Your teacher will see it, and may show it to the class. Leave out your surname."),
            tag("form.bl-row", field, submit, method="dialog"),  # Enter presses Join, and goes nowhere
        )

    def _welcome(self, pupil: Pupil) -> Markup:
        played = [old for old in self.challenges if old.closed and self.browser.has_started(old)]
        links = [
            tag("li", button(f"Challenge {old.number}: {old.title}", "take_up", old.id, cls="bl-link"))
            for old in reversed(played)
        ]
        return join(
            tag("h2", "Hello, ", tag("bdi", pupil.nickname)),
            self._invitation(self.current)
            if self.current
            else tag("p", "The next challenge will appear here. Until then, the other tabs are all yours."),
            bool(links) and [tag("h3", "Look back at your games"), tag("ul.cl-list", links)],
        )

    def _invitation(self, challenge: Challenge) -> Markup:
        label = "Go to my game" if self.browser.has_started(challenge) else "Start the challenge"
        return join(
            tag("p.cl-title", f"Challenge {challenge.number}: {challenge.title}"),
            tag("p", tag("strong", "Your goal. "), GOALS[self.browser.room.deal(challenge).variant.engine]),
            tag(
                "p", "Everyone gets the same deal, and one go at it. There is no undo and there are no hints."
            ),
            tag("p", button(label, "take_up", challenge.id, cls="bl-button bl-primary")),
        )

    def draw_header(self, *_beside: Any) -> None:
        """It says whether the game in the Play tab is the one that counts."""
        challenge, note = self.current, None
        if self.pupil and challenge and self.title != "Class":
            if self.title == "Play" and isinstance(self.browser.session, PupilGameSession):
                note = tag("span.bl-chip", f"Challenge {challenge.number}")
            else:
                note = button(f"Go to challenge {challenge.number}", "take_up", challenge.id)
        super().draw_header(self.pupil and tag(".cl-beside", note, tag("bdi", self.pupil.nickname)))

    def do_type(self, text: str) -> None:
        self.typed = str(text)

    def do_join(self) -> None:
        self.browser.join(self.typed)
        self.refresh()

    def do_take_up(self, id: str) -> None:
        self.browser.take_up(id)
        self.refresh()
