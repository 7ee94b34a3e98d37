"""The teacher's page: invite the class, set a challenge, follow it, and clear up."""

from __future__ import annotations

from typing import Any

from markupsafe import Markup

from nbapp.app.classroom.results import Results
from nbapp.app.classroom.room import Challenge, Pupil
from nbapp.app.classroom.sittings import TeacherSitting
from nbapp.app.classroom.visits import TeacherVisit
from nbapp.errors import InputError
from nbapp.figures.choices import choice_marks
from nbapp.widgets.board import BoardView
from nbapp.widgets.classroom import sheets
from nbapp.widgets.classroom.setting import ChallengeForm
from nbapp.widgets.dashboard import PANELS, Dashboard
from nbapp.widgets.kit import Panel, Surface, box, button, icon, join, select, shows_errors, tag
from nbapp.widgets.kit.markup import action
from nbapp.widgets.kit.panel import set_hidden
from nbapp.widgets.kit.surface import source

PULSE_MS = 1500


class TeacherPage(Dashboard):
    css = Dashboard.css + source(__file__, "classroom.css")
    visit: TeacherVisit

    def __init__(self) -> None:
        super().__init__(["Class", *PANELS], TeacherVisit())
        self.shell.pulse = PULSE_MS
        self.shell.pulsed.listen(self._pulsed)

    def build(self, title: str) -> Panel:
        if title != "Class":
            return super().build(title)
        self.desk = Desk(self)
        return self.desk

    @shows_errors
    def _pulsed(self) -> None:
        if self.title == "Class":
            self.desk.refresh()
        elif self.title == "Play" and isinstance(self.visit.sitting, TeacherSitting):
            self.visit.sitting.follow()

    def do_tab(self, title: str) -> None:
        super().do_tab(title)
        self._pulsed()

    def draw_header(self, *_beside: Any) -> None:
        """While a pupil's game is on show, a list leads to the others."""
        sitting, others = self.visit.sitting, None
        if self.title == "Play" and isinstance(sitting, TeacherSitting) and self.desk.results:
            shown = sitting.attempt.pupil
            pupils = [shown, *(standing.pupil for standing in self.desk.results.started)]
            names = {
                pupil.number: f"{pupil.nickname}’s game" for pupil in sorted(pupils, key=lambda p: p.number)
            }
            note = tag("span.bl-note", "Nothing that you do here changes their game or score.")
            others = tag(".cl-beside", note, select("Whose game to show", names, shown.number, "watch"))
        super().draw_header(others)

    def do_watch(self, number: int) -> None:
        self.desk.do_watch(number)


class Desk(Panel):
    """The Class tab."""

    def __init__(self, page: TeacherPage) -> None:
        super().__init__("bl-padded cl-desk", page)
        self.page, self.visit, self.room = page, page.visit, page.visit.room
        self.results: Results | None = None
        self.earlier: str | None = None
        """The challenge on show, if it is not the latest."""
        self.link = self.visit.links[0]
        self.projecting = self.routes = False
        self.door, self.keeping = Surface(self, "bl-sheet bl-stack"), Surface(self, "bl-sheet bl-stack")
        self.form = ChallengeForm(self, self.visit, lambda: self.do_show(None))
        self.head, self.table = Surface(self, "bl-stack"), Surface(self, "bl-stack bl-scroll")
        self.board, self.overlay, self.question = (
            BoardView(),
            Surface(self, "cl-over"),
            Surface(self, "cl-over"),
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
            self.results = shown and Results(self.room, shown)
        self.door.show(self._door())
        self.overlay.show(self.projecting and sheets.projected(self.link, pupils))
        set_hidden(self.form, any(not challenge.closed for challenge in challenges))
        set_hidden(self.keeping, not (challenges or pupils))
        self.keeping.show(
            tag("p.bl-note", "Nicknames and pupils’ games stay on this computer until you delete them."),
            tag("p", button("Delete the class’s data", "ask", "delete", cls="bl-button bl-bad")),
        )
        self.head.show(self._head(self.results, challenges) if self.results else sheets.register(pupils))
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
                    sheets.standings(results),
                    tag("p.bl-note", "Before a game ends, its score is what it would be if it ended now."),
                ]
            )

    def _door(self) -> Markup:
        links = self.visit.links
        admit = tag("input", type="checkbox", checked=self.room.admitting, data_change=action("admit"))
        return join(
            sheets.invitation(self.link),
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

    def _head(self, results: Results, challenges: list[Challenge]) -> Markup:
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
            tag("p", sheets.summary(results)),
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
    def _shown(self) -> Results:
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
        self.page.shell.reload()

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
        self.visit.watch(self._shown.challenge, self._pupil(number))

    def do_csv(self) -> None:
        self.refresh()
        # The mark at the start tells Excel that nicknames are in UTF-8.
        self.head.download(
            f"challenge-{self._shown.challenge.number}.csv", self._shown.csv().encode("utf-8-sig")
        )
