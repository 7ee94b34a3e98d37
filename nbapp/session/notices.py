"""The one message that a page shows at a time: a refusal, good news, a question or an offer to undo."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from traitlets import HasTraits, Instance

from nbapp.bots.loading import describe_error
from nbapp.errors import InputError, NeedsConfirmation

SAME_GESTURE_SECONDS = 1.0


class Notice(NamedTuple):
    text: str
    good: bool = False
    offer: str = ""
    """The label of a button that calls `accept`."""
    accept: Callable[[], object] | None = None


class Notices(HasTraits):
    """A notice stays until the user's next action."""

    current: Instance[Notice | None] = Instance(Notice, allow_none=True)
    guard: Callable[[], None] | None = None
    """Called before each of the user's actions, which it may refuse with an InputError."""
    _entry_refused = 0.0
    _deleted: tuple[Notice, ...] = ()

    @property
    def text(self) -> str:
        return self.current.text if self.current else ""

    def say(self, text: str, good: bool = False) -> None:
        self.current = Notice(text, good)

    def offer_undo(self, text: str, undo: Callable[[], object]) -> None:
        """For whatever deletes."""
        self.current = Notice(text, True, "Undo", undo)

    def offer_restore(self, text: str, restore: Callable[[], object]) -> None:
        """As `offer_undo`, for what can be put back at any time. Undoing it offers the one before."""

        def undo() -> None:
            restore()
            self._deleted = self._deleted[:-1]
            self.current = self._deleted[-1] if self._deleted else None

        self.offer_undo(text, undo)
        assert self.current
        self._deleted += (self.current,)

    def clear(self) -> None:
        self.current, self._entry_refused = None, 0.0

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """For a callback, whose exception would otherwise vanish into the kernel's log."""
        try:
            yield
        except NeedsConfirmation as question:
            self.current = Notice(str(question), False, question.label, question.proceed)
        except InputError as error:
            self.say(str(error))
        except Exception as error:
            logging.getLogger("nbapp").exception("A callback failed")
            self.say(f"Something went wrong, and nothing was lost. {describe_error(error)}")

    def run(self, action: Callable[[], object], entry: bool = False) -> bool:
        """Do what the user asked, and say whether it was done. `entry` marks a value typed or picked.

        Clicking a button commits the field being typed in. If that entry is refused, the click is dropped,
        or it would go ahead with the old value and wipe the reason.
        """
        just_refused = time.monotonic() - self._entry_refused < SAME_GESTURE_SECONDS
        if just_refused and not entry:
            self._entry_refused = 0.0
            return False
        self.clear()
        with self.showing_errors():
            if self.guard:
                self.guard()
            action()
            return True
        self._entry_refused = time.monotonic() if entry else 0.0
        return False
