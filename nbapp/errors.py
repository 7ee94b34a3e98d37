"""The errors that users are meant to read."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from numbers import Integral
from typing import Any


class InputError(ValueError):
    """A file, name or setting cannot be used. The message says where and why."""


class IllegalMove(InputError):
    """The rules refuse a move. The game is unchanged."""


def refuse(reason: str | None) -> None:
    """Raise what a `why_not` said, if it said anything."""
    if reason:
        raise IllegalMove(reason)


def suggestion(word: object, known: Iterable[str]) -> str:
    """' Did you mean ...?' for the nearest known word, or nothing when none is near."""
    folded = {name.casefold(): name for name in known}
    near = get_close_matches(str(word).casefold(), folded, n=1)
    return f" Did you mean {folded[near[0]]!r}?" if near else ""


def unknown(what: str, word: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not one of a few known ones."""
    names = list(known)
    listed = f" Choose from: {', '.join(names)}." if 0 < len(names) <= 30 else ""
    return InputError(f"There is no {what} called {word!r}.{suggestion(word, names)}{listed}")


def require_int(name: str, value: Any, least: int | None = None) -> int:
    """An argument as a plain int, NumPy's included."""
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or (least is not None and int(value) < least)
    ):
        floor = "" if least is None else f" of at least {least}"
        raise InputError(f"{name} must be a whole number{floor}, not {value!r}.")
    return int(value)


class NeedsConfirmation(InputError):
    """Nothing was done, because the user must agree first. `proceed` does it; `label` words that button."""

    def __init__(self, question: str, label: str, proceed: Callable[[], object]) -> None:
        super().__init__(question)
        self.label, self.proceed = label, proceed
