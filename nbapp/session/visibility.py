"""Whose cards a screen may show, and handing one screen from person to person."""

from typing import Any, Literal, cast

from traitlets import Any as AnyTrait
from traitlets import Bool, Instance, Int, Tuple

from nbapp.errors import InputError
from nbapp.games.game import Game, set_up_arguments
from nbapp.games.history import Node
from nbapp.session.actions import action
from nbapp.session.cursor import GameCursor

Viewer = int | Literal["own", "all", "none"]
"""Whose cards to see: a seat's, those of the person at the screen, everyone's or nobody's."""


class GameScreen(GameCursor):
    """A game as one screen may see it. The page draws from `view`, `view_of` and `sentences` alone."""

    seats = Tuple()
    viewer = AnyTrait("own")
    holder = Int(None, allow_none=True)
    """The seat of the person who has the screen. Nobody has it during a handover."""
    lingering = Bool()
    """Whether the person who just drew a hidden card is still looking at it, before the handover."""
    undone_to: Instance[Node | None] = Instance(Node, allow_none=True)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.seats = tuple(game.seats)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def people(self) -> list[int]:
        return [i for i, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def you(self) -> int | None:
        """The seat that the page calls "you"."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def sees_all(self) -> bool:
        return self.viewer == "all" or (self.viewer == "own" and (self.ended or not self.people))

    @property
    def seat_shown(self) -> int | None:
        """The seat whose hand is on show."""
        people = self.people
        if isinstance(self.viewer, int):
            return self.viewer
        if self.viewer == "own" and len(people) == 1:
            return people[0]
        if self.sees_all:
            return self.to_move if self.to_move is not None else (people or [0])[0]
        return None if self.viewer == "none" or self.handing_over else self.holder

    @property
    def waiting_for(self) -> int | None:
        """The person who must take the screen before play goes on."""
        if self.viewer != "own" or len(self.people) < 2 or self.ended:
            return None
        seat = self.seat_to_move(self._front)
        return seat if seat != self.holder and seat in self.people else None

    @property
    def handing_over(self) -> bool:
        return self.waiting_for is not None and not self.lingering

    @property
    def _front(self) -> Node:
        """Where play goes on: the end of the line, or where an undo went back to."""
        back = self.undone_to
        return back if back and self.cursor.depth <= back.depth else self.line[-1]

    @property
    def view(self) -> Any:
        return self.game.view_at(self.cursor, self.seat_shown)

    def may_see(self, seat: int | None) -> bool:
        return self.sees_all or seat in (None, self.seat_shown)

    def view_of(self, seat: int | None, node: Node | None = None) -> Any:
        """Another seat's view, or one at another move, if the screen may see it. It has no events."""
        if not self.may_see(seat):
            raise InputError("Those cards are not on show.")
        return self._state(node).view(seat, ())

    def totals(self, node: Node) -> list[int]:
        """Each seat's score at a move, if `sees_totals`; otherwise the points that everyone can count."""
        state = self._state(node)
        return (
            [score["total"] for score in state.scores()]
            if self.sees_totals
            else list(state.view(None, ()).scores)
        )

    @property
    def sees_totals(self) -> bool:
        return self.sees_all or (self.game.players == 1 and self.seat_shown == 0)

    def final_view(self, seat: int) -> Any:
        """A seat's view at the end of the line, where everyone's cards are turned over."""
        if not self.ended:
            raise InputError("The game is not over.")
        return self._state(self.line[-1]).view(seat, ())

    def set_up_arguments(self) -> dict[str, Any]:
        """For the position at the cursor, as far as the screen may know it."""
        game = self.game
        if not self.sees_all:
            arguments: dict[str, Any] = self.view.set_up_arguments()
            return arguments
        position = game.variant.positions.whole(self._state())
        return set_up_arguments(game.variant, game.material, game.players, game.rules, position)

    def sentences(self, node: Node) -> list[str]:
        """What happened at a move, as far as the screen may know."""
        events = node.events
        if not self.sees_all:
            seat, seen = self.seat_shown, self._state().seen
            events = [seen(event, seat) for event in events]
        return list(filter(None, (self.game.variant.describe(event, self.names) for event in events)))

    def checked_viewer(self, viewer: Any) -> Viewer:
        if isinstance(viewer, bool) or viewer not in ("own", "all", "none", *range(self.game.players)):
            seats = "seat 0" if self.game.players == 1 else f"a seat from 0 to {self.game.players - 1}"
            raise InputError(f"It must be 'own', 'all', 'none' or {seats}, not {viewer!r}.")
        return cast("Viewer", viewer if isinstance(viewer, str) else int(viewer))

    def catch_up(self) -> None:
        """Follow the game, which has been changed from outside."""
        with self.hold_trait_notifications():
            self.seats, self.undone_to = tuple(self.game.seats), None
            self.follow(self.game.history.head)
            self._read_comments()

    @action
    def hide_cards(self) -> None:
        with self.hold_trait_notifications():
            self.lingering, self.holder = False, None

    @action
    def take_screen(self) -> None:
        if self.handing_over:
            with self.hold_trait_notifications():
                self.holder, self.cursor = self.waiting_for, self._front

    def _leave_line(self) -> None:
        """Before an undo or a change of line. Once the screen is being passed, its last holder has no claim."""
        if self.waiting_for is not None:
            self.hide_cards()
