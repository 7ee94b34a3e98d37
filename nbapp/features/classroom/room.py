"""What a class keeps in the store: its pupils, the teacher's directions, the challenges and their games.

A pupil's challenge game belongs to a visitor of its own, so nothing that lists or reopens the
pupil's games can reach it.
"""

from __future__ import annotations

import json
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from nbapp.bots.registry import levels
from nbapp.errors import InputError, unknown
from nbapp.games import record
from nbapp.games.game import Game, Seat
from nbapp.games.protocol import Variant
from nbapp.session.house_rules import offered_house_rules
from nbapp.session.names import clean_nickname, distinct_name
from nbapp.session.shared.games import CLASS, SEED_BITS, SharedGames
from nbapp.session.store import SaveRef, Store

PUPIL = "pupil:"
"""How every pupil's visitor name starts. The class's own rows belong to the visitor CLASS."""
PUPILS_ROWS = f"{CLASS}:*", f"{PUPIL}*"
"""The visitors that own challenge games, tables and hand-ins, and all else that pupils keep."""
SEEN_EVERY, AWAY_AFTER = 10, 30
"""In seconds: how often an open page says that it is there, and the silence after which its pupil is away."""
FIRST_MAP = "classroom"
"""A game on it fits into a lesson."""


class Pupil(NamedTuple):
    visitor: str
    """It lets its holder play as this pupil, so it is never shown."""
    number: int
    nickname: str


class Challenge(NamedTuple):
    id: str
    number: int
    title: str
    started: float
    closed: bool


class Directions(NamedTuple):
    """What the teacher wants of every pupil's screen. The fields' names are stored."""

    paused: bool = False
    hidden: Sequence[str] = ()
    """The titles of the tabs that pupils may not open."""
    place: str = ""
    """Where everyone was last sent: `lesson`, `challenge` or `tables`."""
    lesson: str = ""
    """Its key."""
    sent: str = ""
    """New at each sending, which a tab follows once."""


@dataclass
class ChallengeAttempt:
    """A pupil's game of a challenge, as far as it has been read from the store or written to it."""

    challenge: Challenge
    pupil: Pupil
    game: Game
    ref: SaveRef | None
    """None until the pupil starts."""

    @property
    def owner(self) -> str:
        return _owner(self.challenge, self.pupil.visitor)


def _owner(challenge: Challenge, visitor: str) -> str:
    return f"{CLASS}:{challenge.id}:{visitor}"


def pupils_seat(game: Game) -> int:
    """The first that no bot plays."""
    return next((i for i, seat in enumerate(game.seats) if not seat.bot), 0)


def name_player(game: Game, pupil: Pupil) -> None:
    seat = pupils_seat(game)
    game.seats[seat] = replace(game.seats[seat], name=pupil.nickname)


def opponents(variant: Variant) -> dict[str, str]:
    """A label for each bot on offer. Thirty searching experts would stall the server."""
    return {bot: label for label, bot in levels(variant.engine).items() if bot != "expert"}


class Room:
    """The class's rows in the store. It holds no state of its own, so every kernel sees the same class."""

    def __init__(self, store: Store) -> None:
        self.store, self.shared = store, SharedGames(store, CLASS)

    def pupils(self) -> list[Pupil]:
        """In the order that they joined."""
        found = [Pupil(visitor, **about) for visitor, about in self.store.items(CLASS, "pupil").items()]
        return sorted(found, key=lambda pupil: pupil.number)

    def pupil(self, visitor: str) -> Pupil | None:
        about = self.store.get(CLASS, "pupil", visitor)
        return Pupil(visitor, **about) if about else None

    @property
    def admitting(self) -> bool:
        return not self.store.get(CLASS, "door", "shut")

    def admit(self, admitting: bool) -> None:
        self.store.put(CLASS, "door", "shut", None if admitting else True)

    def join(self, visitor: str, nickname: str) -> Pupil:
        """Joining again changes nothing."""
        with self.store.transaction():
            if known := self.pupil(visitor):
                return known
            if not self.admitting:
                raise InputError("The class is not taking new pupils. Ask your teacher.")
            number = max((pupil.number for pupil in self.pupils()), default=0) + 1
            return self._put_pupil(Pupil(visitor, number, ""), nickname)

    def rename(self, pupil: Pupil, nickname: str) -> Pupil:
        with self.store.transaction():
            if not self.pupil(pupil.visitor):
                raise InputError("That pupil has been removed.")
            pupil = self._put_pupil(pupil, nickname)
            self.shared.rename(pupil.visitor, pupil.nickname)
        return pupil

    def _put_pupil(self, pupil: Pupil, nickname: str) -> Pupil:
        with self.store.transaction():
            taken = (other.nickname for other in self.pupils() if other.visitor != pupil.visitor)
            name = distinct_name(clean_nickname(nickname), taken)
            self.store.put(CLASS, "pupil", pupil.visitor, {"number": pupil.number, "nickname": name})
        return pupil._replace(nickname=name)

    def remove(self, pupil: Pupil) -> None:
        """A bot takes their seat at any table."""
        with self.store.transaction():
            self.shared.remove(pupil.visitor)
            for kind in ("pupil", "seen"):
                self.store.put(CLASS, kind, pupil.visitor, None)
        self.store.forget(f"*{pupil.visitor}")

    def see(self, pupil: Pupil) -> None:
        self.store.put(CLASS, "seen", pupil.visitor, time.time())

    def present(self) -> list[Pupil]:
        """The pupils who have a page open."""
        seen, since = self.store.items(CLASS, "seen"), time.time() - AWAY_AFTER
        return [pupil for pupil in self.pupils() if seen.get(pupil.visitor, 0) > since]

    @property
    def directions(self) -> Directions:
        return Directions(**self.store.get(CLASS, "directions", "now") or {})

    def direct(self, **changes: Any) -> None:
        with self.store.transaction():
            self.store.put(CLASS, "directions", "now", self.directions._replace(**changes)._asdict())

    def send(self, place: str, lesson: str = "", hidden: Sequence[str] = ()) -> None:
        """Take every pupil's page there, now or when it arrives. With no place, the last sending ends."""
        self.direct(place=place, lesson=lesson, hidden=hidden, sent=secrets.token_hex(8))

    @property
    def deletions(self) -> int:
        """How often the class's data has been deleted. A page opened before the last time may not write."""
        return int(self.store.get(CLASS, "deletions", "count") or 0)

    @property
    def has_data(self) -> bool:
        return bool(self.pupils() or self.challenges()) or self.store.holds(*PUPILS_ROWS)

    def delete_all(self) -> None:
        """Whether new pupils may join stays as it is."""
        with self.store.transaction():
            self.store.put(CLASS, "deletions", "count", self.deletions + 1)
            for kind in ("pupil", "seen", "directions", "challenge", "deal", "seating"):
                for name in self.store.names(CLASS, kind):
                    self.store.put(CLASS, kind, name, None)
        self.store.forget(*PUPILS_ROWS)

    def challenges(self) -> list[Challenge]:
        """The earliest first. Only the last can be open."""
        found = [Challenge(id, **about) for id, about in self.store.items(CLASS, "challenge").items()]
        return sorted(found, key=lambda challenge: challenge.number)

    def is_open(self, challenge: Challenge) -> bool:
        about = self.store.get(CLASS, "challenge", challenge.id)
        return bool(about) and not about["closed"]

    def start(
        self,
        variant: Variant,
        material: Any,
        bots: Sequence[str],
        settings: Mapping[str, Any],
        seed: int | None = None,
    ) -> Challenge:
        """Deal a challenge, by default from a secret seed. Each pupil takes the first seat, and bots the others."""
        seed = secrets.randbits(SEED_BITS) if seed is None else seed
        game = Game(variant, material, 1 + len(bots), seed, settings)
        game.seats = [replace(seat, bot=bot) for seat, bot in zip(game.seats, [None, *bots], strict=True)]
        return self._set_challenge(game)

    def start_from(self, game: Game, bot: str) -> Challenge:
        """A challenge that starts as a game did. Each pupil takes its first person's seat, and `bot` the others."""
        dealt = game.variant, game.material, game.players, game.seed, game.settings
        fresh, own = Game(*dealt, game.house_rules, game.start_position), pupils_seat(game)
        fresh.seats = [
            Seat(seat.colour.title(), seat.colour, None if i == own else bot)
            for i, seat in enumerate(game.seats)
        ]
        return self._set_challenge(fresh)

    def _set_challenge(self, game: Game) -> Challenge:
        variant, material = game.variant, game.material
        for bot in {seat.bot for seat in game.seats if seat.bot} - opponents(variant).keys():
            raise unknown("bot for a class", bot, opponents(variant))
        with self.store.transaction():
            earlier = self.challenges()
            if earlier and not earlier[-1].closed:
                raise InputError(f"Close challenge {earlier[-1].number} first.")
            title = f"{variant.title}, {material.name}"
            challenge = Challenge(secrets.token_hex(8), len(earlier) + 1, title, time.time(), False)
            self.store.put(CLASS, "deal", challenge.id, json.loads(record.dumps(game)))
            self._put_challenge(challenge)
            self.send("")
        return challenge

    def close(self, challenge: Challenge) -> None:
        """For good: once pupils have seen the deal, more moves would mean nothing."""
        with self.store.transaction():
            if self.is_open(challenge):
                self._put_challenge(challenge._replace(closed=True))

    def _put_challenge(self, challenge: Challenge) -> None:
        about = challenge._asdict()
        self.store.put(CLASS, "challenge", about.pop("id"), about)

    def deal(self, challenge: Challenge) -> Game:
        """The game before any move."""
        if (data := self.store.get(CLASS, "deal", challenge.id)) is None:
            raise InputError("That challenge has been deleted.")
        return record.from_data(data, "The challenge", offered_house_rules())

    def attempt(self, challenge: Challenge, pupil: Pupil) -> ChallengeAttempt:
        """A pupil's game, played again from the deal with every recorded move checked."""
        attempt = ChallengeAttempt(challenge, pupil, self.deal(challenge), None)
        name_player(attempt.game, pupil)
        self.catch_up(attempt)
        return attempt

    def catch_up(self, attempt: ChallengeAttempt) -> bool:
        """Play the moves that have been saved since it was read, and say whether anything was new."""
        ref = attempt.ref or self._first_ref(attempt)
        found = ref and self.store.moves_after(attempt.owner, ref)
        if not found or found[0] == attempt.ref:
            return False
        record.extend(attempt.game, found[1])
        attempt.ref = found[0]
        return True

    def has_started(self, challenge: Challenge, visitor: str) -> bool:
        return bool(self.store.games(_owner(challenge, visitor), 1))

    def _first_ref(self, attempt: ChallengeAttempt) -> SaveRef | None:
        return next((SaveRef(game.id, 0, 0) for game in self.store.games(attempt.owner, 1)), None)

    def save(self, attempt: ChallengeAttempt) -> None:
        """Record an attempt's new moves, or refuse them all."""
        with self.store.transaction():
            if not self.pupil(attempt.pupil.visitor):
                raise InputError("You are no longer in this class.")
            if not self.is_open(attempt.challenge):
                raise InputError("Your teacher has closed this challenge.")
            overtaken = attempt.ref is None and self.has_started(attempt.challenge, attempt.pupil.visitor)
            ref = not overtaken and self.store.save_game(attempt.owner, attempt.ref, attempt.game, "", [])
            if not ref:
                raise InputError("This game has moved on in another tab. Here it is as it stands.")
        attempt.ref = ref
