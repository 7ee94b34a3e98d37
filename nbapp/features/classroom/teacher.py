"""The teacher's page: invite the class, set a challenge, follow it, and clear up."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from nbapp.errors import InputError
from nbapp.features.classroom import teacher_markup
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.challenge_form import ChallengeForm
from nbapp.features.classroom.game_sessions import TeacherGameSession
from nbapp.features.classroom.results import ClassResults
from nbapp.features.classroom.room import Challenge, Pupil
from nbapp.figures.choices import choice_marks
from nbapp.widgets import HtmlView, Panel, box, button, icon, join, select, shows_errors, tag
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.markup import action
from nbapp.widgets.page import TabbedPage
from nbapp.widgets.panel import set_hidden

HEARTBEAT_MS = 1500


class TeacherPage(TabbedPage):
    css = TabbedPage.css + source(__file__, "classroom.css")
    browser: TeacherBrowserSession

    def __init__(self, homes: Mapping[str, str]) -> None:
        super().__init__(homes, ["Class", *homes], TeacherBrowserSession())
        self.bridge.heartbeat = HEARTBEAT_MS
        self.bridge.pulsed.listen(self._pulsed)

    def build(self, title: str) -> Panel:
        if title != "Class":
            return super().build(title)
        self.desk = TeacherPanel(self)
        return self.desk

    @shows_errors
    def _pulsed(self) -> None:
        if self.title == "Class":
            self.desk.refresh()
        elif self.title == "Play" and isinstance(self.browser.session, TeacherGameSession):
            self.browser.session.follow()

    def do_tab(self, title: str) -> None:
        super().do_tab(title)
        self._pulsed()

    def draw_header(self, *_beside: Any) -> None:
        """While a pupil's game is on show, a list leads to the others."""
        session, others = self.browser.session, None
        if self.title == "Play" and isinstance(session, TeacherGameSession) and self.desk.results:
            shown = session.attempt.pupil
            pupils = [shown, *(standing.pupil for standing in self.desk.results.started)]
            names = {
                pupil.number: f"{pupil.nickname}’s game" for pupil in sorted(pupils, key=lambda p: p.number)
            }
            note = tag("span.bl-note", "Nothing that you do here changes their game or score.")
            others = tag(".cl-beside", note, select("Whose game to show", names, shown.number, "watch"))
        super().draw_header(others)

    def do_watch(self, number: int) -> None:
        self.desk.do_watch(number)


class TeacherPanel(Panel):
    """The Class tab."""

    def __init__(self, page: TeacherPage) -> None:
        super().__init__("bl-padded cl-desk", page)
        self.page, self.browser, self.room = page, page.browser, page.browser.room
        self.results: ClassResults | None = None
        self.earlier: str | None = None
        """The challenge on show, if it is not the latest."""
        self.link = self.browser.links[0]
        self.projecting = self.routes = False
        self.door, self.keeping = HtmlView(self, "bl-sheet bl-stack"), HtmlView(self, "bl-sheet bl-stack")
        self.form = ChallengeForm(self, self.browser, lambda: self.do_show(None))
        self.head, self.table = HtmlView(self, "bl-stack"), HtmlView(self, "bl-stack bl-scroll")
        self.board, self.overlay, self.question = (
            BoardView(),
            HtmlView(self, "cl-over"),
            HtmlView(self, "cl-over"),
        )
        side = box("bl-stack", self.door, self.overlay, self.form, self.keeping)
        main = box("bl-sheet bl-stack", self.head, self.question, self.board, self.table)
        self.hold([side, main])
        self.refresh()

    def refresh(self) -> None:
        challenges, pupils = self.room.challenges(), self.room.pupils()
        shown = next((c for c in reversed(challenges) if self.earlier in (None, c.id)), None)
        if self.results and self.results.challenge == shown:
            self.results.update()
        else:
            self.results = shown and ClassResults(self.room, shown)
        self.door.show(self._door())
        self.overlay.show(self.projecting and teacher_markup.projected(self.link, pupils))
        set_hidden(self.form, any(not challenge.closed for challenge in challenges))
        set_hidden(self.keeping, not (challenges or pupils))
        self.keeping.show(
            tag("p.bl-note", "Nicknames and pupils’ games stay on this computer until you delete them."),
            tag("p", button("Delete the class’s data", "ask", "delete", cls="bl-button bl-bad")),
        )
        self.head.show(
            self._head(self.results, challenges) if self.results else teacher_markup.register(pupils)
        )
        self._draw_results()

    def _draw_results(self) -> None:
        results = self.results
        routes = self.routes and results is not None and results.deal.variant.material == "map"
        set_hidden(self.board, not routes)
        if results and routes:
            board = results.deal.material
            self.board.show(board, choice_marks(board, results.choices()))
            self.table.show(tag("p.bl-note", "Each number says how many pupils claimed a route there."))
        else:
            self.table.show(
                results is not None
                and [
                    teacher_markup.standings(results),
                    tag("p.bl-note", "Before a game ends, its score is what it would be if it ended now."),
                ]
            )

    def _door(self) -> Markup:
        links = self.browser.links
        admit = tag("input", type="checkbox", checked=self.room.admitting, data_change=action("admit"))
        return join(
            teacher_markup.invitation(self.link),
            tag("p.bl-note.cl-link", self.link),
            len(links) > 1
            and select(
                "This computer’s address", {link: link.split("/")[2] for link in links}, self.link, "link"
            ),
            tag(
                ".bl-row",
                button("Show it large", "project", True),
                tag("label", admit, " Let new pupils join"),
            ),
        )

    def _head(self, results: ClassResults, challenges: list[Challenge]) -> Markup:
        challenge = results.challenge
        titles = {other.id: f"Challenge {other.number}" for other in challenges}
        views = (("Pupils", False), ("Routes chosen", True)) * (results.deal.variant.material == "map")
        return join(
            tag(
                ".bl-row",
                tag("h2", f"Challenge {challenge.number}: {challenge.title}"),
                tag("span.bl-chip", "Closed" if challenge.closed else "Open"),
                tag("span.bl-grow"),
                len(titles) > 1 and select("Challenge to show", titles, challenge.id, "show"),
            ),
            tag("p", teacher_markup.summary(results)),
            tag(
                ".bl-row",
                (button(label, "routes", on, aria_pressed=on == self.routes) for label, on in views),
                tag("span.bl-grow"),
                button([icon("download"), "CSV"], "csv"),
                not challenge.closed
                and button("Close the challenge", "ask", "close", cls="bl-button bl-primary"),
            ),
        )

    def _pupil(self, number: int) -> Pupil:
        if pupil := next((pupil for pupil in self.room.pupils() if pupil.number == number), None):
            return pupil
        raise InputError("That pupil has been removed.")

    @property
    def _shown(self) -> ClassResults:
        if self.results is None:
            raise InputError("There is no challenge yet.")
        return self.results

    def act(self, name: str, *arguments: Any) -> None:
        self.question.show()
        super().act(name, *arguments)

    def do_ask(self, about: str, number: int = 0) -> None:
        """What cannot be undone is confirmed first."""
        grave = "bl-button bl-primary"
        if about == "close":
            text = "Close the challenge? Scores become final, games still in play stop, and the deal is revealed."
            answers = [button("Close it", "close", cls=grave)]
        elif about == "delete":
            text = (
                "Delete all nicknames, challenges and pupils’ games for good? Your own games and maps stay."
            )
            answers = [button("Delete it all", "delete", cls=grave)]
        else:
            text = (
                f"Removing {self._pupil(number).nickname} deletes their games. They could then join afresh."
            )
            answers = [
                button(f"Rename to Pupil {number}", "rename", number),
                button("Remove", "remove", number),
            ]
        cancel = button("Cancel", "dismiss", aria_keyshortcuts="Escape")
        self.question.show(
            tag(
                ".cl-question.bl-sheet.bl-stack",
                tag("p", text, role="alert"),
                tag(".bl-row", answers, cancel),
            )
        )

    def do_close(self) -> None:
        self.room.close(self._shown.challenge)
        self.refresh()

    def do_delete(self) -> None:
        self.room.delete_all()
        self.page.bridge.reload()

    def do_rename(self, number: int) -> None:
        self.room.rename(self._pupil(number), f"Pupil {number}")
        self.refresh()

    def do_remove(self, number: int) -> None:
        self.room.remove(self._pupil(number))
        self.refresh()

    def do_admit(self, admitting: bool) -> None:
        self.room.admit(admitting)
        self.refresh()

    def do_link(self, link: str) -> None:
        self.link = link
        self.refresh()

    def do_project(self, projecting: bool) -> None:
        self.projecting = projecting
        self.refresh()

    def do_routes(self, routes: bool) -> None:
        self.routes = routes
        self.refresh()

    def do_show(self, id: str | None) -> None:
        self.earlier = None if id == self.room.challenges()[-1].id else id
        self.refresh()

    def do_watch(self, number: int) -> None:
        self.browser.watch(self._shown.challenge, self._pupil(number))

    def do_csv(self) -> None:
        self.refresh()
        # The mark at the start tells Excel that nicknames are in UTF-8.
        self.head.download(
            f"challenge-{self._shown.challenge.number}.csv", self._shown.csv().encode("utf-8-sig")
        )
