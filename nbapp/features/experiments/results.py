"""An experiment's rows: compared, drawn and listed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from traitlets import Bool, Instance, Int, Tuple, Unicode

from nbapp.analysis.intervals import is_share
from nbapp.analysis.labels import column_label, group_name
from nbapp.analysis.storage import table_to_csv
from nbapp.analysis.summary import like_for_like, note, summary, verdict
from nbapp.errors import InputError
from nbapp.features.experiments.runs import ExperimentRun
from nbapp.figures.charts import difference_figure, spread_figure
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import FigureView, Panel, action, button, data_table, icon, select, set_hidden, tag
from nbapp.widgets.progress import JobProgress

if TYPE_CHECKING:
    import pandas as pd

PAGE = 10
ORDERS = {"played": "As played", "highest": "Highest first", "lowest": "Lowest first"}


def measures_of(table: pd.DataFrame) -> dict[str, str]:
    """The columns that can be compared, with their labels."""
    outcomes = table.loc[:, "score":"seats"].iloc[:, :-1]
    return {name: column_label(name) for name in map(str, outcomes) if outcomes[name].notna().any()}


class ExperimentResults(Panel):
    run: Instance[ExperimentRun | None] = Instance(ExperimentRun, allow_none=True)
    measure = Unicode("score")
    by = Tuple()
    """The columns to group by."""
    listing = Bool()
    """Whether the games are listed in place of the charts."""
    order = Unicode("played")
    page = Int()

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-stack", browser.notices)
        self.browser = browser
        self._scores: list[int] = []
        self.controls, self.estimates = self.html_view("bl-row"), self.html_view("bl-stack")
        self.paging, self.rows = self.html_view("bl-row"), self.html_view("bl-scroll bl-games")
        self.spread = FigureView(self.notices, "The distribution in each group")
        self.gaps = FigureView(self.notices, "Paired differences")
        self.replay = JobProgress(self.notices, "Playing the game again…")
        self.hold(
            [self.controls, self.estimates, self.spread, self.gaps, self.paging, self.replay, self.rows]
        )
        self.watch(self, self._draw, "run", "measure", "by", "listing")
        self.watch(self, self._draw_games, "run", "measure", "listing", "order", "page")
        self.watch(self.replay, self._replayed, "news")
        self._draw()
        self._draw_games()

    def show(self, run: ExperimentRun | None, measure: str = "score") -> None:
        """Turn to another experiment."""
        self.replay.clear()
        if run and run.table is not None and measure not in measures_of(run.table):
            measure = "score"
        with self.hold_trait_notifications():
            self.run, self.measure, self.page = run, measure, 0
            self.by = tuple(run.experiment.varied) if run else ()

    def _draw(self) -> None:
        run, by, measure = self.run, list(self.by), self.measure
        set_hidden(self, run is None or run.table is None)
        if run is None or (table := run.table) is None:
            return
        self._draw_controls(table, run.experiment.varied)
        stuck = table.loc[~table["finished"], "run"].nunique()
        self.estimates.show(
            tag("p", tag("strong", verdict(table, by, measure))),
            tag(
                ".bl-scroll.bl-estimates",
                data_table(*summary(table, by, list(dict.fromkeys([measure, "won"])))),
            ),
            tag(
                "p.bl-note",
                f"{note(by)} {run.experiment.rotation}",
                bool(stuck) and f" Unfinished at the turn limit: {stuck:,}.",
            ),
        )
        comparison = like_for_like(table, by, measure)
        spread = not self.listing and not is_share(table, measure)
        gaps = not self.listing and len(comparison) > 1
        self.spread.show_at_own_height(spread_figure(table, by, measure) if spread else None)
        self.gaps.show_at_own_height(difference_figure(comparison) if gaps else None)

    def _draw_controls(self, table: pd.DataFrame, varied: list[str]) -> None:
        seats = [["seat"], [*(name for name in varied if name not in ("bot", "seat")), "seat"]]
        groupings = {
            tuple(by): " and ".join(map(column_label, by))
            for by in (varied, *([name] for name in varied), *seats * bool(table["seat"].any()))
        }
        self.controls.show(
            tag(
                "label.bl-pair", "Show", select("Show", measures_of(table), self.measure, self.choose_measure)
            ),
            len(groupings) > 1
            and tag("label.bl-pair", "by", select("Group by", groupings, self.by, self.group_by)),
            tag("span.bl-grow"),
            tag(
                "span.bl-pair",
                button("Charts", self.list_games, False, aria_pressed=not self.listing),
                button("Games", self.list_games, True, aria_pressed=self.listing),
            ),
            button([icon("download"), "Export CSV"], self.export),
        )

    def _draw_games(self) -> None:
        for view in (self.paging, self.rows):
            set_hidden(view, not self.listing)
        if not self.listing or self.run is None or (table := self.run.table) is None:
            return
        ordered = table
        if self.order != "played":
            ordered = table.sort_values(self.measure, ascending=self.order == "lowest", kind="stable")
        numbers = ordered["run"].unique()
        swept = [name for name in self.run.experiment.varied if name not in ("bot", "bots", "seat")]
        measures = [name for name in dict.fromkeys(["score", self.measure]) if name != "turns"]
        rows = []
        for number in map(int, numbers[self.page * PAGE :][:PAGE]):
            seats = table[table["run"] == number].round(2)
            first = seats.iloc[0]
            rows.append(
                [
                    button(f"Open game {number}", self.open_game, number, cls="bl-link"),
                    *([group_name(swept, list(first[swept]))] if swept else []),
                    *(", ".join(seats["bot"] + " " + seats[name].map(str)) for name in measures),
                    *map(int, first[["turns", "seed"]]),
                ]
            )
        steps = (("back", -1, "Earlier rows"), ("next", 1, "Later rows"))
        self.paging.show(
            tag("h3.bl-grow", "Games"),
            select("Order of the games", ORDERS, self.order, self.choose_order),
            (
                button(
                    icon(name),
                    self.turn_page,
                    step,
                    cls="bl-quiet",
                    aria_label=label,
                    data_repeat=True,
                    disabled=not 0 <= (self.page + step) * PAGE < len(numbers),
                )
                for name, step, label in steps
            ),
        )
        by_seat = [f"{column_label(name)}, in seat order" for name in measures]
        self.rows.show(data_table(["game", *["compared"] * bool(swept), *by_seat, "turns", "deal"], rows))

    @action
    def choose_measure(self, measure: str) -> None:
        self.measure = measure

    @action
    def group_by(self, names: tuple[str, ...]) -> None:
        self.by = names

    @action
    def list_games(self, listing: bool) -> None:
        self.listing = listing

    @action
    def choose_order(self, order: str) -> None:
        with self.hold_trait_notifications():
            self.order, self.page = order, 0

    @action
    def turn_page(self, step: int) -> None:
        self.page += step

    @action
    def export(self) -> None:
        if self.run and self.run.table is not None:
            self.controls.download(f"{self.run.design.game}-experiment.csv", table_to_csv(self.run.table))

    @action
    def open_game(self, number: int) -> None:
        """Only rows are kept, so the game is played again; with a slow bot, that is a job too."""
        if self.run and (table := self.run.table) is not None:
            self._scores = table.loc[table["run"] == number, "score"].tolist()
            self.replay.start(self.run.experiment.play, number)

    def _replayed(self) -> None:
        if (job := self.replay.job) and job.status == "done":
            self.replay.clear()
            game = job.result[1]
            if [parts["total"] for parts in game.scores()] != self._scores:
                raise InputError("The game went differently this time. Run the experiment again.")
            self.browser.open(game, ["a bot playing"])
