"""A game as a widget: its table, timeline and side tabs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets
from traitlets import observe, validate

from nbapp.features.play.announcer import Announcer
from nbapp.features.play.handover import handover_screen
from nbapp.features.play.model import PlayModel, engine_part
from nbapp.features.play.side_tabs import SideTabs
from nbapp.features.play.table_view import TableView
from nbapp.features.play.timeline import Timeline
from nbapp.features.play.tools import GameTools
from nbapp.games.game import Game
from nbapp.games.protocol import Move
from nbapp.session.game_session import GameSession
from nbapp.session.notices import Notices
from nbapp.session.traits import AnyOf, Converted, alias, refusing, set_traits
from nbapp.session.visibility import Viewer
from nbapp.widgets import Html, Panel, box
from nbapp.widgets.assets import source
from nbapp.widgets.validators import as_flag, as_game, as_number


class GameView(Panel, ipywidgets.ValueWidget):
    """Step through any of the four games, or play on in it. Nothing is saved.

    Parameters
    ----------
    game : Game
        Moves made on the page are played in this very game; pass `game.copy()` to keep it as it is.
    notices, host_tools : optional
        For Branchline's own panels, which also give a GameSession in place of the game.
    **traits
        First values for any of the attributes.

    Attributes
    ----------
    game : Game
        After moves made in Python, call `refresh`.
    move_number : int
        The move on show, from 0 for the deal. `value` is the same, for `interact`.
    viewer : int or str
        Whose cards to see: a seat's, "all", "none", or "own" for the person at the screen.
    playing : bool
        Whether it is stepping through the moves by itself.

    Methods
    -------
    on_move(f), refresh()

    Examples
    --------
    >>> import nbapp
    >>> game = nbapp.play_out(nbapp.new_game("solo", seed=1), "planner")
    >>> stepper = nbapp.GameView(game, move_number=12)
    >>> stepper.move_number += 1
    >>> len(game.at(stepper.move_number).moves)
    13
    """

    css = source(__file__, "play.css", "small_screens.css")
    game = AnyOf[Game]()
    move_number = AnyOf[int](0)
    value = AnyOf[int](0)
    viewer = Converted[Viewer, Viewer | None]("own")
    playing = AnyOf[bool](False)

    def __init__(
        self,
        game: Game | GameSession,
        *,
        notices: Notices | None = None,
        host_tools: tuple[Html | None, Html | None] = (None, None),
        **traits: Any,
    ) -> None:
        # `host_tools` is a button for the row of tools, and one for the timeline.
        with refusing("game"):
            session = game if isinstance(game, GameSession) else GameSession(as_game(game))
        super().__init__("bl-play bl-game", notices)
        self.play = play = PlayModel(session)
        self.tables: dict[str, TableView] = {}
        self._listeners: list[Callable[[Move], object]] = []
        self.stage, self.table_side = box("bl-stage"), box("bl-table-side")
        self.handover = self.html_view("bl-handover-holder")
        # The side tabs watch first, so that the table is drawn once, with their marks.
        self.side_tabs = SideTabs(play, self.notices)
        self.timeline, self.announcer = (
            Timeline(play, self.notices, host_tools[1]),
            Announcer(play, self.notices),
        )
        self.tools = GameTools(play, self.notices, host_tools[0])
        self.tools.add_class("bl-tool-row")
        side = box("bl-side", self.table_side, self.side_tabs, self.tools)
        main = box("bl-main", self.handover, self.stage, self.timeline)
        self.hold([side, main, self.side_tabs.bar, self.announcer])
        self._told = session.played
        self._draw()
        self._follow()
        self.watch(play, self._draw, "moment", "pane")
        self.watch(play, self._follow, "moment")
        alias(self, "move_number", "value")
        set_traits(self, traits)

    def on_move(self, callback: Callable[[Move], object], remove: bool = False) -> None:
        """Call `callback(move)` for each move played on the page, and for each bot's answer to it."""
        if not callable(callback):
            raise TypeError(f"The callback must be a function, not {callback!r:.60}.")
        self._listeners = [other for other in self._listeners if other != callback] + [callback] * (
            not remove
        )

    def refresh(self) -> None:
        """Show the game as it now stands, after moves made in Python."""
        self.play.session.catch_up()

    @property
    def table(self) -> TableView:
        return self.tables[self.play.engine]

    def _draw(self) -> None:
        play = self.play
        if play.engine not in self.tables:
            self.tables[play.engine] = engine_part(play.engine, "table_view:create_table")(play, self.notices)
            self.table.draw()
        # The stylesheet goes by what the prompt holds, so another engine's may not stay on the page.
        self.stage.children, self.table_side.children = (self.table,), (self.table.side,)
        self.handover.show(handover_screen(play.session))
        self._lay_out()

    def _lay_out(self) -> None:
        """Tell the stylesheet what a small screen must make room for."""
        play, session = self.play, self.play.session
        panes = [play.pane.lower(), *["tab"] * (play.pane == play.tab)]
        stepping = session.ended or not (session.live and session.people)
        now = [play.engine, *self.table.situation(), *["stepping"] * stepping]
        now += ["handover"] * bool(self.handover.html)
        kept = (name for name in self._body._dom_classes if not name.startswith(("bl-pane-", "bl-now-")))
        self._body._dom_classes = (*kept, *(f"bl-pane-{p}" for p in panes), *(f"bl-now-{n}" for n in now))

    def _follow(self) -> None:
        """Bring the traits up to date with the session."""
        session = self.play.session
        with self.hold_trait_notifications():
            self.game, self.move_number = session.game, session.move_number
            self.viewer, self.playing = session.viewer, session.playing
        if session.played is not self._told:
            self._told = session.played
            for node in session.played:
                for callback in self._listeners:
                    callback(node.move)

    @validate("game")
    def _valid_game(self, proposal: Any) -> Game:
        with refusing("game"):
            return as_game(proposal.value)

    @validate("move_number", "value")
    def _valid_move_number(self, proposal: Any) -> int:
        with refusing(proposal.trait.name):
            return as_number(proposal.value, 0, self._wanted_session().last_move_number)

    @validate("viewer")
    def _valid_viewer(self, proposal: Any) -> Viewer:
        with refusing("viewer"):
            return self._wanted_session().checked_viewer("none" if proposal.value is None else proposal.value)

    @validate("playing")
    def _valid_playing(self, proposal: Any) -> bool:
        with refusing("playing"):
            return as_flag(proposal.value)

    def _wanted_session(self) -> GameSession:
        """Traits that are set together with `game` are checked against the new game."""
        return self.play.session if self.game is self.play.session.game else GameSession(as_game(self.game))

    @observe("game", "move_number", "viewer", "playing")
    def _lead(self, change: Any) -> None:
        """Bring the session up to date with a trait that was set."""
        session = self.play.session
        if change.name == "game":
            if change.new is not session.game:
                self.play.open(GameSession(change.new))
        elif change.new != getattr(session, change.name):
            setters: dict[str, Callable[[Any], None]] = {
                "move_number": session.go,
                "viewer": session.look,
                "playing": session.autoplay,
            }
            setters[change.name](change.new)
        if change.name == "playing":
            self.playing = session.playing  # a game of no moves cannot play

    def close(self) -> None:
        if play := self.__dict__.get("play"):
            play.close()
        super().close()
