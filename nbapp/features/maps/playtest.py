"""Bots play a map, and the section shows what they made of it beside USA."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from nbapp.analysis.playtest import AMOUNTS, Playtest, PlaytestFinding, remarks
from nbapp.analysis.summary import with_interval
from nbapp.board.map import Map
from nbapp.board.reading import load_map
from nbapp.english import count
from nbapp.figures.charts import findings_figure, heat
from nbapp.formats.safe_csv import to_csv
from nbapp.widgets import FigureView, HtmlView, Panel, box, button, data_table, icon, select, tabs, tag
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.jobbar import JobBar, show_figure
from nbapp.widgets.panel import set_hidden

SIZES = (10, 50, 200, 500)
OVERALL = {
    "score": "Score",
    "turns": "Turns for each player",
    "completed": "Tickets completed",
    "used": "Links used",
    "contests": "Contested links a game",
    "finished": "Games that finish",
    "stalled": "End with nobody able to move",
}
HEATS = {
    "used": "The percentage of games in which each link is claimed.",
    "contested": "The percentage of games in which claiming a link lengthens or cuts off a rival's ticket.",
}
LISTS = {
    "link": ("Links", {"used": "Used", "contested": "Contested"}),
    "ticket": ("Tickets", {"kept": "Kept", "completed": "Completed", "won": "Holder wins"}),
}
MOST_LISTED = 150


def _figure(row: PlaytestFinding | None) -> str:
    """One game gives no interval."""
    return with_interval(row[-3:], row.measure not in AMOUNTS) + " (1 game)" * (row.deals == 1) if row else ""


class PlaytestSection(Panel):
    css = source(__file__, "playtest.css")

    def __init__(self, parent: Panel) -> None:
        super().__init__("bl-stack bl-playtest", parent)
        self.board = self.beside = load_map("usa")
        self.games = SIZES[1]
        self.findings: list[PlaytestFinding] = []
        self.players, self.side, self.heat = 0, 0, "used"
        self.sorted_by = {"link": "used", "ticket": "completed"}
        self.head, self.counts = HtmlView(self, "bl-row"), HtmlView(self, "bl-row")
        self.overall, self.switches = HtmlView(self, "bl-stack"), HtmlView(self)
        self.lists, seats_title = HtmlView(self, "bl-columns"), HtmlView(self)
        seats_title.show(
            tag("h3", "Who wins, by seat"),
            tag("p.bl-note", "Player 1 starts. The dotted line is a fair share."),
        )
        self.bar, self.view, self.seats = JobBar(self, self._gather), BoardView(), FigureView("Wins by seat")
        sheet = box("bl-stack bl-sheet", self.overall, seats_title, self.seats)
        sides = [
            box("bl-stack", self.head, self.bar, self.counts, sheet),
            box("bl-stack", self.switches, self.view),
        ]
        self.results = [self.counts, self.switches, sheet, self.lists]
        self.hold([box("bl-playtest-sides", *sides), self.lists])
        self._wipe()

    def show(self, board: Map) -> None:
        """Turn to another map. The last one's figures would mislead, so they go."""
        with self.bar.lock:
            if board != self.board:
                self.board = board
                self._wipe()

    def _wipe(self) -> None:
        self.bar.clear()
        for part in self.results:
            set_hidden(part, True)
        self.view.show(self.board)
        self._draw_head()

    def _draw_head(self) -> None:
        game = "the classic game" if self.board.tickets else "random tickets"
        sizes = {games: f"{games} games at each count" for games in SIZES}
        beside = ", and on USA for comparison" * (self.board != self.beside)
        self.head.show(
            button("Run the playtest", "run", cls="bl-button bl-primary"),
            select("Games", sizes, self.games, "games"),
            tag("p", f"Bots play {game} on {self.board.name} at each player count{beside}."),
        )

    def _gather(self) -> None:
        if self.bar.job and (parts := self.bar.job.parts):
            del parts[:-1]  # each part is all the findings so far
            self.findings = parts[-1]
            self._draw()

    def _draw(self) -> None:
        counts = sorted({row.players for row in self.findings})
        self.players = self.players if self.players in counts else counts[0]
        rows = [row for row in self.findings if row.players == self.players]
        maps = list(dict.fromkeys(row.map for row in rows))
        self.side = min(self.side, len(maps) - 1)
        shown, board = (
            [row for row in rows if row.map == maps[self.side]],
            (self.board, self.beside)[self.side],
        )
        labels = [count(n, "player") for n in counts]
        self.counts.show(
            tabs(labels, count(self.players, "player"), "players", "Player count"),
            tag("span.bl-grow"),
            button([icon("download"), "Export CSV"], "export"),
        )
        self._draw_overall(rows, maps)
        show_figure(self.seats, findings_figure(rows, "won"))
        self.switches.show(
            tag(
                ".bl-row",
                (button(f"Links {name}", "heat", name, aria_pressed=name == self.heat) for name in HEATS),
                len(maps) > 1
                and select("Map shown", dict(enumerate(f"on {name}" for name in maps)), self.side, "side"),
            ),
            tag("p.bl-note", HEATS[self.heat]),
        )
        self.view.show(board, heat(board, shown, self.heat))
        self.lists.show(self._listing(about, shown) for about in LISTS)
        for part in self.results:
            set_hidden(part, False)

    def _draw_overall(self, rows: Sequence[PlaytestFinding], maps: Sequence[str]) -> None:
        whole = {(row.map, row.measure): row for row in rows if row.about == "game"}
        lines = [
            [title, *(_figure(whole.get((name, measure))) for name in maps)]
            for measure, title in OVERALL.items()
        ]
        own = [row for row in rows if row.map == maps[0]]
        self.overall.show(
            tag("ul.bl-remarks", (tag("li", remark) for remark in remarks(own))),
            data_table(["", *maps], lines),
            tag(
                "p.bl-note",
                f"From {count(whole[maps[0], 'score'].deals, 'game')}. Brackets hold 95% intervals.",
            ),
        )

    def _listing(self, about: str, rows: Sequence[PlaytestFinding]) -> Markup:
        found = {(row.name, row.measure): row for row in rows if row.about == about}
        title, titles = LISTS[about]
        measures = [measure for measure in titles if any(key[1] == measure for key in found)]
        order = self.sorted_by[about]
        names = list(dict.fromkeys(name for name, _ in found))
        names.sort(key=lambda name: (-row.mean, -row.deals) if (row := found.get((name, order))) else (1, 0))
        headings = [
            button(
                [titles[measure], measure == order and " ▾"],
                "sort",
                about,
                measure,
                cls="bl-link",
                aria_pressed=measure == order,
            )
            for measure in measures
        ]
        lines = (
            [name, *(_figure(found.get((name, measure))) for measure in measures)]
            for name in names[:MOST_LISTED]
        )
        return tag(
            ".bl-stack.bl-sheet",
            tag(".bl-scroll.bl-listing", data_table([title, *headings], lines), tabindex=0),
            len(names) > MOST_LISTED and tag("p.bl-note", f"The CSV has all {len(names):,}."),
        )

    def act(self, name: str, *arguments: Any) -> None:
        with self.bar.lock:
            super().act(name, *arguments)

    def do_games(self, games: int) -> None:
        self.games = min(games, SIZES[-1])
        self._draw_head()

    def do_run(self) -> None:
        test = Playtest(self.board, self.games, beside=self.beside)
        self._wipe()
        self.bar.start(test.snapshots)

    def do_players(self, label: str) -> None:
        self.players = int(label.split()[0])
        self._draw()

    def do_heat(self, measure: str) -> None:
        self.heat = measure
        self._draw()

    def do_side(self, side: int) -> None:
        self.side = side
        self._draw()

    def do_sort(self, about: str, measure: str) -> None:
        self.sorted_by[about] = measure
        self._draw()

    def do_export(self) -> None:
        self.counts.download("playtest.csv", to_csv(PlaytestFinding._fields, self.findings).encode())
