"""The Play panel: the start screen, a table, the timeline and the side tabs."""

from __future__ import annotations

import re
from collections.abc import Callable
from pkgutil import resolve_name

from nbapp.app.sitting import Sitting
from nbapp.app.visit import Visit
from nbapp.games import record
from nbapp.games.game import Game
from nbapp.widgets.kit import Panel, Surface, box, button, icon, shows_errors, tabs, tag
from nbapp.widgets.kit.panel import set_hidden
from nbapp.widgets.kit.surface import source
from nbapp.widgets.play.parts import Aide, Tab, Table, token
from nbapp.widgets.play.start import StartScreen
from nbapp.widgets.play.timeline import Timeline

LOG, SCORE = Tab("Log", "nbapp.widgets.play.log:Log"), Tab("Score", "nbapp.widgets.play.score:Score")


class PlayPanel(Panel):
    css = source(__file__, "play.css")

    def __init__(self, visit: Visit, game: Game | None = None) -> None:
        super().__init__("bl-play")
        self.visit = visit
        self.starting = True
        self.tab = LOG.label
        self.tables: dict[str, Table] = {}
        self.aides: dict[str, Aide] = {}
        self._told = 0
        self.stage, self.table_side, self.aide_box = box("bl-stage"), box("bl-table-side"), box("bl-aides")
        self.curtain, self.tab_row = Surface(self, "bl-curtain-holder"), Surface(self, "bl-tab-row")
        self.tools, self.crier = Surface(self, "bl-tools"), Surface(self, "bl-unseen")
        self.timeline = Timeline(self)
        self.side = box(
            "bl-side", self.table_side, box("bl-sheet bl-tabbed", self.tab_row, self.aide_box), self.tools
        )
        self.start = StartScreen(self)
        self.hold(
            [self.start, self.side, box("bl-main", self.curtain, self.stage, self.timeline), self.crier]
        )
        visit.opened.listen(self._opened)
        if game:
            visit.open(record.loads(record.dumps(game), "The game"), ["a game from a notebook"])
        elif visit.sitting:
            self._opened()
        else:
            self.refresh()
            visit.arrived.listen(self._arrived)

    @property
    def sitting(self) -> Sitting:
        assert self.visit.sitting
        return self.visit.sitting

    @property
    def table(self) -> Table:
        """The table of the game in hand, or of the one being chosen."""
        engine = (self.start.variant if self.starting else self.sitting.game.variant).engine
        if engine not in self.tables:
            self.tables[engine] = resolve_name(f"nbapp.widgets.{engine}.table:GameTable")(self)
            self.stage.children = tuple(self.tables.values())
            self.table_side.children = tuple(table.side for table in self.tables.values())
        return self.tables[engine]

    @shows_errors
    def _arrived(self) -> None:
        if not self.visit.resume():
            self.refresh()

    def _opened(self) -> None:
        self.starting, self.tab, self._told = False, LOG.label, self.sitting.cursor.depth
        self.timeline.playing = False
        self.crier.show()
        self.sitting.changed.listen(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        table = self.table
        for other in self.tables.values():
            set_hidden(other, other is not table)
            set_hidden(other.side, other is not table)
        for part in (self.side, self.timeline, self.curtain):
            set_hidden(part, self.starting)
        set_hidden(self.start, not self.starting)
        if self.starting:
            self.start.refresh()
            table.preview(self.start.material)
            return
        aide = None
        try:
            (opened := self._aide(table)).refresh()
            aide = opened
        finally:  # a fault in a side tab must not freeze the game
            table.refresh(aide)
            self.timeline.refresh()
            self._draw_frame()

    @shows_errors
    def redraw(self) -> None:
        """`refresh`, for a callback."""
        self.refresh()

    def _aide(self, table: Table) -> Aide:
        offered = {tab.label: tab for tab in (LOG, *table.tabs, SCORE) if tab.applies(self.sitting)}
        if self.tab not in offered:
            self.tab = LOG.label
        home = offered[self.tab].home
        if home not in self.aides:
            self.aides[home] = resolve_name(home)(self)
            self.aide_box.children = tuple(self.aides.values())
        for name, aide in self.aides.items():
            set_hidden(aide, name != home)
        self.tab_row.show(tabs(offered, self.tab, "tab", "About this game"))
        return self.aides[home]

    def _draw_frame(self) -> None:
        sitting, waiting = self.sitting, self.sitting.waiting_for
        if waiting is None:
            self.curtain.show()
        elif sitting.lingering:
            done = button(
                "Done: hide my cards", "hide_cards", cls="bl-button bl-primary", aria_keyshortcuts="Enter"
            )
            self.curtain.show(tag(".bl-curtain.bl-lingering", f"{sitting.names[waiting]} is next.", done))
        else:
            seat = sitting.game.seats[waiting]
            reveal = button(
                "Show my cards", "take_screen", cls="bl-button bl-primary", aria_keyshortcuts="Enter"
            )
            self.curtain.show(
                tag(".bl-curtain", token(seat), tag("h2", f"Pass the screen to {seat.name}"), reveal)
            )
        tools = [
            ("plus", "New game", "new", "Start or open another game", "n"),
            ("undo", "Undo", "undo", "Go back to your last move", "u"),
            ("download", "Download", "download", "The record, to open here again", None),
            ("page", "Export", "export", "One HTML file that steps through this game anywhere", None),
        ]
        self.tools.show(
            button([icon(picture), label], name, cls="bl-quiet", title=title, aria_keyshortcuts=key)
            for picture, label, name, title, key in tools[: 1 if sitting.locked else None]
        )
        self._announce()

    def _announce(self) -> None:
        """Tell a screen reader what has happened since the last refresh."""
        sitting, depth = self.sitting, self.sitting.cursor.depth
        if depth != self._told:
            first = self._told + 1 if 0 < depth - self._told < 20 else depth
            self._told = depth
            news = [
                sentence for node in sitting.line[first : depth + 1] for sentence in sitting.sentences(node)
            ]
        else:
            news = None
        if news is not None or not self.crier.html:
            self.crier.show(tag("p", " ".join(news or ()), role="status"))

    def do_tab(self, label: str) -> None:
        self.tab = label
        self.refresh()

    def do_hide_cards(self) -> None:
        self.sitting.hide_cards()

    def do_take_screen(self) -> None:
        self.sitting.take_screen()

    def do_new(self, sure: bool = False) -> None:
        if self.visit.sitting and self.sitting.parting and not sure:
            self.say(self.sitting.parting, offer=button("New game anyway", "new", True))
            return
        self.starting, self.timeline.playing = True, False
        self.refresh()

    def _agreed(self, action: str, sure: bool) -> bool:
        """Ask before spoiling a game that could be a personal best."""
        if self.sitting.at_stake and not sure and not self.sitting.locked:
            again = button(f"{action.title()} anyway", action, True)
            self.say("That makes this game practice, with no personal best.", offer=again)
            return False
        return True

    def do_undo(self, sure: bool = False) -> None:
        if self._agreed("undo", sure):
            self.sitting.undo()

    def do_download(self, sure: bool = False) -> None:
        if self._agreed("download", sure):
            self._hand_over("a download", "json", lambda game: record.dumps(game).encode())

    def do_export(self, sure: bool = False) -> None:
        from nbapp.widgets.export import export_page

        if self._agreed("export", sure):
            self._hand_over("an export", "html", export_page)

    def _hand_over(self, what: str, suffix: str, write: Callable[[Game], bytes]) -> None:
        self.sitting.mark_practice(f"{what} before its end")
        self.tools.download(f"{self.file_name}.{suffix}", write(self.sitting.game))
        self.refresh()

    @property
    def file_name(self) -> str:
        """A whole class shares one long deal number, so a pupil's nickname tells their files apart."""
        game, first = self.sitting.game, self.sitting.game.seats[0]
        who = "" if first.bot or first.name.lower() == first.colour else first.name[:30]
        return re.sub(r"\W+", "-", f"{game.name} {game.material.name} {who} {str(game.seed)[:10]}".lower())
