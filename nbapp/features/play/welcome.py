"""The top of the start screen: what Branchline is, and four ways to begin with one click."""

from collections.abc import Callable
from datetime import date
from typing import Any

from nbapp.english import count
from nbapp.features.play.start_form import StartForm
from nbapp.session import bests, links
from nbapp.widgets import Html, Panel, action, button, tag

GAMES = (
    "Build railways in Ticket to Ride and its Solo blocker and Random Destination Tickets variants,"
    " or collect countries in Bucket List for Itchy Feet."
)


def _way_in(label: str, note: str, *call: Any, cls: str = "bl-button") -> Html:
    return button([tag("strong", label), tag("span", note)], *call, cls=cls, aria_label=label, title=note)


class Welcome(Panel):
    def __init__(self, form: StartForm, start: Callable[[], None]) -> None:
        """`start` is the action that starts the form's game."""
        super().__init__("bl-welcome", form.browser.notices)
        self.form, self.browser, self._start = form, form.browser, start
        self.view = self.html_view("bl-stack")
        self.hold([self.view])
        self._day = links.today()
        self.watch(form, self._draw, "on_show", "variant", "material", "seats")
        self.watch(self.browser, self._draw, "visitor")
        self.watch(self.browser, self._follow_date, "heartbeats")
        self._draw()

    def _follow_date(self) -> None:
        if self._day != links.today():
            self._draw()

    def _draw(self) -> None:
        form, browser = self.form, self.browser
        self._day = day = links.today()
        game = form.variant.title + f" on {form.material.name}" * (form.variant.material == "map")
        who = count(len(form.seats), "player") if form.seats[1:] else "against the blocker"
        result = browser.visitor and bests.result_on(browser.data, links.daily_game(day))
        daily = f"you {result.score}, the planner {result.planner}" if result else "the same for everyone"
        self.view.show(
            tag("h2", "Branchline lets you play a board game, step back, and see why."),
            tag("p", GAMES),
            tag(
                ".bl-ways-in",
                _way_in("Play", f"{game}, {who}", self._start, cls="bl-button bl-primary"),
                _way_in("Learn to play", "Short guided games, from nothing", browser.show, "learn"),
                _way_in("Watch the blocker", "See how it picks each route", self.watch_blocker),
                _way_in("Deal of the day", f"{day.day} {day:%B}: {daily}", self.play_daily, day.isoformat()),
            ),
        )

    @action
    def watch_blocker(self) -> None:
        self.browser.remember(watch=None)
        self.browser.show("watch")

    @action
    def play_daily(self, day: str) -> None:
        self.browser.open_deal(links.daily_game(date.fromisoformat(day)))
