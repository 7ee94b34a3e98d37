"""The Print section: choose the parts and the paper, and download the PDF."""

from __future__ import annotations

from typing import Any

from traitlets import Tuple, Unicode

from nbapp.errors import InputError
from nbapp.features.maps.draft import MapDraft, file_stem
from nbapp.printing.printout import PARTS, printout
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import Panel, action, box, button, checkbox, icon, select, tag
from nbapp.widgets.board import BoardView
from nbapp.widgets.progress import JobProgress

_ABOUT = {
    "red": "A card for each city, with a small map that shows where it is.",
    "blue": "The same in blue. The two decks differ in black and white too.",
    "tickets": "The map's own tickets, with their points.",
    "values": "What each pair of cities is worth. Hundreds of cities take many pages.",
    "board": "The map on one page, with lengths and colours.",
}
_PAPERS = {"a4": "A4", "letter": "US Letter"}


class PrintSection(Panel):
    """The PDF is made in another process: a large map takes seconds, and its libraries much memory."""

    parts = Tuple(default_value=("red", "blue", "tickets", "values"))
    paper = Unicode("a4")

    def __init__(self, browser: BrowserSession, draft: MapDraft) -> None:
        super().__init__("bl-columns", browser.notices)
        self.draft = draft
        self.form, self.outcome = self.html_view("bl-stack"), self.html_view("bl-stack")
        self.progress = JobProgress(self.notices, "Making the PDF…")
        self.board = BoardView(draft.map, notices=self.notices, most_selected=0)
        self.hold([box("bl-stack bl-sheet", self.form, self.progress, self.outcome), self.board])
        self.watch(draft, self.progress.clear, "original", "trial")
        self.watch(self, self.progress.clear, "parts", "paper")
        self.watch(self, self.draw, "parts", "paper")
        self.watch(self.progress, self._job_changed, "news")

    @property
    def _offered(self) -> list[str]:
        return [part for part in PARTS if part != "tickets" or self.draft.map.tickets]

    @property
    def _made(self) -> Any:
        """The printout, once it is ready."""
        return self.progress.job and self.progress.job.result

    def draw(self) -> None:
        self.board.show(self.draft.map)
        boxes = (
            checkbox(
                [
                    tag("strong", PARTS[part].removeprefix("the ").capitalize()),
                    " ",
                    tag("span.bl-note", _ABOUT[part]),
                ],
                part in self.parts,
                self.choose_part,
                part,
            )
            for part in self._offered
        )
        make = button(
            [icon("download"), "Download PDF"],
            self.make,
            cls="bl-button bl-primary",
            disabled=self.progress.busy,
        )
        self.form.show(
            tag("h2", "Print cards"),
            boxes,
            tag(".bl-row", select("Paper", _PAPERS, self.paper, self.choose_paper), make),
        )
        made = self._made
        self.outcome.show(
            tag(
                "div",
                made
                and [
                    tag("p", f"{made.contents()}."),
                    (tag("p.bl-bad", warning) for warning in made.warnings),
                    bool(made.warnings) and button("Download it anyway", self.download),
                ],
                role="status",
            ),
            tag("p.bl-note", "Print at actual size. Cards are 63 × 41 mm, 18 to a page, with cut marks."),
        )

    def _job_changed(self) -> None:
        self.draw()
        if self.progress.news[-1:] == (True,) and self._made and not self._made.warnings:
            self.download()

    @action
    def choose_part(self, part: str, wanted: bool) -> None:
        self.parts = tuple(other for other in self.parts if other != part) + (part,) * wanted

    @action
    def choose_paper(self, paper: str) -> None:
        self.paper = paper

    @action
    def make(self) -> None:
        if not (parts := [part for part in self._offered if part in self.parts]):
            raise InputError("Tick at least one thing to print.")
        self.progress.start(printout, self.draft.map, parts, self.paper)

    @action
    def download(self) -> None:
        self.form.download(f"{file_stem(self.draft.map)}-cards.pdf", self._made.data)
