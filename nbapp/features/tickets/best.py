"""The best score that a map's tickets allow."""

from __future__ import annotations

from traitlets import Bool, Int

from nbapp.alphabet import alphabetical
from nbapp.analysis.best import on_map, refine
from nbapp.analysis.plans import BestPlan
from nbapp.analysis.searches import SEARCH_SECONDS
from nbapp.board.map import Map, Ticket
from nbapp.english import pair
from nbapp.errors import InputError
from nbapp.figures.answers import alone_marks
from nbapp.games.rails.pairing import appraise, formed_pairs
from nbapp.games.rails.settings import rules_of
from nbapp.session.notices import Notices
from nbapp.session.traits import AnyOf
from nbapp.static_site import why_not_here
from nbapp.widgets import (
    Html,
    Panel,
    action,
    button,
    checkbox,
    join,
    labelled,
    number_field,
    select,
    tag,
)
from nbapp.widgets.board import BoardView
from nbapp.widgets.progress import JobProgress

QUESTION = ("board", "tickets", "ticked", "held", "trains")


class BestSheet(Panel):
    board = AnyOf[Map]()
    tickets = AnyOf[tuple[Ticket, ...]](())
    ticked = AnyOf[frozenset[int]](frozenset())
    held = Bool()
    trains = Int()
    ends = AnyOf[tuple[str, ...]](())
    """The cities of the random ticket to add."""

    def __init__(self, notices: Notices, drawing: BoardView) -> None:
        super().__init__("bl-stack", notices)
        self.form, self.verdict, self.drawing = (
            self.html_view("bl-stack"),
            self.html_view("bl-stack"),
            drawing,
        )
        self.progress = JobProgress(notices, "Searching…")
        self._drawn = False
        self.hold([self.form, self.verdict, self.progress])
        self.watch(self, self.progress.clear, *QUESTION)  # an answer belongs to its question
        self.watch(self, self._draw, "ends", *QUESTION)
        self.watch(self.progress, self._draw, "news")

    def show(self, board: Map) -> None:
        with self.hold_trait_notifications():
            self.board, self.tickets, self.ticked = (
                board,
                tuple(board.tickets),
                frozenset(range(len(board.tickets))),
            )
            self.trains, self.held, self.ends = (
                rules_of(board).trains,
                False,
                (board.cities[0], board.cities[-1]),
            )

    def _draw(self) -> None:
        if reason := why_not_here("Finding the highest score that the tickets allow"):
            self.form.show(tag("h2", "Best possible"), tag("p.bl-note", reason))
            return
        best: BestPlan | None = self.progress.answers.get("empty")
        kinds = {False: "Tickets to choose from", True: "Tickets held, so misses subtract"}
        self.form.show(
            tag("h2", "Best possible"),
            tag("p.bl-note", "The highest score on the empty board, with any cards wanted and no bonuses."),
            self._tickets(best),
            tag(
                ".bl-row",
                select("What the tickets are", kinds, self.held, self.choose_held),
                labelled("Trains", number_field("Trains", self.trains, (1, 999), self.enter_trains)),
                button("Find the best score", self.find, cls="bl-button bl-primary"),
            ),
        )
        self.verdict.show(best and self._verdict(best))
        # The board is the explorer's: touch it only to draw or wipe a plan, and never once it shows another map.
        if self.drawing.map == self.board and (best or self._drawn):
            self.drawing.show(self.board, alone_marks(self.board, best.plan) if best else ())
        self._drawn = best is not None

    def _verdict(self, best: BestPlan) -> Html:
        proof = (
            "Nothing scores more." if best.proved else f"The best so far; nothing scores over {best.bound}."
        )
        return tag(
            "p", tag("span.bl-big", best.plan.score), f" points: {best.plan.summary}. {proof}", role="status"
        )

    def _tickets(self, best: BestPlan | None) -> Html:
        done, chip = best.plan.completed if best else (), [" ", tag("span.bl-chip", "done")]
        boxes = (
            checkbox(
                [f"{pair(ticket.cities)}, {ticket.value}", ticket in done and chip],
                i in self.ticked,
                self.tick,
                i,
            )
            for i, ticket in enumerate(self.tickets)
        )
        cities = {city: city for city in alphabetical(self.board.cities)}
        ends = (
            select(label, cities, self.ends[i], self.choose_end, i)
            for i, label in enumerate(("Red city", "Blue city"))
        )
        every = join(button("All", self.tick_all, True), button("None", self.tick_all, False))
        return tag(
            "details",
            tag("summary", f"Tickets: {len(self.ticked)} of {len(self.tickets)}"),
            tag(".bl-ticket-list", boxes),
            tag(
                ".bl-row",
                ends,
                button("Add as a random ticket", self.add_ticket),
                bool(self.tickets) and every,
            ),
            open=not self.board.tickets,
        )

    @action
    def tick(self, index: int, ticked: bool) -> None:
        self.ticked = self.ticked | {index} if ticked else self.ticked - {index}

    @action
    def tick_all(self, ticked: bool) -> None:
        self.ticked = frozenset(range(len(self.tickets) if ticked else 0))

    @action
    def choose_end(self, side: int, city: str) -> None:
        self.ends = (self.ends[0], city) if side else (city, self.ends[1])

    @action
    def add_ticket(self) -> None:
        red, blue = self.ends
        ((ticket, reason),) = appraise(
            self.board, [(red, blue)], rules_of(self.board).value, formed_pairs(self.tickets)
        )
        if reason:
            raise InputError(reason)
        with self.hold_trait_notifications():
            self.tickets, self.ticked = (*self.tickets, ticket), self.ticked | {len(self.tickets)}

    @action
    def choose_held(self, held: bool) -> None:
        self.held = held

    @action
    def enter_trains(self, trains: int) -> None:
        self.trains = trains

    @action
    def find(self) -> None:
        puzzle = on_map(self.board, [self.tickets[i] for i in sorted(self.ticked)], self.held, self.trains)
        self.progress.search(refine, {"empty": puzzle}, SEARCH_SECONDS)
