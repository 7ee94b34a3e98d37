"""The Print section: choose the parts and the paper, and download the PDF."""

from __future__ import annotations

import re

from nbapp.board.map import Map
from nbapp.jobs.job import Job
from nbapp.printing.printout import PARTS, printout
from nbapp.widgets import HtmlView, Panel, button, icon, select, shows_errors, tag
from nbapp.widgets.board import BoardView
from nbapp.widgets.markup import action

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

    def __init__(self, parent: Panel) -> None:
        super().__init__("bl-columns", parent)
        self.board: Map | None = None
        self.parts, self.paper = {"red", "blue", "tickets", "values"}, "a4"
        self.job: Job | None = None
        self.surface = HtmlView(self, "bl-stack bl-sheet")
        self.picture = BoardView()
        self.hold([self.surface, self.picture])

    def show(self, board: Map) -> None:
        if board != self.board:
            self.board = board
            self.picture.show(board)
            self.do_cancel()

    def _offered(self) -> list[str]:
        return [part for part in PARTS if part != "tickets" or (self.board and self.board.tickets)]

    def _draw(self) -> None:
        job = self.job
        busy = bool(job and not job.over)
        made = job.result if job and job.status == "done" else None
        boxes = (
            tag(
                "label.bl-row",
                tag("input", type="checkbox", checked=part in self.parts, data_change=action("part", part)),
                tag("strong", PARTS[part].removeprefix("the ").capitalize()),
                tag("span.bl-note", _ABOUT[part]),
            )
            for part in self._offered()
        )
        self.surface.show(
            tag("h2", "Print cards"),
            boxes,
            tag(
                ".bl-row",
                select("Paper", _PAPERS, self.paper, "paper"),
                button([icon("download"), "Download PDF"], "make", cls="bl-button bl-primary", disabled=busy),
                busy and [tag("span", "Making the PDF…"), button("Cancel", "cancel")],
            ),
            tag(
                "div",
                made
                and [
                    tag("p", f"{made.contents()}."),
                    (tag("p.bl-bad", warning) for warning in made.warnings),
                    bool(made.warnings) and button("Download it anyway", "download"),
                ],
                job and job.status == "failed" and tag("p.bl-bad", job.error),
                role="status",
            ),
            tag("p.bl-note", "Print at actual size. Cards are 63 × 41 mm, 18 to a page, with cut marks."),
        )

    def do_part(self, part: str, wanted: bool) -> None:
        self.parts = self.parts | {part} if wanted else self.parts - {part}
        self.do_cancel()

    def do_paper(self, paper: str) -> None:
        self.paper = paper
        self.do_cancel()

    def do_cancel(self) -> None:
        job, self.job = self.job, None
        if job:
            job.cancel()
        self._draw()

    def do_make(self) -> None:
        self.do_cancel()
        parts = [part for part in self._offered() if part in self.parts]
        self.job = Job(printout, self.board, parts, self.paper, changed=self._changed)
        self._draw()

    @shows_errors
    def _changed(self, job: Job) -> None:
        if job is self.job and job.over:
            self._draw()
            if job.status == "done" and not job.result.warnings:
                self.do_download()

    def do_download(self) -> None:
        if self.board and self.job and self.job.status == "done":
            name = re.sub(r"\W+", "-", self.board.name.lower()).strip("-") or "map"
            self.surface.download(f"{name}-cards.pdf", self.job.result.data)
