"""A shared game on one device: one seat's view, or an onlooker's."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from traitlets import Bool, Instance, Int

from nbapp.english import listing
from nbapp.errors import refuse
from nbapp.games.history import Node
from nbapp.games.protocol import Move, State
from nbapp.session.game_session import GameSession
from nbapp.session.shared.games import SharedGames
from nbapp.session.shared.replica import Replica
from nbapp.session.shared.summary import SharedGame, first_choosers
from nbapp.session.traits import AnyOf

LOCKED = "Others are playing this game: hints, undo, downloads and hidden cards wait until its end."
TAKE_OVER_SECONDS = 2.0
"""Bots are left to the kernel that moved last. After this long with no news, any kernel plays them."""


class SharedGameSession(GameSession):
    """Nothing is shown until it is saved. Once the game is over, this is an ordinary session on a private copy."""

    shared = Instance(SharedGame)
    seat = Int(None, allow_none=True)
    """None for an onlooker."""
    away = AnyOf[frozenset[int]](frozenset())
    may_hand_over = Bool()
    """Whether this visitor may now give absent seats to bots and to other devices."""
    deleted = Bool()

    def __init__(self, games: SharedGames, id: str, visitor: str) -> None:
        self.games, self.visitor, self.replica = games, visitor, Replica(games, id)
        self._bots_due = 0.0
        self._latest: tuple[object, State] | None = None
        super().__init__(self.replica.game)
        self.locked = LOCKED
        self._show()

    @property
    def parting(self) -> str:  # type: ignore[override]
        playing = self.locked and self.seat is not None
        return "The others will wait for you. This game stays in Saved games." if playing else ""

    @property
    def is_host(self) -> bool:
        return self.shared.host == self.visitor

    @property
    def host_seat(self) -> int | None:
        return self.shared.seat_of(self.shared.host)

    @property
    def my_turn(self) -> bool:
        return self.seat in self.shared.awaited

    # What the screen may show

    @property
    def you(self) -> int | None:
        return self.seat

    @property
    def sees_all(self) -> bool:
        return not self.locked and super().sees_all

    @property
    def seat_shown(self) -> int | None:
        own = self.viewer == "own" and self.seat is not None and self.to_move is None
        return self.seat if self.locked or own else super().seat_shown

    @property
    def waiting_for(self) -> int | None:
        return None if self.locked else super().waiting_for

    def _state(self, node: Node | None = None) -> State:
        node = node or self.cursor
        if not self.locked or self.seat is None or node is not self.line[-1]:
            return super()._state(node)
        if self._latest is None or self._latest[0] is not self.replica.shared:
            self._latest = self.replica.shared, self.replica.state_for(self.seat)
        return self._latest[1]

    @property
    def view(self) -> Any:
        state = self._state()
        if self.locked and state is not super()._state():
            return state.view(self.seat, super().view.events)
        return super().view

    # Moves

    @property
    def waiting_line(self) -> str:
        """Whom the game waits for. It depends on nothing that is hidden."""
        shared = self.shared
        if not shared.awaited:
            return f"{self.names[shared.owing[0]]} is thinking…"
        if not (named := [self.names[seat] for seat in shared.awaited if not shared.seats[seat].open]):
            return f"Waiting for {'a guest' if len(shared.open_seats) == 1 else 'guests'} to join."
        choosing = first_choosers(self.game.history.state)
        return f"Waiting for {listing(named)}{' to choose tickets' * bool(choosing)}."

    def why_not_act(self) -> str | None:
        if not self.locked:
            return super().why_not_act()
        if not self.live:
            return "This is an earlier move. Go to the latest one to play."
        return None if self.my_turn else self.waiting_line

    def play(self, move: Move) -> None:
        if not self.locked:
            super().play(move)
            return
        refuse(self.why_not(move))
        replica = self.replica
        try:
            replica.play(self.visitor, move, self.move_number)
            if replica.bots_to_move and not replica.slow_bot_to_move:
                replica.play_bots()
        finally:
            self._bots_due = 0.0
            self._show()

    def run_bots(self, before_showing: Callable[[], None] = lambda: None, since: int | None = None) -> None:
        if self.locked:
            self._bots_due = 0.0
            self.refresh()
        else:
            super().run_bots(before_showing, since)

    # Following the store

    def refresh(self) -> None:
        """Show what other devices have done, and let the bots move. With no news, this reads one row."""
        replica = self.replica
        if not self.locked:
            shared = self.games.get(self.shared.id)
            with self.hold_trait_notifications():
                self.shared, self.deleted = shared or self.shared, shared is None
                if self.names != (names := [seat.name for seat in self.shared.seats]):  # a teacher's renaming
                    named = zip(self.game.seats, names, strict=True)
                    self.game.seats = [replace(seat, name=name) for seat, name in named]
                    self.seats = tuple(self.game.seats)
        elif not replica.catch_up():
            self.deleted = True
        elif replica.shared is not self.shared:
            if replica.shared.revision != self.shared.revision:
                self._bots_due = time.monotonic() + TAKE_OVER_SECONDS
            self._show()
        elif replica.bots_to_move and time.monotonic() >= self._bots_due:
            self._bots_due = time.monotonic() + TAKE_OVER_SECONDS  # in case of a fault
            try:
                replica.play_bots()
                self._bots_due = 0.0
            finally:
                self._show()

    def beat(self) -> None:
        """The page has been heard from."""
        if self.locked and self.visitor in self.shared.members:
            self.games.mark_present(self.shared.id, self.visitor)
        self.refresh()
        self._read_away()

    def _read_away(self) -> None:
        with self.hold_trait_notifications():
            self.away = frozenset(self.games.away(self.shared) - {self.seat} if self.locked else ())
            self.may_hand_over = self.games.may_hand_over(self.shared, self.visitor)

    def _show(self) -> None:
        shared, shown = self.replica.shared, self.last_move_number
        with self.hold_trait_notifications():
            self.shared, self.seat, self.seats = (
                shared,
                shared.seat_of(self.visitor),
                tuple(shared.game_seats),
            )
            if shared.moves != shown:
                self.follow_head()
                self.played = self.line[shown + 1 :]
            if shared.over:
                self.locked, self.viewer = "", "all" if shared.stopped else "own"
            self._read_away()
