"""The shared games in the store, and who sits where in them.

Each game belongs to a visitor of its own, so nothing that lists, reopens or exports a player's games can reach it.
"""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

from nbapp.errors import InputError
from nbapp.games.game import Game
from nbapp.session.house_rules import offered_house_rules
from nbapp.session.names import distinct_name
from nbapp.session.shared import codes
from nbapp.session.shared.summary import SharedGame, SharedSeat
from nbapp.session.store import Store

SEED_BITS = 128
"""A player sees enough cards to recognise the seed, so there must be too many to try."""
AWAY_SECONDS = 20
"""A page that has not been heard for this long has missed several heartbeats."""
HOST_AWAY_SECONDS = 60
"""After this, the players may hand over seats themselves. It outlasts a reload or a restart of the server."""
MOST_ONLOOKERS = 100
GUESTS, CLASS = "guests", "class"
"""The spaces of a server with --host, and of one with --class."""
NO_TRANSFER = {"transfer": None, "transfer_by": None}
DELETED = "That game has been deleted."
HOST_ONLY = "Only the host can do that."
STALE = "That link no longer works. Ask the host for a new one."


def _parsed(data: dict[str, Any]) -> SharedGame:
    fields: dict[str, Any] = {key: tuple(x) if isinstance(x, list) else x for key, x in data.items()}
    fields["seats"] = tuple(SharedSeat(**seat) for seat in data["seats"])
    return SharedGame(**fields)


class SharedGames:
    """It holds no state of its own, so every kernel sees the same games. Each change is one transaction."""

    def __init__(self, store: Store, space: str = GUESTS) -> None:
        self.store, self.space = store, space

    def owner(self, id: str) -> str:
        """The visitor that a game's rows are stored under."""
        return f"{self.space}:table:{id}"

    def get(self, id: str) -> SharedGame | None:
        data = self.store.get(self.owner(id), "table", "about")
        return _parsed(data) if data else None

    def require(self, id: str) -> SharedGame:
        if (shared := self.get(id)) is None:
            raise InputError(DELETED)
        return shared

    def all(self) -> list[SharedGame]:
        """The latest first."""
        found = map(_parsed, self.store.of_visitors(self.owner("*"), "table", "about"))
        return sorted(found, key=lambda shared: -shared.updated)

    def listed_for(self, visitor: str) -> list[SharedGame]:
        return [one for one in self.all() if visitor in one.members and visitor not in one.unlisted]

    def put(self, shared: SharedGame) -> SharedGame:
        """Call it in the transaction that read the game."""
        self.store.put(self.owner(shared.id), "table", "about", asdict(shared))
        return shared

    def load(self, id: str) -> Game:
        """Hidden cards and all, with every move played again and checked."""
        with self.store.transaction(write=False):
            shared, (saved,) = self.require(id), self.store.games(self.owner(id), 1)
            found = self.store.load_game(self.owner(id), saved.id, offered_house_rules())
        assert found
        found[0].seats = shared.game_seats
        return found[0]

    def create(
        self, pattern: Game, seats: Sequence[SharedSeat], host: str, label: str = "", invites: bool = True
    ) -> SharedGame:
        """Deal a game like `pattern`, from a seed that nobody knows."""
        seed = secrets.randbits(SEED_BITS)
        game = Game(
            pattern.variant, pattern.material, len(seats), seed, pattern.settings, pattern.house_rules
        )
        title, now = f"{game.variant.title}, {game.material.name}", time.time()
        with self.store.transaction():
            while self.get(id := codes.random_letters(codes.ID_LETTERS)):
                pass
            self.store.save_game(self.owner(id), None, game, "", [])
            return self.put(SharedGame(id, title, host, tuple(seats), now, now, label, invites).after(game))

    def rematch(self, id: str, by: str, pattern: Game) -> SharedGame:
        """Everyone moves up a seat. Whoever asks second gets the same game."""
        with self.store.transaction():
            old = self.require(id)
            if old.rematch and (dealt := self.get(old.rematch)):
                return self.put(_with_onlooker(dealt, by))
            if not (old.over and old.invites and by in old.members):
                raise InputError("Only its players can ask for a rematch, once the game is over.")
            seats = [
                SharedSeat(seat.name, seat.colour, seat.visitor, None if seat.visitor else seat.bot)
                for seat in (*old.seats[1:], old.seats[0])
            ]
            new = self.create(pattern, seats, old.host)
            self.put(replace(old, rematch=new.id))
            return new

    def stop(self, id: str, by: str) -> None:
        """End a game, with its scores as they stand."""
        with self.store.transaction():
            if (shared := self.require(id)).host != by:
                raise InputError(HOST_ONLY)
            if not shared.over:
                scores = tuple(score["total"] for score in self.load(id).scores())
                self.put(replace(shared, over=True, stopped=True, owing=(), scores=scores))

    def delete(self, *ids: str) -> None:
        """For good."""
        if ids:
            self.store.forget(*map(self.owner, ids))

    def unlist(self, id: str, visitor: str) -> Callable[[], None]:
        """Take a game off one visitor's list, and delete it if it is on no other. It returns the undoing."""
        store, owner = self.store, self.owner(id)
        with store.transaction():
            before = self.require(id)
            shared = self.put(replace(before, unlisted=(*before.unlisted, visitor)))
            restores = []
            if shared.members <= set(shared.unlisted):
                restores = [store.delete_game(owner, saved.id) for saved in store.games(owner, 1)]
                store.forget(owner)

        def undo() -> None:
            with store.transaction():
                for restore in restores:
                    restore()
                now = self.get(id) or (shared if restores else self.require(id))
                self.put(replace(now, unlisted=tuple(other for other in now.unlisted if other != visitor)))

        return undo

    # Who is here

    def mark_present(self, id: str, visitor: str) -> None:
        with self.store.transaction():
            if not (shared := self.get(id)) or visitor not in shared.members:
                return
            if abs(time.time() - self._last_seen(shared, visitor)) > 1:
                self.store.put(self.owner(id), "seen", _place(shared, visitor), time.time())
            seat = shared.seat_of(visitor)
            if seat is not None and shared.seats[seat].transfer_by not in (None, visitor):
                self.put(shared.with_seat(seat, **NO_TRANSFER))

    def _last_seen(self, shared: SharedGame, visitor: str) -> float:
        return float(self.store.get(self.owner(shared.id), "seen", _place(shared, visitor)) or 0)

    def away(self, shared: SharedGame) -> set[int]:
        """The seats of the people who do not have the game open."""
        seen, since = self.store.items(self.owner(shared.id), "seen"), time.time() - AWAY_SECONDS
        return {i for i, seat in enumerate(shared.seats) if seat.visitor and seen.get(str(i), 0) < since}

    def may_hand_over(self, shared: SharedGame, visitor: str) -> bool:
        """The host may, and so may any player while the host is long gone. A teacher's table waits for them."""
        if visitor == shared.host:
            return True
        if not shared.invites or visitor not in shared.members:
            return False
        return time.time() - max(self._last_seen(shared, shared.host), shared.started) > HOST_AWAY_SECONDS

    # Seats

    def invitation(self, code: str) -> codes.Invitation | None:
        """What a link's code is for, if it works."""
        shared = self.get(codes.game_id(code))
        return codes.invitation(shared, code) if shared else None

    def join(self, code: str, visitor: str, name: str = "") -> SharedGame:
        """Follow a link. A visitor who has a seat keeps it, and one who finds none free becomes an onlooker."""
        with self.store.transaction():
            if (invitation := self.invitation(code)) is None:
                raise InputError(STALE)
            shared, seat = invitation.shared, invitation.seat_for(visitor)
            shared = replace(shared, unlisted=tuple(other for other in shared.unlisted if other != visitor))
            if seat is None:
                return self.put(_with_onlooker(shared, visitor))
            old = shared.seats[seat]
            if old.visitor:  # their other device may go on watching, and the host's rights go with the host
                shared = replace(shared, host=visitor if shared.host == old.visitor else shared.host)
                shared = shared.with_seat(seat, visitor=None, moved_from=old.visitor)
                shared = _with_onlooker(shared, old.visitor)
            return self._seat(shared, seat, visitor, old.name if old.visitor else name or old.name)

    def give_seat(self, id: str, seat: int, visitor: str, name: str, by: str) -> None:
        """Put a late arrival in a seat that is a bot's, open or deserted."""
        with self.store.transaction():
            shared = self._vacant(id, seat, by)
            if shared.seat_of(visitor) is not None:
                raise InputError(f"{name} already has a seat in this game.")
            self._seat(shared, seat, visitor, name)

    def _seat(self, shared: SharedGame, seat: int, visitor: str, name: str) -> SharedGame:
        name = distinct_name(name, (other.name for i, other in enumerate(shared.seats) if i != seat))
        shared = self.put(shared.with_seat(seat, visitor=visitor, name=name, bot=None, **NO_TRANSFER))
        self.mark_present(shared.id, visitor)
        return shared

    def _vacant(self, id: str, seat: int, by: str) -> SharedGame:
        """The game, if this visitor may hand over its seats and nobody is at that one."""
        if not self.may_hand_over(shared := self.require(id), by):
            raise InputError(HOST_ONLY)
        if shared.over:
            raise InputError("The game is over.")
        if shared.seats[seat].visitor and seat not in self.away(shared):
            raise InputError(f"{shared.seats[seat].name} is here, and keeps the seat.")
        return shared

    def hand_to_bot(self, id: str, seat: int, by: str, bot: str = "planner") -> None:
        """Its person, if it has one, can take it back."""
        with self.store.transaction():
            self.put(self._vacant(id, seat, by).with_seat(seat, bot=bot))

    def open_seat(self, id: str, seat: int, by: str) -> None:
        """Take a bot off a seat that is nobody's, so that a late guest can have it."""
        with self.store.transaction():
            if not (shared := self._vacant(id, seat, by)).seats[seat].visitor:
                self.put(shared.with_seat(seat, bot=None))

    def take_back(self, id: str, visitor: str) -> None:
        with self.store.transaction():
            shared = self.require(id)
            if (seat := shared.seat_of(visitor)) is not None and not shared.over:
                self.put(shared.with_seat(seat, bot=None, **NO_TRANSFER))

    def offer_transfer(self, id: str, seat: int, by: str) -> None:
        """Make a link that moves a seat to another device, once: one's own seat, or an absent one."""
        with self.store.transaction():
            shared = self.require(id)
            if shared.seat_of(by) != seat:
                shared = self._vacant(id, seat, by)
            if shared.seats[seat].transfer_by != by:
                self.put(shared.with_seat(seat, transfer=secrets.token_hex(8), transfer_by=by))

    def withdraw_transfer(self, id: str, seat: int, by: str) -> None:
        with self.store.transaction():
            shared = self.require(id)
            if by == shared.seats[seat].transfer_by:
                self.put(shared.with_seat(seat, **NO_TRANSFER))

    def rename(self, visitor: str, name: str) -> None:
        """In every game."""
        with self.store.transaction():
            for shared in self.all():
                if (seat := shared.seat_of(visitor)) is not None:
                    self.put(shared.with_seat(seat, name=name))

    def remove(self, visitor: str) -> None:
        """Wipe a visitor from every game. A bot takes their seat, and the next person their place as host."""
        with self.store.transaction():
            for old in self.all():
                shared = replace(
                    old,
                    seats=tuple(
                        replace(one, moved_from=None) if one.moved_from == visitor else one
                        for one in old.seats
                    ),
                    onlookers=tuple(other for other in old.onlookers if other != visitor),
                    unlisted=tuple(other for other in old.unlisted if other != visitor),
                )
                if (seat := old.seat_of(visitor)) is not None:
                    name = old.seats[seat].colour.title()
                    shared = shared.with_seat(seat, visitor=None, name=name, bot="planner", **NO_TRANSFER)
                if old.host == visitor:
                    shared = replace(shared, host=next((s.visitor for s in shared.seats if s.visitor), ""))
                if not shared.host:
                    self.delete(old.id)
                elif shared != old:
                    self.put(shared)


def _place(shared: SharedGame, member: str) -> str:
    """What a member's presence is stored under: their seat, unless they are a host who has none."""
    return "host" if (seat := shared.seat_of(member)) is None else str(seat)


def _with_onlooker(shared: SharedGame, visitor: str) -> SharedGame:
    if visitor in shared.members or visitor in shared.onlookers:
        return shared
    return replace(shared, onlookers=(*shared.onlookers, visitor)[-MOST_ONLOOKERS:])
