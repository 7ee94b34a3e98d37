"""What an engine's table and a side tab must offer the Play panel."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import ipywidgets

from nbapp.figures.style import Trace
from nbapp.session.game_session import GameSession
from nbapp.widgets import Panel

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel


class SideTab(Panel):
    """A side tab. It is built when first opened, and refreshed only while it is showing."""

    def __init__(self, play: PlayPanel) -> None:
        super().__init__("bl-stack bl-scroll bl-side-tab", play)
        self.play = play

    @property
    def session(self) -> GameSession:
        return self.play.session

    def refresh(self) -> None:
        """Show the session as it now is."""
        raise NotImplementedError

    def marks(self) -> list[Trace]:
        """What to draw on a rail board while this tab shows. After changing it, call `play.refresh()`."""
        return []

    def position(self) -> Any:
        """A rail position to show in place of the cursor's, if any."""
        return None


class TabEntry(NamedTuple):
    label: str
    home: str
    """The SideTab's `module:Class`."""
    applies: Callable[[GameSession], bool] = lambda session: True


class TableView(Panel):
    """One engine's playing surface. The panel itself is the stage; `side` goes at the top of the side column."""

    tabs: ClassVar[tuple[TabEntry, ...]] = ()
    """Its side tabs, besides the log and the score chart."""
    side: ipywidgets.Widget

    def __init__(self, play: PlayPanel) -> None:
        super().__init__("bl-table-top", play)
        self.play = play

    def preview(self, material: Any) -> None:
        """Show a map or deck behind the start screen."""
        raise NotImplementedError

    def refresh(self, side_tab: SideTab | None) -> None:
        """Show `play.session`, drawing only on its `view` unless it `sees_all`."""
        raise NotImplementedError
