"""Everything on the table in a rail game, hidden cards and all, and what a seat can see of it."""

from __future__ import annotations

from collections.abc import Sequence

from nbapp.board.map import Map, Ticket
from nbapp.english import listing
from nbapp.errors import InputError
from nbapp.games.protocol import Event, Step
from nbapp.games.rails import scoring
from nbapp.games.rails.cards import FULL_DECK, TrainCards, no_cards
from nbapp.games.rails.pairing import Pair
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.supply import Supply
from nbapp.games.rails.view import RailView


def check_playable(board: Map, players: int, rules: RailRules) -> None:
    low, high = board.players
    if not rules.blocker and not low <= players <= high:
        raise InputError(f"{board.name} is for {low} to {high} players, not {players}.")
    if rules.uses_random and len(board.cities) < 3 * players:
        raise InputError(
            f"Random tickets need 3 cities a player: {3 * players} in all, and {board.name} has {len(board.cities)}."
        )
    if unpriced := sorted({track.spaces for track in board.tracks} - board.points.keys()):
        lengths = listing(map(str, unpriced))
        raise InputError(
            f"{board.name} has routes of length {lengths}. To play it, give their points in map.toml."
        )


class RailComponents:
    def __init__(self, board: Map, players: int, rules: RailRules) -> None:
        check_playable(board, players, rules)
        self.rules, self.players = rules, players
        self.position = Position.empty(board, players, rules)
        self.cards = TrainCards(FULL_DECK.copy(), no_cards(), [])
        self.supply = Supply.full(board, rules)
        self.hands = [no_cards() for _ in range(players)]
        self.tickets: list[tuple[Ticket, ...]] = [()] * players
        self.formed: list[frozenset[Pair]] = [frozenset()] * players
        self.steps: list[Step] = []
        self.turns = self.passes = 0
        self.turns_left: int | None = None
        self.finished = False
        self._final: list[scoring.Result] | None = None

    def view(self, seat: int | None, events: Sequence[Event]) -> RailView:
        kind, to_move, data = self.steps[-1] if self.steps else (None, None, None)
        supply = self.supply
        return RailView(
            seat,
            to_move,
            kind,
            self.rules,
            self.position,
            no_cards() if seat is None else self.hands[seat].copy(),
            () if seat is None else self.tickets[seat],
            next((s.data for s in self.steps if s.kind == "keep" and s.seat == seat), None)
            if kind == "keep"
            else None,
            tuple(self.cards.row),
            sum(self.cards.deck.values()),
            self.cards.discards.copy(),
            tuple([sum(hand.values()) for hand in self.hands]),
            tuple(map(len, self.tickets)),
            {"printed": len(supply.printed), "random": len(supply.red)},
            data if kind == "tunnel" else None,
            data if kind == "block" else None,
            supply.copy() if seat == 0 and self.players == 1 else None,
            self.turns,
            self.turns_left,
            events,
            self.passes,
            tuple([step.seat for step in self.steps]) if kind == "keep" and len(self.steps) > 1 else (),
            self.cards.shuffled,
        )
