"""The teacher's page: invite the class, direct its screens, follow what it does, and clear up."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from traitlets import Bool, Unicode

from nbapp.english import count
from nbapp.errors import NeedsConfirmation
from nbapp.features.classroom import teacher_markup
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.challenge_form import ChallengeForm
from nbapp.features.classroom.game_sessions import TeacherGameSession
from nbapp.features.classroom.homework_view import HomeworkView
from nbapp.features.classroom.lesson_view import ClassLessonView
from nbapp.features.classroom.page import CLASS_TAB, ClassPage
from nbapp.features.classroom.register import Register
from nbapp.features.classroom.results_view import ResultsView
from nbapp.features.classroom.seating_form import SeatingForm
from nbapp.features.classroom.tables_view import TablesView
from nbapp.features.lessons.catalogue import all_lessons
from nbapp.session.shared.session import SharedGameSession
from nbapp.widgets import (
    Html,
    Panel,
    action,
    box,
    button,
    checkbox,
    icon,
    join,
    select,
    set_hidden,
    tabs,
    tag,
)

HEARTBEAT_MS = 1500
SECTIONS: dict[str, tuple[Callable[[TeacherBrowserSession], Panel], ...]] = {
    "Lesson": (ClassLessonView,),
    "Challenge": (ResultsView, ChallengeForm),
    "Tables": (TablesView, SeatingForm),
    "Homework": (HomeworkView,),
}


class TeacherPage(ClassPage):
    browser: TeacherBrowserSession

    def __init__(self, homes: Mapping[str, str]) -> None:
        super().__init__(homes, TeacherBrowserSession(), HEARTBEAT_MS)
        self.watch(self.browser, self.draw_header, "session", "players", "directions", "seatings")

    def build(self, title: str) -> Panel:
        return TeacherPanel(self.browser) if title == CLASS_TAB else super().build(title)

    def draw_header(self, *_beside: Any) -> None:
        """The screens can be paused from any tab."""
        paused = self.browser.directions.paused
        label = [icon("play"), "Paused: let them go on"] if paused else [icon("pause"), "Pause all screens"]
        pause = button(label, self.browser.pause, not paused, cls="bl-button" + " bl-primary" * paused)
        super().draw_header(tag(".cl-beside", self.title == "Play" and self._other_games(), pause))

    def _other_games(self) -> Html | None:
        """While a pupil's game or a table is on show, a list leads to the others."""
        session = self.browser.session
        if isinstance(session, TeacherGameSession):
            names = {pupil.number: f"{pupil.nickname}’s game" for pupil in self.browser.players}
            return join(
                tag("span.bl-note", "Nothing that you do here changes their game or score."),
                select("Whose game to show", names, session.attempt.pupil.number, self.watch_pupil),
            )
        for seating in self.browser.seatings:
            if isinstance(session, SharedGameSession) and session.shared.id in seating.tables:
                tables = {id: f"Table {number}" for number, id in enumerate(seating.tables, 1)}
                return select("Table to show", tables, session.shared.id, self.browser.open_shared)
        return None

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
    section = Unicode()

    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__("bl-padded cl-teacher", browser.notices)
        self.browser, chosen = browser, browser.recall("class_link", int) or 0
        self.link = dict(enumerate(browser.links)).get(chosen, browser.links[0])
        self.invitation, self.overlay = self.html_view("bl-sheet bl-stack"), self.html_view("cl-over")
        self.register, self.stored = Register(browser), self.html_view("bl-stack cl-stored")
        self.bar, self.work = self.html_view("bl-stack"), box("bl-sheet bl-stack")
        self.sections: dict[str, Any] = {}
        """Each is built when it is first opened."""
        self.hold([box("bl-stack", self.invitation, self.overlay, self.register, self.stored), self.work])
        self.open_section(self._first_section())
        self.watch(self, self._draw, "link", "enlarged")
        self.watch(browser, self._draw, "pupils", "admitting", "has_data")
        self.watch(browser, self._draw_bar, "directions", "challenges", "seatings")
        self._draw()

    def _first_section(self) -> str:
        """Where this tab was, or else whatever the class is in the middle of."""
        if (last := self.browser.recall("class_section", str)) and last in SECTIONS:
            return last
        if any(not seating.closed for seating in self.browser.seatings):
            return "Tables"
        return "Challenge" if self.browser.open_challenge else "Lesson"

    @action
    def open_section(self, title: str) -> None:
        if title not in self.sections:
            self.sections[title] = box("bl-stack", *(build(self.browser) for build in SECTIONS[title]))
            self.work.children = self.bar, *self.sections.values()
        for other, section in self.sections.items():
            set_hidden(section, other != title)
        self.section = title
        self.browser.remember(class_section=title)
        self._draw_bar()

    def _draw_bar(self) -> None:
        """One line says what is in force on the pupils' screens."""
        place, hidden = self._place(), self.browser.directions.hidden
        said = [
            place and f"Sent to {place}: everyone, late arrivals too. ",
            bool(hidden) and f"Hidden from pupils: {teacher_markup.tab_names(hidden)}. ",
        ]
        lift = button("Stop", self.browser.send_everyone, "", cls="bl-link")
        self.bar.show(
            tabs(SECTIONS, self.section, self.open_section, "What the class does"),
            any(said) and tag("p.cl-in-force", said, lift, role="status"),
        )

    def _place(self) -> str | None:
        browser, place = self.browser, self.browser.directions.place
        if place == "lesson":
            lessons = all_lessons(browser.data)
            return next((f"“{one.title}”" for one in lessons if one.key == browser.directions.lesson), None)
        if place == "challenge" and browser.open_challenge:
            return f"challenge {browser.open_challenge.number}"
        return None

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
                button("Show it large", self.enlarge),
                checkbox("Let new pupils join", browser.admitting, self.admit),
            ),
        )
        joined = tag("p", f"{count(len(browser.pupils), 'pupil has', 'pupils have')} joined", role="status")
        large = teacher_markup.invitation(self.link), joined
        self.overlay.show(self.enlarged and teacher_markup.projected("How to join", self.shrink, large))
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
    def enlarge(self) -> None:
        self.enlarged = True

    @action
    def shrink(self) -> None:
        self.enlarged = False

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
            "Delete all nicknames, pupils’ games, lesson answers and hand-ins for good? Your own work stays.",
            "Delete it all",
            delete,
        )
