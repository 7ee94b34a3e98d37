"""Bots play a map, and the section shows what they made of it beside USA."""

from collections.abc import Sequence

from traitlets import Bool, Dict, Int, Tuple, Unicode

from nbapp.analysis.playtest import AMOUNTS, Playtest, PlaytestFinding, remarks
from nbapp.analysis.storage import findings_to_csv
from nbapp.analysis.summary import with_interval
from nbapp.bots.registry import describe_bot, levels
from nbapp.english import count
from nbapp.features.maps.draft import MapDraft, file_stem, game_for
from nbapp.features.maps.playtest_store import (
    load_findings,
    note_version,
    playtest_key,
    previous_findings,
    save_findings,
)
from nbapp.features.maps.report import usa_beside
from nbapp.figures.charts import findings_figure, heat
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import (
    FigureView,
    Html,
    Panel,
    action,
    box,
    button,
    checkbox,
    data_table,
    icon,
    join,
    select,
    set_hidden,
    tabs,
    tag,
)
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.progress import JobProgress

SIZES = (10, 50, 200, 500)
PLAYED_BY = {bot: f"Bots: {label}" for label, bot in levels("rails").items() if bot != "expert"}
"""The expert would take hours."""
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
    games = Int(SIZES[1])
    bot = Unicode("planner")
    findings = Tuple()
    """That bot's, on the draft's map."""
    previous = Tuple()
    """The findings of its previous version."""
    beside_previous = Bool(True)
    players = Int()
    side = Int()
    """Whose links and tickets are shown: 0 for the map's, 1 for USA's."""
    heat = Unicode("used")
    sorted_by = Dict(default_value={"link": "used", "ticket": "completed"})

    def __init__(self, browser: BrowserSession, draft: MapDraft) -> None:
        super().__init__("bl-stack bl-playtest", browser.notices)
        self.data, self.draft, self.remember = browser.data, draft, browser.remember
        if (bot := browser.recall("playtest_bot", str)) in PLAYED_BY:
            self.bot = bot
        self.tested, self.tested_by = draft.map, self.bot
        self.head, self.counts = self.html_view("bl-row"), self.html_view("bl-row")
        self.overall, self.switches = self.html_view("bl-stack"), self.html_view()
        self.lists, seats_title = self.html_view("bl-columns"), self.html_view()
        seats_title.show(
            tag("h3", "Who wins, by seat"),
            tag("p.bl-note", "Player 1 starts. The dotted line is a fair share."),
        )
        self.progress = JobProgress(self.notices, "Starting…", counts_games=True)
        self.board = BoardView(draft.map, notices=self.notices, most_selected=0)
        self.seats = FigureView(self.notices, "Wins by seat")
        sheet = box("bl-stack bl-sheet", self.overall, seats_title, self.seats)
        sides = [
            box("bl-stack", self.head, self.progress, self.counts, sheet),
            box("bl-stack", self.switches, self.board),
        ]
        self.results = [self.counts, self.switches, sheet, self.lists]
        self.hold([box("bl-playtest-sides", *sides), self.lists])
        self.watch(self, self._draw_head, "games")
        self.watch(
            self, self._draw_findings, "findings", "beside_previous", "players", "side", "heat", "sorted_by"
        )
        self.watch(self.progress, self._gather, "news")

    def draw(self) -> None:
        """A playtest of another map, or by another bot, goes on out of sight."""
        same = playtest_key(self.tested) == playtest_key(self.draft.map) and self.tested_by == self.bot
        set_hidden(self.progress, not same)
        self._draw_head()
        self.previous = tuple(previous_findings(self.data, self.draft.key, self.draft.map, self.bot))
        self.findings = load_findings(self.data, self.draft.map, self.bot)
        self._draw_findings()

    def _draw_head(self) -> None:
        board = self.draft.map
        name, played = game_for(board, board.players[1])
        game = "the classic game" if name == "classic" else "random tickets"
        unused = f" It has too few printed tickets for {count(board.players[1], 'player')}, so none is dealt."
        sizes = {games: f"{games} games at each count" for games in SIZES}
        beside = ", and on USA for comparison" * (board != usa_beside(board))
        self.head.show(
            button("Run the playtest", self.run, cls="bl-button bl-primary"),
            select("Games", sizes, self.games, self.choose_games),
            select("Bots", PLAYED_BY, self.bot, self.choose_bot),
            tag(
                "p",
                f"Bots play {game} on {board.name} at each player count{beside}. {describe_bot(self.bot)}",
                played != board and unused,
            ),
        )

    def _gather(self) -> None:
        if self.progress.job and (last := len(parts := self.progress.job.parts) - 1) >= 0:
            parts[:last] = [None] * last  # each part is all the findings so far
            save_findings(self.data, self.tested, self.tested_by, parts[last])
            if not self.draft.sketch.why_unfinished:
                self.findings = load_findings(self.data, self.draft.map, self.bot)

    def _draw_findings(self) -> None:
        for part in self.results:
            set_hidden(part, not self.findings)
        if not self.findings:
            self.board.show(self.draft.map)
            return
        counts = sorted({row.players for row in self.findings})
        players = self.players if self.players in counts else counts[0]
        rows = [row for row in self.findings if row.players == players]
        maps = list(dict.fromkeys(row.map for row in rows))
        side = min(self.side, len(maps) - 1)
        shown = [row for row in rows if row.map == maps[side]]
        board = usa_beside(self.draft.map) if side else self.draft.map
        labels = [count(n, "player") for n in counts]
        self.counts.show(
            tabs(labels, count(players, "player"), self.choose_players, "Player count"),
            tag("span.bl-grow"),
            bool(self.previous)
            and checkbox("Beside the previous version", self.beside_previous, self.compare),
            button([icon("download"), "Export CSV"], self.export),
        )
        earlier = [row for row in self.previous if self.beside_previous and row.players == players]
        if earlier:
            rows = [row for row in rows if row.map == maps[0]] + earlier
        self._draw_overall(rows, list(dict.fromkeys(row.map for row in rows)))
        self.seats.show_at_own_height(findings_figure(rows, "won"))
        self.switches.show(
            tag(
                ".bl-row",
                (
                    button(f"Links {name}", self.choose_heat, name, aria_pressed=name == self.heat)
                    for name in HEATS
                ),
                len(maps) > 1
                and select(
                    "Map shown", dict(enumerate(f"on {name}" for name in maps)), side, self.choose_side
                ),
            ),
            tag("p.bl-note", HEATS[self.heat]),
        )
        self.board.show(board, heat(board, shown, self.heat))
        self.lists.show(self._listing(about, shown, [] if side else earlier) for about in LISTS)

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

    def _listing(
        self, about: str, rows: Sequence[PlaytestFinding], earlier: Sequence[PlaytestFinding]
    ) -> Html:
        found, before = (
            {(row.name, row.measure): row for row in each if row.about == about} for each in (rows, earlier)
        )

        def cell(name: str, measure: str) -> Html:
            was = _figure(before.get((name, measure)))
            return join(_figure(found.get((name, measure))), bool(was) and tag(".bl-note", f"was {was}"))

        title, titles = LISTS[about]
        measures = [measure for measure in titles if any(key[1] == measure for key in found)]
        order = self.sorted_by[about]
        names = list(dict.fromkeys(name for name, _ in found))
        names.sort(key=lambda name: (-row.mean, -row.deals) if (row := found.get((name, order))) else (1, 0))
        headings = [
            button(
                [titles[measure], measure == order and " ▾"],
                self.sort,
                about,
                measure,
                cls="bl-link",
                aria_pressed=measure == order,
            )
            for measure in measures
        ]
        lines = ([name, *(cell(name, measure) for measure in measures)] for name in names[:MOST_LISTED])
        return tag(
            ".bl-stack.bl-sheet",
            tag(".bl-scroll.bl-listing", data_table([title, *headings], lines), tabindex=0),
            len(names) > MOST_LISTED and tag("p.bl-note", f"The CSV has all {len(names):,}."),
        )

    @action
    def choose_games(self, games: int) -> None:
        self.games = games

    @action
    def choose_bot(self, bot: str) -> None:
        self.bot = bot
        self.remember(playtest_bot=bot)
        self.draw()

    @action
    def run(self) -> None:
        board, bot, before = self.draft.map, self.bot, self.findings
        game, played = game_for(board, board.players[1])
        test = Playtest(played, self.games, game=game, beside=usa_beside(board), bot=bot)
        note_version(self.data, self.draft.key, board)

        def undo() -> None:
            self.progress.clear()
            save_findings(self.data, board, bot, before)
            self.draw()

        self.tested, self.tested_by, self.findings = board, bot, ()
        set_hidden(self.progress, False)
        self.progress.start(test.snapshots)
        if before:
            self.notices.offer_undo("This playtest replaces the last one.", undo)

    @action
    def choose_players(self, label: str) -> None:
        self.players = int(label.split()[0])

    @action
    def compare(self, beside_previous: bool) -> None:
        self.beside_previous = beside_previous

    @action
    def choose_heat(self, measure: str) -> None:
        self.heat = measure

    @action
    def choose_side(self, side: int) -> None:
        self.side = side

    @action
    def sort(self, about: str, measure: str) -> None:
        self.sorted_by = self.sorted_by | {about: measure}

    @action
    def export(self) -> None:
        by = f"-{self.bot}" * (self.bot != "planner")
        self.counts.download(f"{file_stem(self.draft.map)}-playtest{by}.csv", findings_to_csv(self.findings))
