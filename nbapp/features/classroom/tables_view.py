"""The teacher's view of the class at tables: every game at a glance, and who still needs a seat."""

from __future__ import annotations

import time
from typing import Any

from nbapp.english import count, listing
from nbapp.errors import NeedsConfirmation
from nbapp.features.classroom import seating as seats
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.room import Pupil
from nbapp.features.classroom.seating import Seating
from nbapp.features.classroom.teacher_markup import csv_button, csv_file
from nbapp.games.game import Seat
from nbapp.session.shared.summary import SharedGame
from nbapp.session.visitor_data import OWNER
from nbapp.widgets import Html, Panel, action, button, join, select, set_hidden, tag
from nbapp.widgets.seats import token

ARRIVING_SECONDS = 10
"""After a table is dealt, its pupils' pages get this long to come to it."""


class TablesView(Panel):
    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__("bl-stack cl-results", browser.notices)
        self.browser, self.room = browser, browser.room
        self.head, self.late, self.cards = (
            self.html_view(cls) for cls in ("bl-stack", "cl-late", "cl-tables")
        )
        self.hold([self.head, self.late, self.cards])
        self.watch(browser, self._update, "heartbeats", "seatings", "pupils", "present")
        self._update()

    @property
    def seating(self) -> Seating | None:
        """The latest, unless an earlier one has been chosen since it began."""
        every: tuple[Seating, ...] = self.browser.seatings
        id, among = self.browser.recall("seating", tuple[str, int]) or ("", 0)
        chosen = (seating for seating in every if seating.id == id and among == len(every))
        return next(chosen, every[-1] if every else None)

    def _update(self) -> None:
        self.browser.data.attempt(self._draw, None)

    def _draw(self) -> None:
        set_hidden(self, (seating := self.seating) is None)
        if seating:
            tables = seats.tables(self.room, seating)
            waiting = [] if seating.closed else seats.unseated(self.browser.present, tables)
            self.head.show(self._heading(seating, tables))
            self.late.show(bool(waiting) and self._latecomers(waiting, tables))
            set_hidden(self.late, not waiting)
            self.cards.show(self._card(table, seating) for table in tables)

    def _heading(self, seating: Seating, tables: list[SharedGame]) -> Html:
        rounds = {other.id: f"Round {other.number}" for other in self.browser.seatings}
        playing = sum(not (table.over or seating.closed) for table in tables)
        return join(
            tag(
                ".bl-row",
                tag("h2", f"Round {seating.number}: {seating.title}"),
                tag(
                    "span.bl-chip",
                    "Ended" if seating.closed else f"{playing} of {count(len(tables), 'table')} playing",
                ),
                tag("span.bl-grow"),
                len(rounds) > 1 and select("Round to show", rounds, seating.id, self.show_round),
            ),
            tag(
                ".bl-row",
                not seating.closed
                and button("Send everyone to their table", self.browser.send_everyone, "tables"),
                tag("span.bl-grow"),
                csv_button(self.download_csv),
                not seating.closed
                and button("End the round", self.end_round, seating.id, cls="bl-button bl-primary"),
            ),
        )

    def _away(self, table: SharedGame) -> set[int]:
        return self.room.shared.away(table) if time.time() - table.started > ARRIVING_SECONDS else set()

    def _latecomers(self, waiting: list[Pupil], tables: list[SharedGame]) -> Html:
        places = {
            f"{table.id} {i}": f"{table.label}, for {seat.name} ({'away' if seat.visitor else 'bot'})"
            for table in tables
            for i, seat in enumerate(table.seats)
            if not table.over and (seat.visitor is None or i in self._away(table))
        }
        names = listing(pupil.nickname for pupil in waiting)
        choices = (
            select(
                f"A seat for {one.nickname}",
                {"": f"Seat {one.nickname} at…"} | places,
                "",
                self.seat,
                one.number,
            )
            for one in waiting
        )
        size = max((len(table.seats) for table in tables), default=0)
        new = "Start a new table" if len(waiting) <= size else "Start new tables"
        return join(
            tag("p", tag("strong", "No seat yet: "), names, role="status"),
            tag(".bl-row", bool(places) and choices, button(new, self.add_tables)),
        )

    def _card(self, table: SharedGame, seating: Seating) -> Html:
        going = not (table.over or seating.closed)
        turn = table.turns // len(table.seats) + 1
        stage = f"Turn {turn}" if going else "Finished" if table.winners else f"Stopped in turn {turn}"
        watch = button(
            table.label,
            self.browser.open_shared,
            table.id,
            cls="bl-link",
            title="Watch it, with no cards shown",
        )
        away = self._away(table)
        return tag(
            "section.cl-table",
            tag("header", watch, tag("span.bl-note", stage)),
            tag("ul", (self._seat_row(table, i, going, i in away) for i in range(len(table.seats)))),
        )

    def _seat_row(self, table: SharedGame, i: int, going: bool, away: bool) -> Html:
        seat, owes = table.seats[i], going and i in table.awaited
        note: Any = "won" if i in table.winners else "bot" if seat.bot else "to move" if owes else ""
        if going and away and not seat.bot:
            label = f"{seat.name} is away: let a bot play"
            note = button(
                "away: use a bot", self.use_bot, table.id, i, cls="bl-link bl-bad", aria_label=label
            )
        return tag(
            "li",
            token(Seat(seat.name, seat.colour)),
            tag("bdi", seat.name, title=seat.name),
            tag("span.bl-note", note),
            tag("b", table.scores[i]),
            cls="cl-owes" if owes else None,
        )

    @action
    def show_round(self, id: str) -> None:
        self.browser.remember(seating=[id, len(self.browser.seatings)])
        self._draw()

    @action
    def use_bot(self, id: str, seat: int) -> None:
        assert self.seating
        self.room.shared.hand_to_bot(id, seat, OWNER, self.seating.bot)
        self._draw()

    @action
    def seat(self, number: int, place: str) -> None:
        if place:
            table, seat = place.split()
            seats.seat_latecomer(self.room, self.browser.pupil_numbered(number), table, int(seat))
            self._draw()

    @action
    def add_tables(self) -> None:
        seats.seat_latecomers(self.room)
        self.browser.refresh()

    @action
    def download_csv(self) -> None:
        assert self.seating
        self.head.download(
            *csv_file(f"round-{self.seating.number}", seats.seating_csv(self.room, self.seating))
        )

    @action
    def end_round(self, id: str) -> None:
        def end() -> None:
            seats.close_seating(self.room, id)
            self.browser.refresh()

        assert self.seating
        if playing := sum(not table.over for table in seats.tables(self.room, self.seating)):
            question = (
                f"End the round? Play stops for good at {count(playing, 'table')}, and all cards are shown."
            )
            raise NeedsConfirmation(question, "End it", end)
        end()
