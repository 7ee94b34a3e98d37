"""One game on one screen: where the cursor is, whose cards show, and who may move."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from nbapp.bots import registry
from nbapp.english import listing
from nbapp.errors import IllegalMove, InputError
from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.games.protocol import Move, State
from nbapp.session.observable import Signal

Viewer = int | str
"""Whose cards to see: a seat, `own` (the person at the screen), `all` or `none`."""

REPAINT_EVERY = 1.0
CHALLENGE = "a class challenge"
"""The reason for practice that marks a pupil's copy of a closed challenge."""


class GameSession:
    def __init__(
        self, game: Game, practice: Iterable[str] = (), save: Callable[[GameSession], None] | None = None
    ) -> None:
        self.game = game
        self.practice = list(practice)
        """Why this game does not count for a personal best."""
        self.locked = ""
        """When set, the sentence that refuses an undo, a hint, a download or a look at hidden cards."""
        self.parting = ""
        """When set, the warning to give before leaving for another game."""
        self.verdict = ""
        """What the finished game meant for the personal best."""
        self.changed = Signal()
        self.viewer: Viewer = "own"
        self.cursor = game.history.head
        self.line = self.cursor.tip().line()
        self._save = save
        self._holder: int | None = None
        self._undone_to: Node | None = None
        self.lingering = False
        """Whether the person who just drew a hidden card is still looking at it, before passing the screen."""
        self.thinking = False
        """Whether bots are playing at this moment."""

    @property
    def state(self) -> State:
        """At the cursor, hidden cards and all. Show `view` instead."""
        return self.game.history.state_at(self.cursor)

    @property
    def to_move(self) -> int | None:
        steps = self.state.steps
        return steps[-1].seat if steps else None

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.game.seats]

    @property
    def people(self) -> list[int]:
        return [i for i, seat in enumerate(self.game.seats) if seat.bot is None]

    @property
    def you(self) -> int | None:
        """The seat that the page calls "you"."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def why_practice(self) -> str:
        if CHALLENGE in self.practice:
            return "Your teacher has your challenge score. Nothing that you try on this copy changes it."
        return f"Practice, because of {listing(self.practice)}: it does not count."

    @property
    def live(self) -> bool:
        """Whether the cursor is at the end of its line."""
        return self.cursor is self.line[-1]

    @property
    def ended(self) -> bool:
        """Whether this line has been played to the end, wherever the cursor is."""
        return not self.game.history.state_at(self.line[-1]).steps

    @property
    def sees_all(self) -> bool:
        return self.viewer == "all" or (self.viewer == "own" and (self.ended or not self.people))

    @property
    def seat_shown(self) -> int | None:
        """The seat whose hand is on show."""
        if isinstance(self.viewer, int):
            return self.viewer
        people = self.people
        if self.viewer == "own" and len(people) == 1:
            return people[0]
        if self.sees_all:
            return self.to_move if self.to_move is not None else (people or [0])[0]
        passing = self.waiting_for is not None and not self.lingering
        return None if self.viewer == "none" or passing else self._holder

    @property
    def waiting_for(self) -> int | None:
        """The person who must take the screen before any hand is shown."""
        if self.viewer != "own" or len(self.people) < 2 or self.ended:
            return None
        seat = self.game.history.state_at(self._front).steps[-1].seat
        return seat if seat != self._holder and seat in self.people else None

    @property
    def _front(self) -> Node:
        """Where play goes on: the end of the line, or where an undo went back to."""
        back = self._undone_to
        return back if back and self.cursor.depth <= back.depth else self.line[-1]

    @property
    def at_stake(self) -> bool:
        """Whether this game could still become a personal best."""
        return self.game.players == len(self.people) == 1 and not (self.practice or self.ended)

    @property
    def view(self) -> Any:
        return self.game.view_at(self.cursor, self.seat_shown)

    def sentences(self, node: Node) -> list[str]:
        """What happened at a move, as far as the viewer may know."""
        events = node.events
        if not self.sees_all:
            viewer = self.seat_shown
            events = [self.state.seen(event, viewer) for event in events]
        return list(filter(None, (self.game.variant.describe(event, self.names) for event in events)))

    @property
    def can_act(self) -> bool:
        return self.why_not_act() is None

    def why_not_act(self) -> str | None:
        """Why no move at all can be made from the screen as it is."""
        seat = self.to_move
        if seat is None:
            return "The game is over. Step back to try another line, or start a new game."
        if self.thinking:
            return f"{self.names[seat]} is thinking."
        if self.locked and not self.live:
            return self.locked
        if self.waiting_for is not None:
            return f"Pass the screen to {self.names[self.waiting_for]} first."
        if seat != self.seat_shown:
            return f"It is {self.names[seat]}'s move here, and their cards are not on show."
        return None

    def why_not(self, move: Move) -> str | None:
        return self.why_not_act() or self.state.why_not(move)

    def moves(self) -> list[Move]:
        return self.state.moves() if self.can_act else []

    def payments(self, move: Move) -> list[Move]:
        """The ways to pay for a move, cheapest first. If there are none, it raises the reason."""
        found = self.state.payments(move) if self.can_act else []
        if not found:
            raise IllegalMove(self.why_not(move))
        return found

    def play(self, move: Move) -> None:
        """Make a person's move at the cursor, and let the bots answer. From an earlier move, this branches."""
        if reason := self.why_not(move):
            raise IllegalMove(reason)
        history, seat, seats = self.game.history, self.to_move, self.game.seats
        assert seat is not None
        if self.cursor.children and all(child.move != move for child in self.cursor.children):
            self._note("an undo")
        if seats[seat].bot:
            seats[seat] = replace(seats[seat], bot=None)
        self._holder = seat
        if len(self.people) > 1:
            self.viewer = "own"  # or the next person would be handed this one's cards
        if history.head is not self.cursor:
            history.go_to(self.cursor)
        events, seen = self.game.play(move), history.state.seen
        self.lingering = bool(history.head.chance) and any(seen(e, seat) != seen(e, None) for e in events)
        self.run_bots()

    def run_bots(self) -> None:
        """Play until a person must decide. Slow bots show and save each move as they go."""
        game, shown = self.game, time.monotonic()
        self.thinking = True
        try:
            while name := self._next_bot():
                # A record's bot names are only labels: a file that one names is never run.
                name = name if name in registry.levels(game.variant.engine).values() else "planner"
                if time.monotonic() - shown > REPAINT_EVERY or name.startswith("expert"):
                    self._follow(game.history.head)
                    shown = time.monotonic()
                registry.play_move(game, registry.find_bot(name, game.variant.engine))
        finally:
            self.thinking = False
            self._follow(game.history.head)

    def _next_bot(self) -> str | None:
        """Make any forced moves for people, and name the bot that is then to move."""
        game = self.game
        while game.seat is not None and not game.seats[game.seat].bot:
            if (move := self._forced_move(game.history.head)) is None:
                break
            game.play(move)
        return None if game.seat is None else game.seats[game.seat].bot

    def _forced_move(self, node: Node) -> Move | None:
        return self.game.variant.forced_move(self.game.history.state_at(node), len(self.people))

    def _follow(self, node: Node) -> None:
        self.cursor, self.line, self._undone_to = node, node.tip().line(), None
        try:
            self.save()
        finally:
            self.changed.send()

    def save(self) -> None:
        if self._save:
            self._save(self)

    def go(self, depth: int) -> None:
        """Move the cursor along the line."""
        node = self.line[max(0, min(depth, len(self.line) - 1))]
        if node is not self.cursor:
            self.cursor = node
            self.changed.send()

    def undo(self) -> None:
        """Go back to the last decision that a person made, ready to play something else."""
        if self.locked:
            raise InputError(self.locked)
        own = (
            node
            for node in self.line[self.cursor.depth : 0 : -1]
            if not self.people
            or (node.seat in self.people and not self._forced_move(self.line[node.depth - 1]))
        )
        if (last := next(own, None)) is None:
            raise InputError("There is no move to take back.")
        self.mark_practice("an undo")
        self._undone_to, self.lingering = last.parent, False
        self.go(last.depth - 1)

    def switch_to(self, id: int) -> None:
        """Follow the line through another move."""
        node = self.game.history.nodes[id]
        self.game.history.go_to(node.tip())
        self._follow(node)

    def hide_cards(self) -> None:
        self.lingering = False
        self.changed.send()

    def take_screen(self) -> None:
        self.lingering = False
        self._holder = self.waiting_for if self.waiting_for is not None else self._holder
        self.cursor = self._front
        self.changed.send()

    def look(self, viewer: Viewer) -> None:
        if viewer not in ("own", "all", "none", *range(self.game.players)):
            raise InputError(f"There is no seat {viewer!r}.")
        if viewer not in ("own", "none") and [viewer] != self.people:
            self.mark_practice("a look at hidden cards")
        self.viewer = viewer
        self.changed.send()

    def mark_practice(self, reason: str) -> None:
        """Call this before giving any help. It raises if the game is locked; after the end, help is free."""
        if self.locked:
            raise InputError(self.locked)
        if not self.ended and self._note(reason):
            self.save()

    def _note(self, reason: str) -> bool:
        fresh = reason not in self.practice
        self.practice += [reason] * fresh
        return fresh
