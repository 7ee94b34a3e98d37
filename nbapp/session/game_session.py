"""One game on one screen: who may move, the bots' answers, undo, and what makes the game practice."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from traitlets import Bool, Tuple, Unicode

from nbapp.bots import registry
from nbapp.english import listing
from nbapp.errors import IllegalMove, InputError, NeedsConfirmation, refuse
from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.games.house_rules import NO_HOUSE_RULES
from nbapp.games.protocol import Move
from nbapp.session.actions import action
from nbapp.session.visibility import GameScreen, Viewer

REPAINT_SECONDS = 1.0
CHALLENGE = "a class challenge"
"""The reason for practice that marks a pupil's copy of a closed challenge."""
UNDO = "an undo"


def seat_bot(game: Game) -> str | None:
    """The bot that is to move. A record's bot names are only labels: a file that one names is never run."""
    if game.seat is None or (name := game.seats[game.seat].bot) is None:
        return None
    return name if name in registry.BOTS[game.variant.engine] else "planner"


class GameSession(GameScreen):
    practice = Tuple()
    """Why this game does not count for a personal best. These words are stored."""
    locked = Unicode()
    """When set, the sentence that refuses an undo, a hint, a download or a look at hidden cards."""
    verdict = Unicode()
    """What the line on show, if it is finished, means for the personal best."""
    thinking = Bool()
    """Whether bots are playing at this moment."""
    played = Tuple()
    """The nodes of the moves made here since the session last showed any, bots' answers included."""
    parting = ""
    """When set, the warning to give before leaving for another game."""

    def __init__(self, game: Game, practice: Iterable[str] = (), scored: bool = False) -> None:
        """Only a `scored` game can be a personal best."""
        super().__init__(game)
        self.practice, self.scored = tuple(practice), scored
        self.mid_decision: set[Node] = set()
        """The positions between moves that were confirmed together. Undo does not stop at them."""

    @property
    def practice_reasons(self) -> tuple[str, ...]:
        """Of the line on show: only the first line that was played can count."""
        branch = self.line[-1] is not self.line[0].tip() and UNDO not in self.practice
        return (*self.practice, *[UNDO] * branch)

    @property
    def why_practice(self) -> str:
        if CHALLENGE in self.practice:
            return "Your teacher has your challenge score. Nothing that you try on this copy changes it."
        return f"Practice, because of {listing(self.practice_reasons)}: it does not count."

    @property
    def at_stake(self) -> bool:
        """Whether this game could still become a personal best."""
        alone = self.game.players == len(self.people) == 1
        return self.scored and alone and not (self.practice or self._first_line_ended)

    @property
    def _first_line_ended(self) -> bool:
        return self.seat_to_move(self.line[0].tip()) is None

    def mark_practice(self, reason: str) -> None:
        """Call this before giving any help. It raises if the game is locked; after the end, help is free."""
        if self.locked:
            raise InputError(self.locked)
        if reason not in self.practice and not self._first_line_ended:
            self.practice = (*self.practice, reason)

    def as_practice(self, reason: str, label: str, deed: Callable[[], object]) -> None:
        """Do something that makes the game practice. If that gives up a personal best, ask first."""

        def proceed() -> None:
            self.mark_practice(reason)
            deed()

        if self.at_stake and not self.locked:
            raise NeedsConfirmation("That makes this game practice, with no personal best.", label, proceed)
        proceed()

    @action
    def look(self, viewer: Viewer) -> None:
        viewer = self.checked_viewer(viewer)
        with self.hold_trait_notifications():
            if self.locked or (viewer not in ("own", "none") and [viewer] != self.people):
                self.mark_practice("a look at hidden cards")
            self._leave_line()
            self.viewer = viewer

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
            name = self.names[self.waiting_for]
            return (
                f"Hide your cards before {name} takes the screen."
                if self.lingering
                else f"Pass the screen to {name}."
            )
        if seat != self.seat_shown:
            return f"It is {self.names[seat]}'s move here, and their cards are not on show."
        return None

    def why_not(self, move: Move) -> str | None:
        return self.why_not_act() or self._state().why_not(move)

    def moves(self) -> list[Move]:
        return self._state().moves() if self.can_act else []

    def payments(self, move: Move) -> list[Move]:
        """The ways to pay for a move, cheapest first. If there are none, it raises the reason."""
        found = self._state().payments(move) if self.can_act else []
        if not found:
            raise IllegalMove(self.why_not(self._paid_without_house_rules(move)))
        return found

    def _paid_without_house_rules(self, move: Move) -> Move:
        """So that a banned move is refused for the ban, and not for want of a payment."""
        if not (self.can_act and self.game.house_rules):
            return move
        plain: Any = self._state().copy()
        plain.rules = replace(plain.rules, house=NO_HOUSE_RULES)
        return next(iter(plain.payments(move)), move)

    def play(self, move: Move) -> None:
        """Make a person's move at the cursor, and let the bots answer. From an earlier move, this branches."""
        refuse(self.why_not(move))
        node = self.cursor
        if node.children and all(child.move != move for child in node.children):
            self.as_practice(UNDO, "Play it anyway", lambda: self._play(node, move))
        else:
            self._play(node, move)

    def _play(self, node: Node, move: Move) -> None:
        game, seat = self.game, self.seat_to_move(node)
        assert seat is not None
        if game.history.head is not node:
            game.history.go_to(node)
        events, seen = game.play(move), game.history.state.seen
        game.seats[seat] = replace(game.seats[seat], bot=None)
        drew = bool(game.history.head.chance) and any(seen(e, seat) != seen(e, None) for e in events)

        def hand_on() -> None:
            self.seats, self.holder, self.lingering = tuple(game.seats), seat, drew
            if len(self.people) > 1:
                self.viewer = "own"  # or the next person would be handed this one's cards

        self.run_bots(hand_on, node.depth)

    @action
    def play_on(self) -> None:
        """Let bots make the moves that they owe at the cursor."""
        self.game.history.go_to(self.cursor)
        self.run_bots()

    def run_bots(self, before_showing: Callable[[], None] = lambda: None, since: int | None = None) -> None:
        """Play until a person must decide. Slow bots show and save each move as they go.

        `since` is the number of the last move that has been shown, if the game is ahead of it.
        """
        game, shown = self.game, time.monotonic()
        told = game.history.head.depth if since is None else since

        def show(thinking: bool) -> None:
            nonlocal told
            with self.hold_trait_notifications():
                before_showing()
                self.thinking, self.undone_to = thinking, None
                self.follow(game.history.head)
                self.played, told = self.line[told + 1 : self.move_number + 1], self.move_number
                if self.handing_over:
                    self.holder = None
                self.lingering &= self.waiting_for is not None or thinking

        try:
            while name := self._next_bot():
                if time.monotonic() - shown > REPAINT_SECONDS or name.startswith("expert"):
                    show(thinking=True)
                    shown = time.monotonic()
                registry.play_move(game, registry.find_bot(name, game.variant.engine))
        finally:
            show(thinking=False)

    def _next_bot(self) -> str | None:
        """Make any forced moves for people, and name the bot that is then to move."""
        game = self.game
        while game.seat is not None and not game.seats[game.seat].bot:
            if (move := self._forced_move(game.history.head)) is None:
                return None
            game.play(move)
        return seat_bot(game)

    def _forced_move(self, node: Node) -> Move | None:
        people = sum(seat.bot is None for seat in self.game.seats)
        return self.game.variant.forced_move(self._state(node), people)

    @action
    def undo(self) -> None:
        """Go back to the last decision that a person made, ready to play something else."""
        if self.locked:
            raise InputError(self.locked)
        own = (
            node.parent
            for node in self.line[self.move_number : 0 : -1]
            if node.parent not in self.mid_decision
            and (not self.people or (node.seat in self.people and not self._forced_move(node.parent)))
        )
        if (before := next(own, None)) is None:
            raise InputError("There is no move to take back.")

        def go_back() -> None:
            with self.hold_trait_notifications():
                self._leave_line()
                self.undone_to = before
                self.go(before.depth)

        self.as_practice(UNDO, "Undo anyway", go_back)

    @action
    def switch_to(self, id: int) -> None:
        """Follow the line through another move."""
        if self.locked:
            raise InputError(self.locked)
        node = self.game.history.nodes[id]
        self.game.history.go_to(node.tip())
        with self.hold_trait_notifications():
            self._leave_line()
            self.undone_to = None
            self.follow(node)

    def annotate(self, id: int, text: str) -> None:
        """Comment on a move, given by its node's id."""
        if self.locked:
            raise InputError(self.locked)
        self.game.history.nodes[id].annotate(text)
        self._read_comments()
