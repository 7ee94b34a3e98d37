"""One kernel's copy of a shared game. It never holds a move that the store does not."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from nbapp.bots import registry
from nbapp.errors import IllegalMove, InputError, refuse
from nbapp.formats.serialize import encode
from nbapp.games import record
from nbapp.games.chance import Chance
from nbapp.games.game import Game
from nbapp.games.house_rules import HouseRuleError
from nbapp.games.protocol import Move, State
from nbapp.session.game_session import seat_bot
from nbapp.session.shared.games import SharedGames
from nbapp.session.shared.summary import SharedGame, first_choosers
from nbapp.session.store import SaveRef

BATCH_SECONDS = 0.1
"""Bots play on for this long before their moves are saved and shown."""
SEVERAL_PEOPLE = 2
"""Onlookers may be watching, so even a lone person is asked whatever others would be."""


@contextmanager
def _keeping_the_seed() -> Iterator[None]:
    """These errors name the seed, so that a fault can be repeated. Here it would give every hand away."""
    try:
        yield
    except HouseRuleError as error:
        raise InputError(error.cause or str(error)) from None
    except registry.BotError:
        raise InputError("A bot could not make its move.") from None


class Replica:
    def __init__(self, games: SharedGames, id: str) -> None:
        self.games, self.store, self.owner = games, games.store, games.owner(id)
        with self.store.transaction(write=False), _keeping_the_seed():
            self.shared: SharedGame = games.require(id)
            self.game: Game = games.load(id)
            self._saved_as = self.store.games(self.owner, 1)[0].id

    @property
    def _ref(self) -> SaveRef:
        return SaveRef(self._saved_as, self.shared.revision, self.shared.moves)

    def catch_up(self) -> bool:
        """Play only the moves that are new. False means that the game has been deleted."""
        with self.store.transaction(write=False):
            if (shared := self.games.get(self.shared.id)) is None:
                return False
            if shared.revision != self.shared.revision:
                found = self.store.moves_after(self.owner, self._ref)
                assert found
                with self._all_or_nothing():
                    record.extend(self.game, found[1])
        if shared != self.shared:
            self.shared, self.game.seats = shared, shared.game_seats
        return True

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        shared = self.shared
        try:
            with _keeping_the_seed():
                yield
        except BaseException:
            self.shared = shared
            self.game.history.drop_after(shared.moves)
            raise

    def state_for(self, seat: int) -> State:
        """The latest state. At the first tickets, it is as if this seat were the first to choose."""
        history = self.game.history
        state = history.state_at(history.nodes[self.shared.moves])
        if seat not in first_choosers(state):
            return state
        state = state.copy()
        state.steps.sort(key=lambda step: step.kind == "keep" and step.seat == seat)
        if early := self._early_move(seat):
            state.apply(early, Chance())
            waited_for = [other for other in self.shared.awaited if other != seat]
            state.steps.sort(key=lambda step: step.kind == "keep" and step.seat in waited_for)
        return state

    def _early_move(self, seat: int) -> Move | None:
        fields = dict(self.shared.seats[seat].early or {})
        return self.game.move(fields.pop("kind"), **fields) if fields else None

    def play(self, visitor: str, move: Move, after: int) -> None:
        """Save a person's move, which they chose when the game had `after` moves. Or refuse it."""
        self.catch_up()
        with self._all_or_nothing(), self.store.transaction():
            self.games.require(self.shared.id)
            self.catch_up()
            seat = self.shared.seat_of(visitor)
            if seat is None or seat not in self.shared.awaited or self.shared.moves != after:
                raise IllegalMove("The game had moved on. Here it is as it stands.")
            refuse(self.state_for(seat).why_not(move))
            if seat in first_choosers(self.game.history.state):
                self.shared = self.shared.with_seat(seat, early={"kind": move.kind, **encode(move)})
            else:
                self.game.play(move)
            self._play_decided()
            self._save()

    @property
    def bots_to_move(self) -> bool:
        """Whether the game can go on with no person's decision."""
        return not (self.shared.over or self.shared.awaited)

    @property
    def slow_bot_to_move(self) -> bool:
        return self.game.seat is not None and self.shared.seats[self.game.seat].bot == "expert"

    def play_bots(self) -> None:
        """Think with the store unlocked, then save the moves unless another kernel has changed the game."""
        before, deadline = self.shared, time.monotonic() + BATCH_SECONDS
        with self._all_or_nothing():
            self._play_decided()
            while (bot := seat_bot(self.game)) and not self.shared.after(self.game).awaited:
                registry.play_move(self.game, registry.find_bot(bot, self.game.variant.engine))
                self._play_decided()
                if self.slow_bot_to_move or time.monotonic() > deadline:
                    break
            with self.store.transaction():
                if self.games.get(before.id) == before:
                    self._save()
                    return
        self.shared = before
        self.game.history.drop_after(before.moves)
        self.catch_up()

    def _play_decided(self) -> None:
        """Make the moves that nobody need be asked for: first tickets once all are chosen, and forced ones."""
        game = self.game
        while (seat := game.seat) is not None:
            if early := self._early_move(seat):
                if self.shared.after(game).awaited not in ([], [seat]):
                    return
                self.shared = self.shared.with_seat(seat, early=None)
                if game.why_not(early) is None:  # a house rule may now ban it, and then they choose again
                    game.play(early)
            elif forced := game.variant.forced_move(game.history.state, SEVERAL_PEOPLE):
                game.play(forced)
            else:
                return

    def _save(self) -> None:
        ref = self.store.save_game(self.owner, self._ref, self.game, "", [])
        assert ref
        shared = replace(self.shared.after(self.game), revision=ref.revision, updated=time.time())
        self.shared = self.games.put(shared)
