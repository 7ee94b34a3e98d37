"""A pupil's page: give a nickname, wait for a challenge, and play it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from traitlets import Unicode, validate

from nbapp.features.classroom.browser_sessions import PAUSED, PupilBrowserSession
from nbapp.features.classroom.game_sessions import PupilGameSession
from nbapp.features.classroom.page import CLASS_TAB, ClassPage
from nbapp.features.classroom.room import Challenge, Pupil
from nbapp.features.classroom.warm_up import warm_up
from nbapp.features.lessons.catalogue import all_lessons
from nbapp.session.names import LONGEST_NICKNAME
from nbapp.session.shared.session import SharedGameSession
from nbapp.widgets import Html, Panel, action, button, join, set_hidden, tag, text_field

HEARTBEAT_MS = 3000
GOALS = {
    "rails": "Score the most points: claim routes that join the places on your tickets. Unfinished ones lose points.",
    "bucket": "End with the most countries. Collect the cards to travel to them, or steal them.",
}
PRIMARY = "bl-button bl-primary"
PAUSED_SCREEN = tag(
    ".cl-projected.cl-paused",
    tag("h2", "Paused"),
    tag("p", "Please look up. Your work is saved."),
    role="alertdialog",
    aria_label="Paused by your teacher",
)


class PupilPage(ClassPage):
    """Until the pupil has a nickname, the Class tab is the only one. After that, the teacher's directions hold."""

    browser: PupilBrowserSession

    def __init__(self, homes: Mapping[str, str]) -> None:
        self._wanted = CLASS_TAB
        """The tab last asked for, which may not be allowed yet."""
        super().__init__(homes, PupilBrowserSession(), HEARTBEAT_MS)
        browser, self.cover = self.browser, self.html_view("cl-over")
        self.hold([*self._body.children[len(self._styles) :], self.cover])
        self.notices.guard = browser.refuse_if_paused
        self.watch(browser, self.draw_header, "pupil", "challenges", "session", "table")
        self.watch(browser, self._challenges_changed, "challenges")
        self.watch(browser, self._follow_teacher, "visitor", "pupil", "directions", "table")
        self.watch(browser.data, self._limit_tabs, "problem")
        warm_up()

    def _allowed(self) -> tuple[str, ...]:
        """Nobody can join while the store is unusable, so nobody is then made to."""
        browser = self.browser
        if not (browser.pupil or browser.data.problem):
            return (CLASS_TAB,)
        return CLASS_TAB, *(title for title in self.homes if title not in browser.directions.hidden)

    @validate("titles")
    def _only_allowed_titles(self, proposal: Any) -> tuple[str, ...]:
        """All count until the pupil has arrived, so that a link can ask for any."""
        return self._allowed() if self.browser.visitor else tuple(proposal.value)

    @validate("title")
    def _only_an_allowed_title(self, proposal: Any) -> str:
        self._wanted = proposal.value
        return self._wanted if self._wanted in self._allowed() else CLASS_TAB

    def _limit_tabs(self) -> None:
        self.titles = CLASS_TAB, *self.homes
        if self.title not in self.titles:
            self.open_tab("Lessons" if "Lessons" in self.titles else CLASS_TAB)

    def _follow_teacher(self) -> None:
        browser, directions = self.browser, self.browser.directions
        newcomer = len(self.titles) == 1
        self._limit_tabs()
        if not (browser.visitor and browser.pupil):
            return
        if newcomer and self._wanted in self.titles:
            self.open_tab(self._wanted)
        self.cover.show(directions.paused and PAUSED_SCREEN)
        if self.notices.text == PAUSED and not directions.paused:
            self.notices.clear()
        sent, table = browser.recall("followed", tuple[str, str]) or ("", "")
        by_link = browser.address and browser.recall("followed", list) is None
        browser.remember(followed=[directions.sent, browser.table.id if browser.table else ""])
        if directions.sent != sent and directions.place in ("lesson", "challenge") and not by_link:
            self._go_where_sent()
        elif browser.table and (
            browser.table.id != table or (directions.sent != sent and directions.place == "tables")
        ):
            browser.open_shared(browser.table.id)

    def _go_where_sent(self) -> None:
        browser = self.browser
        place, key = browser.directions.place, browser.directions.lesson
        if place == "lesson" and any(lesson.key == key for lesson in all_lessons(browser.data)):
            self.open_tab("Lessons")
            lessons: Any = self.panels["Lessons"]
            lessons.model.open_lesson(key)
        elif place == "challenge" and (challenge := browser.open_challenge):
            browser.play_challenge(challenge.id)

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
        pupil = self.browser.pupil
        set_hidden(self.header, not self.browser.visitor or len(self.titles) == 1)
        note = self.title != CLASS_TAB and "Play" in self.titles and self._class_game()
        super().draw_header(pupil and tag(".cl-beside", note, tag("bdi", pupil.nickname)))

    def _class_game(self) -> Html | None:
        """It says whether the game in the Play tab is the one that counts, and leads there if not."""
        browser, session = self.browser, self.browser.session if self.title == "Play" else None
        table, challenge = browser.table, browser.open_challenge
        if challenge and isinstance(session, PupilGameSession):
            return tag("span.bl-chip", f"Challenge {challenge.number}")
        if table and isinstance(session, SharedGameSession) and session.shared.id == table.id:
            return tag("span.bl-chip", table.label)
        if table:
            return button(f"Go to {table.label.lower()}", browser.open_shared, table.id)
        return challenge and button(
            f"Go to challenge {challenge.number}", browser.play_challenge, challenge.id
        )


class PupilPanel(Panel):
    """A pupil's Class tab."""

    nickname = Unicode()
    """As typed, before joining."""

    def __init__(self, browser: PupilBrowserSession) -> None:
        super().__init__("cl-centre", browser.notices)
        self.browser, self.card = browser, self.html_view("bl-sheet bl-stack cl-card")
        self.hold([self.card])
        self.watch(browser, self._draw, "pupil", "challenges", "started", "table", "directions")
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
        table, challenge = browser.table, browser.open_challenge
        if "Play" in browser.directions.hidden:
            return join(
                tag("h2", "Hello, ", tag("bdi", pupil.nickname)), tag("p", "Go on in the Lessons tab.")
            )
        links = [
            button(f"Challenge {old.number}: {old.title}", browser.play_challenge, old.id, cls="bl-link")
            for old in reversed(browser.started)
            if old.closed
        ]
        return join(
            tag("h2", "Hello, ", tag("bdi", pupil.nickname)),
            table and tag("p.cl-title", f"{table.label}: {table.title}"),
            table and tag("p", button("Go to my table", browser.open_shared, table.id, cls=PRIMARY)),
            challenge and self._invitation(challenge),
            not (table or challenge)
            and tag("p", "Your teacher will say what to do next. Until then, try the other tabs."),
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
