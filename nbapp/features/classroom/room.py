"""What a class keeps in the store: its pupils, its challenges and their games.

A pupil's challenge game belongs to a visitor of its own, so nothing that lists or reopens the
pupil's games can reach it.
"""

from __future__ import annotations

import json
import secrets
import time
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

from nbapp.bots.registry import levels
from nbapp.errors import InputError, unknown
from nbapp.games import record
from nbapp.games.game import Game
from nbapp.games.protocol import Variant
from nbapp.session.store import SaveRef, Store

CLASS, PUPIL = "class", "pupil:"
"""The visitor that owns the class's rows, and how every pupil's visitor name starts."""
PUPILS_ROWS = f"{CLASS}:*", f"{PUPIL}*"
"""The visitors that own challenge games, and all else that pupils keep."""
LONGEST_NICKNAME = 20
SEED_BITS = 128
"""A pupil sees enough cards to recognise the seed, so there must be too many to try."""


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


def name_player(game: Game, pupil: Pupil) -> None:
    game.seats[0] = replace(game.seats[0], name=pupil.nickname)


def opponents(variant: Variant) -> dict[str, str]:
    """A label for each bot on offer. Thirty searching experts would stall the server."""
    return {bot: label for label, bot in levels(variant.engine).items() if bot != "expert"}


def clean_nickname(nickname: str) -> str:
    """Without the invisible characters that would make two names look alike, or reverse a line."""
    spaced = " ".join(unicodedata.normalize("NFKC", nickname).split())
    name = " ".join("".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).split())
    if not name:
        raise InputError("Type a nickname first.")
    if len(name) > LONGEST_NICKNAME:
        raise InputError(f"A nickname has at most {LONGEST_NICKNAME} characters; that one has {len(name)}.")
    return name


class Room:
    """The class's rows in the store. It holds no state of its own, so every kernel sees the same class."""

    def __init__(self, store: Store) -> None:
        self.store = store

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
            return self._put_pupil(pupil, nickname)

    def _put_pupil(self, pupil: Pupil, nickname: str) -> Pupil:
        """A second Sam becomes Sam (2)."""
        wanted = clean_nickname(nickname)
        with self.store.transaction():
            taken = {other.nickname.casefold() for other in self.pupils() if other.visitor != pupil.visitor}
            names = (f"{wanted} ({n})" if n > 1 else wanted for n in count(1))
            name = next(name for name in names if name.casefold() not in taken)
            self.store.put(CLASS, "pupil", pupil.visitor, {"number": pupil.number, "nickname": name})
        return pupil._replace(nickname=name)

    def remove(self, pupil: Pupil) -> None:
        self.store.put(CLASS, "pupil", pupil.visitor, None)
        self.store.forget(f"*{pupil.visitor}")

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
            for kind in ("pupil", "challenge", "deal"):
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
        self, variant: Variant, material: Any, bots: Sequence[str], settings: Mapping[str, Any]
    ) -> Challenge:
        """Deal a challenge. Each pupil takes the first seat, and the bots the others."""
        for bot in set(bots) - opponents(variant).keys():
            raise unknown("bot for a class", bot, opponents(variant))
        game = Game(variant, material, 1 + len(bots), secrets.randbits(SEED_BITS), settings)
        game.seats = [replace(seat, bot=bot) for seat, bot in zip(game.seats, [None, *bots], strict=True)]
        with self.store.transaction():
            earlier = self.challenges()
            if earlier and not earlier[-1].closed:
                raise InputError(f"Close challenge {earlier[-1].number} first.")
            title = f"{variant.title}, {material.name}"
            challenge = Challenge(secrets.token_hex(8), len(earlier) + 1, title, time.time(), False)
            self.store.put(CLASS, "deal", challenge.id, json.loads(record.dumps(game)))
            self._put_challenge(challenge)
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
        return record.from_data(data, "The challenge")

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
