"""Observing several traits at once, and refusing a trait's value."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from traitlets import All, HasTraits, TraitError

from nbapp.errors import InputError


class BadTraitValue(InputError, TraitError):
    """A value that a trait cannot take. Being a TraitError, it makes traitlets undo a batch of changes."""


@contextmanager
def refusing(name: str) -> Iterator[None]:
    """For a validator: an InputError becomes the refusal of the named trait's value."""
    try:
        yield
    except InputError as error:
        raise BadTraitValue(f"{name}: {error}") from None


def on_change(model: HasTraits, callback: Callable[[], object], *names: str) -> Callable[[], None]:
    """Call back once for each change of the named traits, or of any; those held together count as one.

    The traits must hold immutable values. It returns the function that stops the calls.
    """
    watched = names or model.trait_names()

    def values() -> list[object]:
        return [getattr(model, name) for name in watched]

    last = values()

    def changed(_change: object) -> None:
        nonlocal last
        if (now := values()) != last:
            last = now
            callback()

    model.observe(changed, names or All)
    return lambda: model.unobserve(changed, names or All)
