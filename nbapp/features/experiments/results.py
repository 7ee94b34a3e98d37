"""An experiment's rows: compared, drawn and listed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from nbapp.analysis.experiments import Experiment
from nbapp.analysis.intervals import is_share
from nbapp.analysis.summary import group_name, like_for_like, note, summary, verdict
from nbapp.errors import InputError
from nbapp.figures.charts import difference_figure, spread_figure
from nbapp.formats.safe_csv import to_csv
from nbapp.jobs.job import Job
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import FigureView, HtmlView, Panel, box, button, data_table, icon, select, tag
from nbapp.widgets.jobbar import JobBar, show_figure
from nbapp.widgets.panel import set_hidden

if TYPE_CHECKING:
    import pandas as pd

PAGE = 10
ORDERS = {"played": "As played", "highest": "Highest first", "lowest": "Lowest first"}


class ResultsView(Panel):
    def __init__(self, parent: Panel, browser: BrowserSession) -> None:
        super().__init__("bl-stack", parent)
        self.browser = browser
        self.experiment: Experiment | None = None
        self.table: pd.DataFrame | None = None
        self.measure, self.order, self.page = "score", "played", 0
        self.by: list[str] = []
        self.listing = False
        self._opening: Job | None = None
        self.bar = JobBar(self, self._gather)
        self.title, self.controls, self.paging = (
            HtmlView(self),
            HtmlView(self, "bl-row"),
            HtmlView(self, "bl-row"),
        )
        self.figures, self.rows = HtmlView(self, "bl-stack"), HtmlView(self, "bl-scroll bl-games")
        self.relay = HtmlView(self, "bl-note")
        self.spread, self.gaps = (
            FigureView("The distribution in each group"),
            FigureView("Paired differences"),
        )
        self.body = box(
            "bl-stack",
            self.controls,
            self.figures,
            self.spread,
            self.gaps,
            self.paging,
            self.rows,
            self.relay,
        )
        self.hold([self.title, self.bar, self.body])

    def start(self, experiment: Experiment) -> None:
        with self.bar.lock:
            self.experiment, self.table = experiment, None
            self.measure, self.by, self.page = "score", experiment.varied, 0
            set_hidden(self.body, True)
            first = experiment.setups[0]
            same = all(setup.material == first.material for setup in experiment.setups)
            material = next(iter(first.material.values())).name
            self.title.show(tag("h2", first.deal(0).variant.title, same and f", {material}"))
            self.bar.start(experiment.batches)

    def _gather(self) -> None:
        if self.experiment and self.bar.job and any(self.bar.job.parts):
            self.table = self.experiment.table(list(self.bar.job.parts))
            self._draw()

    def _draw(self) -> None:
        table, by, measure = self.table, self.by, self.measure
        if table is None or self.experiment is None:
            return
        self._draw_controls(table)
        stuck = table.loc[~table["finished"], "run"].nunique()
        self.figures.show(
            tag("p", tag("strong", verdict(table, by, measure))),
            tag(
                ".bl-scroll.bl-estimates",
                data_table(*summary(table, by, list(dict.fromkeys([measure, "won"])))),
            ),
            tag(
                "p.bl-note",
                f"{note(by)} {self.experiment.rotation}",
                bool(stuck) and f" Unfinished at the turn limit: {stuck:,}.",
            ),
        )
        comparison = like_for_like(table, by, measure)
        spread = not self.listing and not is_share(table, measure)
        gaps = not self.listing and len(comparison) > 1
        show_figure(self.spread, spread_figure(table, by, measure) if spread else None)
        show_figure(self.gaps, difference_figure(comparison) if gaps else None)
        set_hidden(self.paging, not self.listing)
        set_hidden(self.rows, not self.listing)
        self._draw_rows(table)
        set_hidden(self.body, False)

    def _draw_controls(self, table: pd.DataFrame) -> None:
        assert self.experiment
        varied, outcomes = self.experiment.varied, table.loc[:, "score":"seats"].iloc[:, :-1]
        measures = {name: name.replace("_", " ") for name in outcomes if outcomes[name].notna().any()}
        seats = [["seat"], [*(name for name in varied if name not in ("bot", "seat")), "seat"]] * bool(
            table["seat"].any()
        )
        groupings = {
            ",".join(by): " and ".join(by).replace("_", " ")
            for by in (varied, *([name] for name in varied), *seats)
        }
        self.controls.show(
            tag("label.bl-pair", "Show", select("Show", measures, self.measure, "measure")),
            len(groupings) > 1
            and tag("label.bl-pair", "by", select("Group by", groupings, ",".join(self.by), "by")),
            tag("span.bl-grow"),
            tag(
                "span.bl-pair",
                button("Charts", "listing", False, aria_pressed=not self.listing),
                button("Games", "listing", True, aria_pressed=self.listing),
            ),
            button([icon("download"), "Export CSV"], "export"),
        )

    def _draw_rows(self, table: pd.DataFrame) -> None:
        assert self.experiment
        ordered = table
        if self.order != "played":
            ordered = table.sort_values(self.measure, ascending=self.order == "lowest", kind="stable")
        runs = ordered["run"].unique()
        self.page = max(0, min(self.page, (len(runs) - 1) // PAGE))
        swept = [name for name in self.experiment.varied if name not in ("bot", "bots", "seat")]
        measures = [name for name in dict.fromkeys(["score", self.measure]) if name != "turns"]
        rows = []
        for run in map(int, runs[self.page * PAGE :][:PAGE]):
            seats = table[table["run"] == run].round(2)
            first = seats.iloc[0]
            rows.append(
                [
                    button(f"Open game {run}", "open", run, cls="bl-link"),
                    *([group_name(swept, list(first[swept]))] if swept else []),
                    *(", ".join(seats["bot"] + " " + seats[name].map(str)) for name in measures),
                    *map(int, first[["turns", "seed"]]),
                ]
            )
        self.paging.show(
            tag("h3.bl-grow", "Games"),
            select("Order of the games", ORDERS, self.order, "order"),
            button(
                icon("back"), "page", -1, cls="bl-quiet", aria_label="Earlier rows", disabled=not self.page
            ),
            button(
                icon("next"),
                "page",
                1,
                cls="bl-quiet",
                aria_label="Later rows",
                disabled=(self.page + 1) * PAGE >= len(runs),
            ),
        )
        by_seat = [f"{name.replace('_', ' ')}, in seat order" for name in measures]
        self.rows.show(data_table(["run", *["setup"] * bool(swept), *by_seat, "turns", "seed"], rows))

    def act(self, name: str, *arguments: Any) -> None:
        with self.bar.lock:
            super().act(name, *arguments)

    def do_measure(self, measure: str) -> None:
        self.measure = measure
        self._draw()

    def do_listing(self, listing: bool) -> None:
        self.listing = bool(listing)
        self._draw()

    def do_by(self, names: str) -> None:
        self.by = names.split(",")
        self._draw()

    def do_order(self, order: str) -> None:
        self.order, self.page = order, 0
        self.do_page(0)

    def do_page(self, step: int) -> None:
        self.page += step
        if self.table is not None:
            self._draw_rows(self.table)

    def do_export(self) -> None:
        if self.experiment and self.bar.job:
            rows = (row for batch in list(self.bar.job.parts) for row in batch)
            name = f"{self.experiment.setups[0].game}-experiment.csv"
            self.controls.download(name, to_csv(self.experiment.columns, rows).encode())

    def do_open(self, run: int) -> None:
        """Only rows are kept, so the game is played again; with a slow bot, that is a job too."""
        if self._opening:
            self._opening.cancel()
        if self.experiment:
            self.relay.show(tag("p", f"Playing run {run} again…", role="status"))
            self._opening = Job(self.experiment.play, run, changed=self._replayed)

    def _replayed(self, job: Job) -> None:
        """The button presses itself, so that the game opens on the kernel's own thread."""
        if job.over and job.status != "cancelled":
            self.relay.show(button("Show the game", "opened", cls="bl-link", data_after=0, data_beat=id(job)))

    def do_opened(self) -> None:
        job = self._opening
        if job and job.over:
            self._opening = None
            self.relay.show()
            if job.error:
                raise InputError(job.error)
            self.browser.open(job.result[1], ["a bot playing"])
