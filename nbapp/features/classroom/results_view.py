"""The teacher's view of a challenge: each pupil's progress, or the routes that the class chose."""

from __future__ import annotations

from traitlets import Bool, Instance, Tuple, Unicode

from nbapp.errors import NeedsConfirmation
from nbapp.features.classroom import teacher_markup
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.results import ClassResults, settings_text
from nbapp.figures.choices import choice_marks
from nbapp.widgets import Html, Panel, action, box, button, join, select, set_hidden, tag
from nbapp.widgets.board import BoardView


class ResultsView(Panel):
    earlier = Unicode()
    """The id of the challenge on show, if it is not the latest."""
    results: Instance[ClassResults | None] = Instance(ClassResults, allow_none=True)
    standings = Tuple()
    shows_routes = Bool()

    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__("bl-stack cl-results", browser.notices)
        self.browser, self.room = browser, browser.room
        self.earlier, self.shows_routes = browser.recall("results", tuple[str, bool]) or ("", False)
        self.head, self.table = self.html_view("bl-stack"), self.html_view("bl-stack bl-scroll")
        self.stage = box("bl-stack")
        self.hold([self.head, self.stage, self.table])
        self._latest = len(browser.challenges)
        self.watch(self, self._update, "earlier")
        self.watch(browser, self._update, "heartbeats", "pupils", "challenges")
        self.watch(self, self._draw, "results", "standings", "shows_routes")
        self.watch(browser, self._draw, "pupils", "challenges")
        self.watch(self, self._remember, "earlier", "shows_routes")
        self._update()
        self._draw()

    def _remember(self) -> None:
        self.browser.remember(results=[self.earlier, self.shows_routes])

    def _update(self) -> None:
        if self._latest != len(self.browser.challenges):
            self._latest, self.earlier = len(self.browser.challenges), ""
        self.browser.data.attempt(self._read, None)

    def _read(self) -> None:
        challenges, results = self.browser.challenges, self.results
        shown = next((c for c in challenges if c.id == self.earlier), challenges[-1] if challenges else None)
        if results and results.challenge == shown:
            results.update()
        else:
            results = shown and ClassResults(self.room, shown)
        with self.hold_trait_notifications():
            self.results, self.standings = results, tuple(results.standings if results else ())

    def _draw(self) -> None:
        results = self.results
        routes = self.shows_routes and results is not None and results.deal.variant.material == "map"
        set_hidden(self.stage, not routes)
        set_hidden(self, results is None)
        if results is None:
            return
        self.head.show(self._heading(results))
        if routes:
            board = results.deal.material
            if not self.stage.children:
                self.stage.children = (BoardView(board, notices=self.notices, most_selected=0),)
            self.stage.children[0].show(board, choice_marks(board, results.choices()))
            self.table.show(tag("p.bl-note", "Each number says how many pupils claimed a route there."))
        else:
            self.table.show(
                teacher_markup.standings(results, self.watch_pupil),
                tag("p.bl-note", "Before a game ends, its score is what it would be if it ended now."),
            )

    def _heading(self, results: ClassResults) -> Html:
        challenge = results.challenge
        titles = {other.id: f"Challenge {other.number}" for other in self.browser.challenges}
        views = (("Pupils", False), ("Routes chosen", True)) * (results.deal.variant.material == "map")
        start = "A set-up position" if results.deal.start_position else f"Deal {results.deal.seed}"
        dealt = "; ".join(filter(None, [start if challenge.closed else "", settings_text(results.deal)]))
        return join(
            tag(
                ".bl-row",
                tag("h2", f"Challenge {challenge.number}: {challenge.title}"),
                tag("span.bl-chip", "Closed" if challenge.closed else "Open"),
                tag("span.bl-grow"),
                len(titles) > 1 and select("Challenge to show", titles, challenge.id, self.show_challenge),
            ),
            bool(dealt) and tag("p.bl-note.cl-dealt", dealt),
            tag("p", teacher_markup.summary(results)),
            tag(
                ".bl-row",
                (
                    button(text, self.show_routes, on, aria_pressed=on == self.shows_routes)
                    for text, on in views
                ),
                tag("span.bl-grow"),
                not challenge.closed
                and button("Send everyone to it", self.browser.send_everyone, "challenge"),
                teacher_markup.csv_button(self.download_csv),
                not challenge.closed
                and button("Close the challenge", self.close_challenge, cls="bl-button bl-primary"),
            ),
        )

    @action
    def show_challenge(self, id: str) -> None:
        self.earlier = "" if id == self.browser.challenges[-1].id else id

    @action
    def show_routes(self, shown: bool) -> None:
        self.shows_routes = shown

    @action
    def watch_pupil(self, number: int) -> None:
        assert self.results
        self.browser.watch(self.results.challenge, self.browser.pupil_numbered(number))

    @action
    def download_csv(self) -> None:
        self._read()
        assert self.results
        name = f"challenge-{self.results.challenge.number}"
        self.head.download(*teacher_markup.csv_file(name, self.results.csv()))

    @action
    def close_challenge(self) -> None:
        assert self.results
        challenge = self.results.challenge

        def close() -> None:
            self.room.close(challenge)
            self.browser.refresh()

        raise NeedsConfirmation(
            "Close the challenge? Scores become final, games still in play stop, and the deal is revealed.",
            "Close it",
            close,
        )
