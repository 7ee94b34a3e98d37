"""What the parts of a game's view share: the session, the half-made move and the open side tab."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple

from traitlets import HasTraits, Instance, Tuple, Unicode

from nbapp.figures.style import Trace
from nbapp.session.actions import action
from nbapp.session.game_session import GameSession
from nbapp.session.traits import AnyOf, on_change

HAND = "Hand"


def engine_part(engine: str, name: str) -> Any:
    """`module:Name` in an engine's folder. It is imported only when that engine is played."""
    return resolve_name(f"nbapp.features.play.{engine}.{name}")


class Annotation(NamedTuple):
    """What a side tab draws on a rail board."""

    marks: Sequence[Trace] = ()
    position: Any = None
    """To show in place of the cursor's."""


class PlayModel(HasTraits):
    """It outlives its sessions, so a view watches this and need not notice when the game is replaced."""

    session = Instance(GameSession)
    moment = Tuple()
    """Changes whenever the session does."""
    draft = AnyOf[Any]()
    """The engine's half-made move. It starts afresh when the cursor or the viewer changes."""
    picks = Tuple()
    """Changes whenever the draft does."""
    tab = Unicode("Log")
    pane = Unicode(HAND)
    """What a phone shows under the prompt: the hand, the tickets, the tools, or the side tab of this name."""
    annotation = Instance(Annotation, ())
    after_game = AnyOf[Any]()
    """Markup that the host adds to a finished game's result."""

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self._drafted: object = None
        self._stop: Callable[[], None] = lambda: None
        self.open(session)

    @property
    def engine(self) -> str:
        return self.session.game.variant.engine

    def open(self, session: GameSession) -> None:
        self._stop()
        self._stop = on_change(session, self._follow_session)
        with self.hold_trait_notifications():
            self.session, self.tab, self.annotation = session, "Log", Annotation()
            self.pane = HAND
            self._follow_session()

    def close(self) -> None:
        self._stop()
        self._stop = lambda: None

    def _follow_session(self) -> None:
        session = self.session
        with self.hold_trait_notifications():
            self.moment = (session, *session.trait_values().values())
            if (
                drafted := (session, session.cursor, session.seat_shown, session.can_act, session.live)
            ) != self._drafted:
                self._drafted = drafted
                self.draft = engine_part(self.engine, "draft:start_draft")(session, self.draft)
                on_change(self.draft, self._follow_draft)
                self._follow_draft()

    def _follow_draft(self) -> None:
        self.picks = (self.draft, *self.draft.trait_values().values())

    @action
    def open_tab(self, label: str) -> None:
        with self.hold_trait_notifications():
            self.tab = self.pane = label

    def open_pane(self, label: str) -> None:
        """One that is no side tab. The open tab's marks leave the board with it, unless they are the coach's."""
        with self.hold_trait_notifications():
            self.tab, self.pane = self.tab if self.tab == "Coach" else "Log", label
