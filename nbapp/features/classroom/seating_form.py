"""The form with which a teacher seats the class at tables."""

from __future__ import annotations

from nbapp.english import count
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.game_form import GameForm
from nbapp.features.classroom.seating import seat_class, table_count
from nbapp.games.game import Game
from nbapp.widgets import action, button, labelled, select, set_hidden, tag


class SeatingForm(GameForm):
    """It is on show only while the class is not at tables."""

    note, fewest_seats, usual_seats = "seating_form", 2, 3

    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__(browser)
        self.watch(browser, self.redraw, "seatings", "present", "pupils")
        self.redraw()

    def draw(self) -> None:
        seated = any(not seating.closed for seating in self.browser.seatings)
        sizes = select(
            "Seats at a table", {n: str(n) for n in self.seat_counts}, self.seats, self.choose_seats
        )
        fields = self.material_field(), labelled("Seats at a table", sizes), self.level_field(self.variant)
        self.choices.show(
            tag("h2", "Seat the class at tables"),
            tag("p", "Pupils play each other, each on their own screen."),
            self.tiles(),
            tag(".bl-form", fields, self.fold()),
        )
        start = button(
            "Seat the class", self.start, cls="bl-button bl-primary", disabled=not self.browser.present
        )
        self.buttons.show(not seated and [tag("p", self._plan(), role="status"), tag("p", start)])
        set_hidden(self, seated)

    def _plan(self) -> str:
        here, away = len(self.browser.present), len(self.browser.pupils) - len(self.browser.present)
        if not here:
            return "Nobody is here yet."
        tables = table_count(here, self.seats)
        bots = tables * self.seats - here
        plan = f"{count(here, 'pupil')} at {count(tables, 'table')}" + f", with {count(bots, 'bot')}" * bool(
            bots
        )
        return f"{plan}." + f" The {away} away can be seated later." * bool(away)

    @action
    def start(self) -> None:
        pattern = Game(self.variant, self.material, self.seats, 0, self.settings.value)
        seat_class(self.browser.room, pattern, self.level)
        self.browser.refresh()
