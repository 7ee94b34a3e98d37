"""The file that a pupil hands in: a nickname, lesson answers and games. Nothing in one that is read is trusted."""

from __future__ import annotations

import json
import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from nbapp.errors import InputError
from nbapp.features.lessons.marking import saved_work
from nbapp.formats.serialize import decode, encode
from nbapp.games import record, record_writing
from nbapp.session.browser_session import BrowserSession
from nbapp.session.names import clean_nickname

FORMAT = "branchline-hand-in"
VERSION = 1
"""A change needs a migration here and a sample in tests/samples."""
KIND = "hand-in"
MOST_GAMES = 20


@dataclass(frozen=True)
class HandedGame:
    record: Any
    practice: tuple[str, ...] = ()
    """Why it did not count for a personal best."""


@dataclass(frozen=True)
class HandInFile:
    """The fields' names are stored."""

    nickname: str
    browser: str
    """A random id, the same in all files from one browser. It opens nothing."""
    made: int
    """In seconds since 1970, by the pupil's clock."""
    lessons: dict[str, Any]
    games: tuple[HandedGame, ...]

    def dumps(self) -> bytes:
        data = {"format": FORMAT, "version": VERSION, **encode(self)}
        return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def gather(browser: BrowserSession, nickname: str, game_ids: Iterable[str]) -> HandInFile:
    """All of a visitor's lesson answers, and those of their saved games."""
    data, nickname = browser.data, clean_nickname(nickname)
    if (id := data.get(KIND, "browser")) is None:
        data.put(KIND, "browser", id := secrets.token_hex(8))
    found = (browser.store.load_game(data.id, one, browser.house_rules) for one in game_ids)
    games = (HandedGame(json.loads(record.dumps(game)), tuple(why)) for game, _, why in filter(None, found))
    return HandInFile(nickname, id, int(time.time()), saved_work(data), tuple(games))


def loads(text: str | bytes, name: str) -> HandInFile:
    """Its answers and games are not checked here."""
    try:
        return _from_data(json.loads(text))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except json.JSONDecodeError as error:
        cause = (
            f"damaged at line {error.lineno}, column {error.colno}"
            if FORMAT in error.doc
            else "not a hand-in file"
        )
        raise InputError(f"{name}: {cause}.") from None
    except (ValueError, RecursionError):
        raise InputError(f"{name}: not a hand-in file.") from None


def _from_data(data: Any) -> HandInFile:
    found = data.get("format") if isinstance(data, dict) else None
    if found == record_writing.FORMAT:
        raise InputError("a saved game, not a hand-in file. The pupil should press Hand in.")
    if found != FORMAT:
        raise InputError("not a hand-in file.")
    if (version := decode(int, data.get("version"), "its version")) != VERSION:
        raise InputError(
            f"it has format version {version}, and this Branchline reads {VERSION}. Upgrade to open it."
        )
    file = decode(HandInFile, data, "hand-in")
    if len(file.games) > MOST_GAMES:
        raise InputError(f"it holds {len(file.games)} games, and the limit is {MOST_GAMES}.")
    try:
        return replace(file, nickname=clean_nickname(file.nickname))
    except InputError:
        raise InputError(f"its nickname cannot be {file.nickname!r:.60}.") from None
