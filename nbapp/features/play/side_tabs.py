"""The tabs beside a game: the log, the coach, the score, and those that its engine adds."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple

from traitlets import Bool, HasTraits

from nbapp.features.play.model import HAND, Annotation, PlayModel, engine_part
from nbapp.session.game_session import GameSession
from nbapp.session.notices import Notices
from nbapp.widgets import Panel, action, box, set_hidden, tabs, tag


class SideTab(Panel):
    """It is built when first opened, and redrawn only while it is on show."""

    on_show = Bool()

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__("bl-stack bl-scroll bl-side-tab", notices)
        self.play = play

    @property
    def session(self) -> GameSession:
        return self.play.session

    def redraw_on(self, model: HasTraits, *names: str) -> None:
        """Besides the session's changes, and the draft's."""
        self.watch(model, self.redraw, *names)

    def redraw(self) -> None:
        if self.on_show:
            self.draw()
            self.play.annotation = self.annotation()

    def draw(self) -> None:
        raise NotImplementedError

    def annotation(self) -> Annotation:
        return Annotation()


class TabEntry(NamedTuple):
    label: str
    home: str
    """The SideTab's `module:Class`, within this package."""
    applies: Callable[[GameSession], bool] = lambda session: True


LOG, SCORE = TabEntry("Log", "log:LogTab"), TabEntry("Score", "score:ScoreTab")
COACH = TabEntry("Coach", "coach.tab:CoachTab", lambda session: not session.locked)


class SideTabs(Panel):
    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__("bl-sheet bl-tabbed", notices)
        self.play = play
        self.built: dict[str, SideTab] = {}
        self.row, self.body = self.html_view("bl-tab-row"), box("bl-side-tabs")
        self.bar = self.html_view("bl-pane-bar")
        """For a phone, in place of the row: the tabs, and the other things that take turns in their pane."""
        self.hold([self.row, self.body])
        self.watch(play, self._draw, "moment", "picks", "tab", "pane")
        self._draw()

    @property
    def current(self) -> SideTab:
        return next(tab for tab in self.built.values() if tab.on_show)

    def _draw(self) -> None:
        play = self.play
        entries = (LOG, *engine_part(play.engine, "tabs:TABS"), COACH, SCORE)
        offered = {entry.label: entry.home for entry in entries if entry.applies(play.session)}
        if play.tab not in offered:
            with play.hold_trait_notifications():
                play.tab, play.pane = LOG.label, HAND if play.pane == play.tab else play.pane
            return
        home = offered[play.tab]
        if home not in self.built:
            self.built[home] = resolve_name(f"nbapp.features.play.{home}")(play, self.notices)
            self.body.children = tuple(self.built.values())
        for name, tab in self.built.items():
            tab.on_show = name == home
            set_hidden(tab, name != home)
        comment = play.tab != LOG.label and play.session.cursor.comment
        self.row.show(
            tabs(offered, play.tab, play.open_tab, "About this game"),
            comment and tag("p.bl-comment", comment),
        )
        panes = [HAND, *["Tickets"] * (play.engine == "rails"), *offered, "More"]
        self.bar.show(tabs(panes, play.pane, self.open_pane, "What to show under the prompt"))
        self._offered = offered
        self.built[home].redraw()

    @action
    def open_pane(self, label: str) -> None:
        (self.play.open_tab if label in self._offered else self.play.open_pane)(label)
