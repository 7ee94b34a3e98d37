"""The Print section: choose the parts and the paper, and download the PDF."""

from __future__ import annotations

from typing import Any

from traitlets import Bool, Int, Tuple, Unicode

from nbapp.errors import InputError
from nbapp.features.maps.draft import MapDraft, file_stem
from nbapp.printing.printout import PAPERS, PARTS, printout
from nbapp.printing.spaces import LENGTHS, USUAL_SPACE, WIDTHS, SpaceSize
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import Html, Panel, action, box, button, checkbox, icon, number_field, select, tag
from nbapp.widgets.board import BoardView
from nbapp.widgets.progress import JobProgress

_ABOUT = {
    "red": "A card for each city, with a small map that shows where it is.",
    "blue": "The same in blue. The two decks differ in black and white too.",
    "tickets": "The map's own tickets, with their points.",
    "values": "What each pair of cities is worth. Hundreds of cities take many pages.",
    "board": "The map on one page, with lengths and colours.",
    "trains": "The deck that routes are paid with.",
    "full-board": "To play on with real trains, with a score track.",
}


class PrintSection(Panel):
    """The PDF is made in another process: a large map takes seconds, and its libraries much memory."""

    parts = Tuple(default_value=("red", "blue", "tickets", "values"))
    paper = Unicode("a4")
    space_length = Int(int(USUAL_SPACE.length))
    space_width = Int(int(USUAL_SPACE.width))
    poster = Bool(False)

    def __init__(self, browser: BrowserSession, draft: MapDraft) -> None:
        super().__init__("bl-columns", browser.notices)
        self.draft = draft
        self.form, self.outcome = self.html_view("bl-stack"), self.html_view("bl-stack")
        self.progress = JobProgress(self.notices, "Making the PDF…")
        self.board = BoardView(draft.map, notices=self.notices, most_selected=0)
        self.hold([box("bl-stack bl-sheet", self.form, self.progress, self.outcome), self.board])
        self.watch(draft, self.progress.clear, "original", "trial")
        choices = "parts", "paper", "space_length", "space_width", "poster"
        self.watch(self, self.progress.clear, *choices)
        self.watch(self, self.draw, *choices)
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
            tag("h2", "Print"),
            boxes,
            "full-board" in self.parts and self._board_fields(),
            tag(".bl-row", select("Paper", PAPERS, self.paper, self.choose_paper), make),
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
            tag("p.bl-note", "Print at actual size. Cards are 63 × 41 mm, with cut marks."),
        )

    def _board_fields(self) -> Html:
        return tag(
            ".bl-row",
            "A space is",
            number_field("Space length (mm)", self.space_length, LENGTHS, self.set_space_length),
            "by",
            number_field("Space width (mm)", self.space_width, WIDTHS, self.set_space_width),
            "mm",
            checkbox("One poster page", self.poster, self.choose_poster),
        )

    def _job_changed(self) -> None:
        if not self.draft.sketch.why_unfinished:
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
    def set_space_length(self, millimetres: int) -> None:
        self.space_length = millimetres

    @action
    def set_space_width(self, millimetres: int) -> None:
        self.space_width = millimetres

    @action
    def choose_poster(self, wanted: bool) -> None:
        self.poster = wanted

    @action
    def make(self) -> None:
        if not (parts := [part for part in self._offered if part in self.parts]):
            raise InputError("Tick at least one thing to print.")
        space = SpaceSize(self.space_length, self.space_width)
        self.progress.start(printout, self.draft.map, parts, self.paper, None, None, space, self.poster)

    @action
    def download(self) -> None:
        self.form.download(f"{file_stem(self.draft.map)}-cards.pdf", self._made.data)
