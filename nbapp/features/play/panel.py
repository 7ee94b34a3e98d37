"""The Play panel: the start screen, a table, the timeline and the side tabs."""

from __future__ import annotations

import re
from collections.abc import Callable
from pkgutil import resolve_name

from nbapp.features.play.parts import SideTab, TabEntry, TableView
from nbapp.features.play.start import StartScreen
from nbapp.features.play.timeline import Timeline
from nbapp.games import record
from nbapp.games.game import Game
from nbapp.session.browser_session import BrowserSession
from nbapp.session.game_session import GameSession
from nbapp.widgets import HtmlView, Panel, box, button, icon, shows_errors, tabs, tag
from nbapp.widgets.assets import source
from nbapp.widgets.panel import set_hidden
from nbapp.widgets.seats import token

LOG, SCORE = (
    TabEntry("Log", "nbapp.features.play.log:Log"),
    TabEntry("Score", "nbapp.features.play.score:Score"),
)


class PlayPanel(Panel):
    css = source(__file__, "play.css")

    def __init__(self, browser: BrowserSession, game: Game | None = None) -> None:
        super().__init__("bl-play")
        self.browser = browser
        self.starting = True
        self.tab = LOG.label
        self.tables: dict[str, TableView] = {}
        self.side_tabs: dict[str, SideTab] = {}
        self._told = 0
        self.stage, self.table_side, self.side_tab_box = (
            box("bl-stage"),
            box("bl-table-side"),
            box("bl-side-tabs"),
        )
        self.handover_screen, self.tab_row = (
            HtmlView(self, "bl-handover-holder"),
            HtmlView(self, "bl-tab-row"),
        )
        self.tools, self.announcer = HtmlView(self, "bl-tools"), HtmlView(self, "bl-unseen")
        self.timeline = Timeline(self)
        self.side = box(
            "bl-side", self.table_side, box("bl-sheet bl-tabbed", self.tab_row, self.side_tab_box), self.tools
        )
        self.start = StartScreen(self)
        self.hold(
            [
                self.start,
                self.side,
                box("bl-main", self.handover_screen, self.stage, self.timeline),
                self.announcer,
            ]
        )
        browser.opened.listen(self._opened)
        if game:
            browser.open(record.loads(record.dumps(game), "The game"), ["a game from a notebook"])
        elif browser.session:
            self._opened()
        else:
            self.refresh()
            browser.arrived.listen(self._arrived)

    @property
    def session(self) -> GameSession:
        assert self.browser.session
        return self.browser.session

    @property
    def table(self) -> TableView:
        """The table of the game in hand, or of the one being chosen."""
        engine = (self.start.variant if self.starting else self.session.game.variant).engine
        if engine not in self.tables:
            self.tables[engine] = resolve_name(f"nbapp.features.play.{engine}.table:GameTable")(self)
            self.stage.children = tuple(self.tables.values())
            self.table_side.children = tuple(table.side for table in self.tables.values())
        return self.tables[engine]

    @shows_errors
    def _arrived(self) -> None:
        if not self.browser.resume():
            self.refresh()

    def _opened(self) -> None:
        self.starting, self.tab, self._told = False, LOG.label, self.session.cursor.depth
        self.timeline.playing = False
        self.announcer.show()
        self.session.changed.listen(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        table = self.table
        for other in self.tables.values():
            set_hidden(other, other is not table)
            set_hidden(other.side, other is not table)
        for part in (self.side, self.timeline, self.handover_screen):
            set_hidden(part, self.starting)
        set_hidden(self.start, not self.starting)
        if self.starting:
            self.start.refresh()
            table.preview(self.start.material)
            return
        side_tab = None
        try:
            (opened := self._side_tab(table)).refresh()
            side_tab = opened
        finally:  # a fault in a side tab must not freeze the game
            table.refresh(side_tab)
            self.timeline.refresh()
            self._draw_frame()

    @shows_errors
    def redraw(self) -> None:
        """`refresh`, for a callback."""
        self.refresh()

    def _side_tab(self, table: TableView) -> SideTab:
        offered = {tab.label: tab for tab in (LOG, *table.tabs, SCORE) if tab.applies(self.session)}
        if self.tab not in offered:
            self.tab = LOG.label
        home = offered[self.tab].home
        if home not in self.side_tabs:
            self.side_tabs[home] = resolve_name(home)(self)
            self.side_tab_box.children = tuple(self.side_tabs.values())
        for name, side_tab in self.side_tabs.items():
            set_hidden(side_tab, name != home)
        self.tab_row.show(tabs(offered, self.tab, "tab", "About this game"))
        return self.side_tabs[home]

    def _draw_frame(self) -> None:
        session, waiting = self.session, self.session.waiting_for
        if waiting is None:
            self.handover_screen.show()
        elif session.lingering:
            done = button(
                "Done: hide my cards", "hide_cards", cls="bl-button bl-primary", aria_keyshortcuts="Enter"
            )
            self.handover_screen.show(
                tag(".bl-handover.bl-lingering", f"{session.names[waiting]} is next.", done)
            )
        else:
            seat = session.game.seats[waiting]
            reveal = button(
                "Show my cards", "take_screen", cls="bl-button bl-primary", aria_keyshortcuts="Enter"
            )
            self.handover_screen.show(
                tag(".bl-handover", token(seat), tag("h2", f"Pass the screen to {seat.name}"), reveal)
            )
        tools = [
            ("plus", "New game", "new", "Start or open another game", "n"),
            ("undo", "Undo", "undo", "Go back to your last move", "u"),
            ("download", "Download", "download", "The record, to open here again", None),
            ("page", "Export", "export", "One HTML file that steps through this game anywhere", None),
        ]
        self.tools.show(
            button([icon(picture), label], name, cls="bl-quiet", title=title, aria_keyshortcuts=key)
            for picture, label, name, title, key in tools[: 1 if session.locked else None]
        )
        self._announce()

    def _announce(self) -> None:
        """Tell a screen reader what has happened since the last refresh."""
        session, depth = self.session, self.session.cursor.depth
        if depth != self._told:
            first = self._told + 1 if 0 < depth - self._told < 20 else depth
            self._told = depth
            news = [
                sentence for node in session.line[first : depth + 1] for sentence in session.sentences(node)
            ]
        else:
            news = None
        if news is not None or not self.announcer.html:
            self.announcer.show(tag("p", " ".join(news or ()), role="status"))

    def do_tab(self, label: str) -> None:
        self.tab = label
        self.refresh()

    def do_hide_cards(self) -> None:
        self.session.hide_cards()

    def do_take_screen(self) -> None:
        self.session.take_screen()

    def do_new(self, sure: bool = False) -> None:
        if self.browser.session and self.session.parting and not sure:
            self.say(self.session.parting, offer=button("New game anyway", "new", True))
            return
        self.starting, self.timeline.playing = True, False
        self.refresh()

    def _agreed(self, action: str, sure: bool) -> bool:
        """Ask before spoiling a game that could be a personal best."""
        if self.session.at_stake and not sure and not self.session.locked:
            again = button(f"{action.title()} anyway", action, True)
            self.say("That makes this game practice, with no personal best.", offer=again)
            return False
        return True

    def do_undo(self, sure: bool = False) -> None:
        if self._agreed("undo", sure):
            self.session.undo()

    def do_download(self, sure: bool = False) -> None:
        if self._agreed("download", sure):
            self._hand_over("a download", "json", lambda game: record.dumps(game).encode())

    def do_export(self, sure: bool = False) -> None:
        from nbapp.features.play.export import export_page

        if self._agreed("export", sure):
            self._hand_over("an export", "html", export_page)

    def _hand_over(self, what: str, suffix: str, write: Callable[[Game], bytes]) -> None:
        self.session.mark_practice(f"{what} before its end")
        self.tools.download(f"{self.file_name}.{suffix}", write(self.session.game))
        self.refresh()

    @property
    def file_name(self) -> str:
        """A whole class shares one long deal number, so a pupil's nickname tells their files apart."""
        game, first = self.session.game, self.session.game.seats[0]
        who = "" if first.bot or first.name.lower() == first.colour else first.name[:30]
        return re.sub(r"\W+", "-", f"{game.name} {game.material.name} {who} {str(game.seed)[:10]}".lower())
