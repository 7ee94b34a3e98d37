"""The links that let others into a shared game.

A code is the game's id and a signature of what it is for. The key is the server's, so `--new-links` ends every code.
"""

import hmac
import os
import secrets
from typing import NamedTuple

from nbapp.session.shared.summary import SharedGame

KEY, ADDRESSES = "BRANCHLINE_INVITE_KEY", "BRANCHLINE_ADDRESSES"
"""The variables that a server sets when other devices can reach it."""
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None that could be misread from a projector."""
ID_LETTERS, SIGNATURE_LETTERS = 4, 12
LONGEST_CODE = 100
PLAY, WATCH = "play", "watch"
"""What a code can be for, besides the number of a seat that is moving to another device."""


class Invitation(NamedTuple):
    shared: SharedGame
    purpose: str | int

    def seat_for(self, visitor: str) -> int | None:
        """The seat that it would give. Nobody gets a second one."""
        shared = self.shared
        if self.purpose == WATCH or shared.seat_of(visitor) is not None:
            return None
        if isinstance(self.purpose, int):
            return self.purpose
        return None if shared.over else next(iter(shared.open_seats), None)


def random_letters(number: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(number))


def can_invite() -> bool:
    return bool(os.environ.get(KEY))


def code_for(shared: SharedGame, purpose: str | int) -> str:
    what = purpose if isinstance(purpose, str) else f"{purpose} {shared.seats[purpose].transfer}"
    digest = hmac.digest(os.environ[KEY].encode(), f"{shared.id} {shared.started} {what}".encode(), "sha256")
    letters = shared.id + "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:SIGNATURE_LETTERS])
    return "-".join(letters[i : i + 4] for i in range(0, len(letters), 4))


def links(shared: SharedGame, purpose: str | int) -> list[str]:
    """One for each of the server's addresses, the likeliest first."""
    return [f"{address}?join={code_for(shared, purpose)}" for address in os.environ[ADDRESSES].split()]


def _bare(code: str) -> str:
    """Capitals, spaces and dashes do not matter, as a code may be typed."""
    return "".join(letter for letter in code[:LONGEST_CODE].lower() if letter in LETTERS)


def game_id(code: str) -> str:
    return _bare(code)[:ID_LETTERS]


def invitation(shared: SharedGame, code: str) -> Invitation | None:
    if not (can_invite() and shared.invites):
        return None
    purposes: list[str | int] = [PLAY, WATCH, *(i for i, seat in enumerate(shared.seats) if seat.transfer)]
    found = (one for one in purposes if hmac.compare_digest(_bare(code_for(shared, one)), _bare(code)))
    return next((Invitation(shared, purpose) for purpose in found), None)
