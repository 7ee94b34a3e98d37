"""What every game offers. History, saving, the timeline, bots and experiments need nothing else."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from nbapp.games.chance import Chance

Event = dict[str, Any]
"""Plain JSON data with a `type`. It carries facts; the wording is `Variant.describe`'s.

Each engine's `events` module has a TypedDict for every type.
"""


class Step(NamedTuple):
    """A decision that a seat still owes."""

    kind: str
    seat: int
    data: Any = None


@dataclass(frozen=True, slots=True)
class Move:
    """One decision: an immutable value with a `kind`, and that kind's fields.

    Get one from `Game.legal_moves`, or build one with `Game.move`.

    Examples
    --------
    >>> import nbapp
    >>> move = nbapp.new_game("solo").move("take", card="red", place=0)
    >>> move.kind, move.card
    ('take', 'red')
    """

    kind: ClassVar[str]


@dataclass(frozen=True, slots=True)
class Pass(Move):
    """Legal only when nothing else is."""

    kind = "pass"


class State(Protocol):
    """A game at one moment, hidden cards and all."""

    steps: list[Step]
    """Pending decisions, the next one last. Empty when the game is over."""
    finished: bool
    """Whether it ended by its rules, rather than at the turn limit."""
    turns: int
    """Turns completed, over all seats."""

    def start(self, chance: Chance) -> list[Event]:
        """Deal."""

    def moves(self) -> list[Move]:
        """The next step's legal moves, with one way to pay for each. Never empty before the end."""

    def payments(self, move: Move) -> list[Move]:
        """The legal moves that differ from this one only in how they are paid for."""

    def why_not(self, move: Move) -> str | None:
        """The sentence that refuses a move, or None when it is legal. Only asked before the end."""

    def apply(self, move: Move, chance: Chance) -> list[Event]:
        """Make a legal move, and run on to the next decision."""

    def view(self, seat: int | None, events: Sequence[Event]) -> Any:
        """A snapshot of what a seat may know; None is an onlooker. `events` are those it saw."""

    def seen(self, event: Event, seat: int | None) -> Event:
        """An event without the facts that are hidden from a seat."""

    def scores(self) -> list[dict[str, int]]:
        """For each seat, `total` and its parts, were the game to end now."""

    def tallies(self) -> list[dict[str, int]]:
        """For each seat, counts that describe its game but are not points."""

    def winners(self) -> list[int]:
        """The winning seats of a finished game. Nobody wins a game played alone."""

    def copy(self) -> Self: ...


class PositionFormat(NamedTuple):
    """How an engine reads and writes the keywords of `set_up`."""

    shape: type[Any]
    """A dataclass with a field for each keyword."""
    place: Callable[[Any, Mapping[str, Any], Chance], list[Event]]
    """Put an undealt state into the position that the keywords give, as JSON data."""
    whole: Callable[[Any], dict[str, Any]]
    """The keywords of a state."""
    seen: Callable[[Any, random.Random], dict[str, Any]]
    """The keywords of a view."""


@dataclass(frozen=True)
class Variant:
    """A game by name: an engine, and a preset of that engine's settings."""

    name: str
    title: str
    blurb: str
    engine: str
    """The family whose bots and table serve it: `rails` or `bucket`."""
    players: tuple[int, int]
    material: str
    """The word for what it is played with, in arguments and records: `map` or `deck`.

    Such a material has a `name`, a `digest` of all that affects play, `to_data()` and `to_record()`.
    """
    bundled: Callable[[], list[str]]
    """The names of the shipped materials. The page starts from the first."""
    default: str
    """The one for a program that names none."""
    load: Callable[[Any], Any]
    """A material from a name, a path or itself."""
    restore: Callable[[Any], Any]
    """A material from its `to_data`."""
    moves: tuple[type[Move], ...]
    offered: tuple[str, ...]
    """The settings that a user may choose."""
    resolve_rules: Callable[[Any, Mapping[str, Any]], Any]
    """The settings dataclass, from a material and checked choices. Its `house` is for the house rules."""
    state: Callable[[Any, int, Any], State]
    """An undealt state from material, players and settings. It refuses what cannot be played."""
    describe: Callable[[Event, Sequence[str]], str]
    """An event, whole or as a seat saw it, in a sentence; given the seats' names. May be empty."""
    settings: type[Any]
    """The settings dataclass."""
    positions: PositionFormat
    hooks: tuple[str, ...]
    """The hooks of a house rule that it calls."""
    forced_move: Callable[[Any, int], Move | None] = lambda _state, _people: None
    """Given a state and the number of people at the screen, a move that is not worth asking a person for."""
