"""All that is stored of a shared game besides its moves. It is read without replaying them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from nbapp.english import count
from nbapp.games.game import Game, Seat
from nbapp.games.protocol import State


@dataclass(frozen=True)
class SharedSeat:
    """With both a visitor and a bot, the bot stands in for that person. With neither, the seat is open."""

    name: str
    colour: str
    visitor: str | None = None
    """It lets its holder play this seat, so it is never shown."""
    bot: str | None = None
    transfer: str | None = None
    """While the seat is on offer to another device, the random part of that offer's code."""
    transfer_by: str | None = None
    """Who made that offer. Anyone else's lapses if the seat's person comes back."""
    early: dict[str, Any] | None = None
    """First tickets that are chosen, and wait for the others' choices. It is as secret as a hand."""
    moved_from: str | None = None
    """The visitor who had it before it moved to another device. It is never shown."""

    @property
    def open(self) -> bool:
        return self.visitor is None and self.bot is None


@dataclass(frozen=True)
class SharedGame:
    """Its fields' names are stored."""

    id: str
    title: str
    host: str
    seats: tuple[SharedSeat, ...]
    started: float
    updated: float
    """When the last move was saved."""
    label: str = ""
    invites: bool = True
    """Whether it has links and a rematch. A teacher's table has neither."""
    revision: int = 1
    """Of the saved moves."""
    moves: int = 0
    turns: int = 0
    owing: tuple[int, ...] = ()
    """The seats that must decide now."""
    scores: tuple[int, ...] = ()
    """The points that everyone can count; at the end, the totals."""
    over: bool = False
    stopped: bool = False
    """Whether it is over because the host ended it."""
    winners: tuple[int, ...] = ()
    rematch: str | None = None
    onlookers: tuple[str, ...] = ()
    unlisted: tuple[str, ...] = ()
    """The visitors who have deleted it from their saved games."""

    def seat_of(self, visitor: str) -> int | None:
        return next((i for i, seat in enumerate(self.seats) if seat.visitor == visitor), None)

    @property
    def members(self) -> set[str]:
        return {self.host, *(seat.visitor for seat in self.seats if seat.visitor)}

    @property
    def open_seats(self) -> list[int]:
        return [i for i, seat in enumerate(self.seats) if seat.open]

    @property
    def game_seats(self) -> list[Seat]:
        return [Seat(seat.name, seat.colour, seat.bot) for seat in self.seats]

    @property
    def summary(self) -> str:
        """'Classic, USA: Ann 98, Red (planner) 114'."""
        who = [f"{seat.name} ({seat.bot})" if seat.bot else seat.name for seat in self.seats]
        if self.over and not self.stopped:
            who = [f"{name} {score}" for name, score in zip(who, self.scores, strict=True)]
            return f"{self.title}: {', '.join(who)}"
        return f"{self.title}: {', '.join(who)}; {'ended ' * self.stopped}{count(self.turns, 'turn')} in"

    def with_seat(self, place: int, **changes: Any) -> SharedGame:
        seats = tuple(replace(seat, **changes) if i == place else seat for i, seat in enumerate(self.seats))
        return replace(self, seats=seats)

    def after(self, game: Game) -> SharedGame:
        """With the progress of its game."""
        state = game.history.state
        choosing = [seat for seat in first_choosers(state) if not self.seats[seat].early]
        return replace(
            self,
            moves=game.history.head.id,
            turns=game.turns,
            owing=tuple(choosing or [step.seat for step in state.steps[-1:]]),
            scores=tuple(
                [one["total"] for one in game.scores()] if game.over else state.view(None, ()).scores
            ),
            over=game.over,
            winners=tuple(game.winners),
        )

    @property
    def awaited(self) -> list[int]:
        """The people whom the game waits for."""
        return [seat for seat in self.owing if not self.seats[seat].bot]


def first_choosers(state: State) -> list[int]:
    """The seats that have yet to keep their first tickets."""
    return [step.seat for step in reversed(state.steps[1:]) if step.kind == "keep"]
