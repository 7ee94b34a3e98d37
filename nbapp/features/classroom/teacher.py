"""The teacher's page: invite the class, set a challenge, follow it, and clear up."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from traitlets import Bool, Unicode

from nbapp.errors import NeedsConfirmation
from nbapp.features.classroom import teacher_markup
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.challenge_form import ChallengeForm
from nbapp.features.classroom.game_sessions import TeacherGameSession
from nbapp.features.classroom.page import CLASS_TAB, ClassPage
from nbapp.features.classroom.results_view import ResultsView
from nbapp.widgets import Panel, action, box, button, checkbox, select, set_hidden, tag

HEARTBEAT_MS = 1500


class TeacherPage(ClassPage):
    browser: TeacherBrowserSession

    def __init__(self, homes: Mapping[str, str]) -> None:
        super().__init__(homes, TeacherBrowserSession(), HEARTBEAT_MS)
        self.watch(self.browser, self.draw_header, "session", "players")

    def build(self, title: str) -> Panel:
        return TeacherPanel(self.browser) if title == CLASS_TAB else super().build(title)

    def draw_header(self, *_beside: Any) -> None:
        """While a pupil's game is on show, a list leads to the others."""
        session, others = self.browser.session, None
        if self.title == "Play" and isinstance(session, TeacherGameSession):
            names = {pupil.number: f"{pupil.nickname}’s game" for pupil in self.browser.players}
            others = tag(
                ".cl-beside",
                tag("span.bl-note", "Nothing that you do here changes their game or score."),
                select("Whose game to show", names, session.attempt.pupil.number, self.watch_pupil),
            )
        super().draw_header(others)

    @action
    def watch_pupil(self, number: int) -> None:
        session = self.browser.session
        assert isinstance(session, TeacherGameSession)
        self.browser.watch(session.attempt.challenge, self.browser.pupil_numbered(number))


class TeacherPanel(Panel):
    """The teacher's Class tab."""

    link = Unicode()
    enlarged = Bool()
    """Whether the invitation fills the screen."""

    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__("bl-padded cl-teacher", browser.notices)
        self.browser, chosen = browser, browser.recall("class_link", int) or 0
        self.link = dict(enumerate(browser.links)).get(chosen, browser.links[0])
        self.invitation, self.overlay = self.html_view("bl-sheet bl-stack"), self.html_view("cl-over")
        self.form, self.results = ChallengeForm(browser), ResultsView(browser)
        self.stored = self.html_view("bl-sheet bl-stack")
        self.hold([box("bl-stack", self.invitation, self.overlay, self.form, self.stored), self.results])
        self.watch(self, self._draw, "link", "enlarged")
        self.watch(browser, self._draw, "pupils", "admitting", "has_data")
        self._draw()

    def _draw(self) -> None:
        browser = self.browser
        addresses = {i: link.split("/")[2] for i, link in enumerate(browser.links)}
        self.invitation.show(
            teacher_markup.invitation(self.link),
            tag("p.bl-note.cl-link", self.link),
            len(addresses) > 1
            and select(
                "This computer’s address", addresses, browser.links.index(self.link), self.choose_link
            ),
            tag(
                ".bl-row",
                button("Show it large", self.enlarge, True),
                checkbox("Let new pupils join", browser.admitting, self.admit),
            ),
        )
        self.overlay.show(
            self.enlarged and teacher_markup.large_invitation(self.link, browser.pupils, self.enlarge)
        )
        set_hidden(self.stored, not browser.has_data)
        self.stored.show(
            tag(
                "p.bl-note",
                "Nicknames, games and lesson answers stay on this computer until you delete them.",
            ),
            tag("p", button("Delete the class’s data", self.delete_class, cls="bl-button bl-bad")),
        )

    @action
    def choose_link(self, index: int) -> None:
        self.link = self.browser.links[index]
        self.browser.remember(class_link=index)

    @action
    def enlarge(self, enlarged: bool) -> None:
        self.enlarged = enlarged

    @action
    def admit(self, admitting: bool) -> None:
        self.browser.room.admit(admitting)
        self.browser.refresh()

    @action
    def delete_class(self) -> None:
        def delete() -> None:
            self.browser.room.delete_all()
            self.browser.refresh()

        raise NeedsConfirmation(
            "Delete all nicknames, challenges, pupils’ games and their lesson answers for good? Your own work stays.",
            "Delete it all",
            delete,
        )
