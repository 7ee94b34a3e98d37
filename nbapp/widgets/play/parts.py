"""What an engine's table and a side tab must offer the Play panel."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import ipywidgets
from markupsafe import Markup

from nbapp.app.sitting import Sitting
from nbapp.figures.style import SEAT_LETTERS, Trace
from nbapp.games.game import Seat
from nbapp.widgets.kit import Panel, tag

if TYPE_CHECKING:
    from nbapp.widgets.play.panel import PlayPanel


class Aide(Panel):
    """A side tab. It is built when first opened, and refreshed only while it is showing."""

    def __init__(self, play: PlayPanel) -> None:
        super().__init__("bl-stack bl-scroll bl-aide", play)
        self.play = play

    @property
    def sitting(self) -> Sitting:
        return self.play.sitting

    def refresh(self) -> None:
        """Show the sitting as it now is."""
        raise NotImplementedError

    def marks(self) -> list[Trace]:
        """What to draw on a rail board while this tab shows. After changing it, call `play.refresh()`."""
        return []

    def position(self) -> Any:
        """A rail position to show in place of the cursor's, if any."""
        return None


class Tab(NamedTuple):
    label: str
    home: str
    """The Aide's `module:Class`."""
    applies: Callable[[Sitting], bool] = lambda sitting: True


class Table(Panel):
    """One engine's playing surface. The panel itself is the stage; `side` goes at the top of the side column."""

    tabs: ClassVar[tuple[Tab, ...]] = ()
    """Its side tabs, besides the log and the score chart."""
    side: ipywidgets.Widget

    def __init__(self, play: PlayPanel) -> None:
        super().__init__("bl-table-top", play)
        self.play = play

    def preview(self, material: Any) -> None:
        """Show a map or deck behind the start screen."""
        raise NotImplementedError

    def refresh(self, aide: Aide | None) -> None:
        """Show `play.sitting`, drawing only on its `view` unless it `sees_all`."""
        raise NotImplementedError


def token(seat: Seat) -> Markup:
    """A player's colour, lettered as their trains are."""
    return tag("span.bl-token", SEAT_LETTERS[seat.colour], cls=f"bl-seat-{seat.colour}", aria_hidden=True)
