"""The names that people give themselves."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from nbapp.errors import InputError

LONGEST_NICKNAME = 20


def clean_nickname(nickname: str) -> str:
    """Without the invisible characters that would make two names look alike, or reverse a line."""
    spaced = " ".join(unicodedata.normalize("NFKC", nickname).split())
    name = " ".join("".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).split())
    if not name:
        raise InputError("Type a nickname first.")
    if len(name) > LONGEST_NICKNAME:
        raise InputError(f"A nickname has at most {LONGEST_NICKNAME} characters; that one has {len(name)}.")
    return name


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """A second Sam becomes Sam (2)."""
    folded = {other.casefold() for other in taken}
    names = (f"{name} ({n})" if n > 1 else name for n in count(1))
    return next(one for one in names if one.casefold() not in folded)
