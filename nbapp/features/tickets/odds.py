"""A map's odds, and the best score that its tickets allow."""

from __future__ import annotations

from markupsafe import Markup

from nbapp.alphabet import alphabetical
from nbapp.analysis.best import on_map, refine
from nbapp.analysis.odds import DEALS, EXACT_CITIES, Odds, odds_of
from nbapp.analysis.plans import BestPlan
from nbapp.analysis.searches import SEARCH_SECONDS, counted
from nbapp.board.map import Map
from nbapp.english import count, pair
from nbapp.errors import InputError
from nbapp.figures.answers import alone_marks
from nbapp.games.rails.pairing import appraise, formed_pairs
from nbapp.games.rails.settings import rules_of
from nbapp.widgets import HtmlView, Panel, box, button, data_table, join, select, tag
from nbapp.widgets.assets import static
from nbapp.widgets.board import BoardView
from nbapp.widgets.markup import action
from nbapp.widgets.watch import Watch

QUICK_CITIES = 50
"""Up to here, counting the deals takes no longer than starting a job would."""


class OddsSection(Panel):
    css = static("answers.css")

    def __init__(self, board: Map, parent: Panel | None = None, drawing: BoardView | None = None) -> None:
        """The best plan goes on `drawing`, or else on a board of the section's own."""
        super().__init__("bl-stack", parent)
        self.odds, self.best = OddsSheet(self), BestSheet(self, drawing)
        self.hold([box("bl-columns bl-odds", self.odds, self.best)])
        self.board: Map | None = None
        self.show(board)

    def show(self, board: Map, value: str | None = None) -> None:
        """Change to another map, or to another way of counting a random ticket's value."""
        self.odds.show(board, value)
        if board != self.board:
            self.board = board
            self.best.show(board)


class OddsSheet(Panel):
    def __init__(self, parent: Panel) -> None:
        super().__init__("bl-stack", parent)
        self.head, self.table = HtmlView(self, "bl-stack"), HtmlView(self, "bl-stack")
        self.watch = Watch(self, "Counting the deals…", lambda: self._draw(self.watch.answers.get("odds")))
        self._asked: object = None
        self.hold([self.head, self.watch, self.table])

    def show(self, board: Map, value: str | None) -> None:
        if (board, value) == self._asked:
            return
        self._asked = board, value
        if len(board.cities) <= QUICK_CITIES:
            self.watch.clear()
            self._draw(odds_of(board, value))
        else:
            self.watch.start(counted, board, value)
            self._draw(None)

    def _draw(self, found: Odds | None) -> None:
        self.head.show(tag("h2", "The odds"), found and tag("p", found.summary.capitalize()))
        if found is None:
            self.table.show()
            return
        rows = (
            [d.label, f"{d.cards} + {d.cards}", count(d.wanted, "ticket"), found.dead[name].in_full]
            for name, d in DEALS.items()
        )
        how = f"Above {EXACT_CITIES} cities, a chance with a 95% interval is an estimate."
        self.table.show(
            data_table(["Deal", "Cards", "Needs", "Dead"], rows),
            tag(
                "p.bl-note",
                "A deal of red and blue cards is dead if it cannot make the valid tickets that it needs. ",
                "These chances are exact, from full decks." if found.exact else how,
            ),
        )


class BestSheet(Panel):
    def __init__(self, parent: Panel, drawing: BoardView | None) -> None:
        super().__init__("bl-stack", parent)
        self.form, self.verdict, self.drawing = (
            HtmlView(self, "bl-stack"),
            HtmlView(self, "bl-stack"),
            drawing or BoardView(),
        )
        self.watch = Watch(self, "Searching…", self.refresh)
        self._lent, self._drawn = drawing is not None, False
        self.hold([self.form, self.verdict, self.watch, *([] if drawing else [self.drawing])])

    def show(self, board: Map) -> None:
        self.board, self.rules = board, rules_of(board)
        self.tickets, self.ticked = list(board.tickets), set(range(len(board.tickets)))
        self.trains, self.held = str(self.rules.trains), False
        self.ends = [board.cities[0], board.cities[-1]]
        self._changed()

    def _changed(self) -> None:
        """An answer belongs to its question."""
        self.watch.clear()
        self.refresh()

    def refresh(self) -> None:
        best: BestPlan | None = self.watch.answers.get("empty")
        trains = tag("input.bl-input", type="number", value=self.trains, data_change=action("trains"))
        kinds = {False: "Tickets to choose from", True: "Tickets held, so misses subtract"}
        self.form.show(
            tag("h2", "Best possible"),
            tag("p.bl-note", "The highest score on the empty board, with any cards wanted and no bonuses."),
            self._tickets(best),
            tag(
                ".bl-row",
                select("What the tickets are", kinds, self.held, "held"),
                tag("label.bl-row", "Trains", trains),
                button("Find the best score", "find", cls="bl-button bl-primary"),
            ),
        )
        self.verdict.show(best and self._verdict(best))
        # A lent board is touched only to draw or wipe a plan, and never once it shows another map.
        if not self._lent or (self.drawing.map == self.board and (best or self._drawn)):
            self.drawing.show(self.board, alone_marks(self.board, best.plan) if best else ())
        self._drawn = best is not None

    def _verdict(self, best: BestPlan) -> Markup:
        proof = (
            "Nothing scores more." if best.proved else f"The best so far; nothing scores over {best.bound}."
        )
        return tag(
            "p", tag("span.bl-big", best.plan.score), f" points: {best.plan.summary}. {proof}", role="status"
        )

    def _tickets(self, best: BestPlan | None) -> Markup:
        boxes = (
            tag(
                "label",
                tag("input", type="checkbox", checked=i in self.ticked, data_change=action("tick", i)),
                f"{pair(ticket.cities)}, {ticket.value}",
                best is not None and ticket in best.plan.completed and tag("span.bl-chip", "done"),
            )
            for i, ticket in enumerate(self.tickets)
        )
        cities = {city: city for city in alphabetical(self.board.cities)}
        ends = (
            select(label, cities, self.ends[i], "end", i) for i, label in enumerate(("Red city", "Blue city"))
        )
        every = join(button("All", "every", True), button("None", "every", False))
        return tag(
            "details",
            tag("summary", f"Tickets: {len(self.ticked)} of {len(self.tickets)}"),
            tag(".bl-ticket-list", boxes),
            tag(".bl-row", ends, button("Add as a random ticket", "add"), bool(self.tickets) and every),
            open=not self.board.tickets,
        )

    def do_tick(self, index: int, ticked: bool) -> None:
        self.ticked = {i for i in range(len(self.tickets)) if (ticked if i == index else i in self.ticked)}
        self._changed()

    def do_every(self, ticked: bool) -> None:
        self.ticked = set(range(len(self.tickets) if ticked else 0))
        self._changed()

    def do_end(self, side: int, city: str) -> None:
        self.ends[side] = city
        self.refresh()

    def do_add(self) -> None:
        red, blue = self.ends
        ((ticket, reason),) = appraise(
            self.board, [(red, blue)], self.rules.value, formed_pairs(self.tickets)
        )
        if reason:
            raise InputError(reason)
        self.tickets.append(ticket)
        self.do_tick(len(self.tickets) - 1, True)

    def do_held(self, held: bool) -> None:
        self.held = bool(held)
        self._changed()

    def do_trains(self, trains: str) -> None:
        self.trains = trains
        self._changed()

    def do_find(self) -> None:
        puzzle = on_map(self.board, [self.tickets[i] for i in sorted(self.ticked)], self.held, self.trains)
        self.watch.start(refine, {"empty": puzzle}, SEARCH_SECONDS)
        self.refresh()
