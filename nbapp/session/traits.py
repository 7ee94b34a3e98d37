"""Small additions to traitlets: typed traits, clear refusals, and observing several traits at once."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from traitlets import All, HasTraits, TraitError, TraitType

from nbapp.errors import InputError, unknown

T = TypeVar("T")
Given = TypeVar("Given")


class Converted(TraitType[T, Given]):
    """A trait whose owner's validator checks what it is given, and turns it into a T."""

    default_value: Any = None


class AnyOf(Converted[T, T]):
    """A trait of any type, which traitlets itself does not check."""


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

    def stop() -> None:
        with suppress(ValueError):  # a widget that was closed is closed again when it is collected
            model.unobserve(changed, names or All)

    model.observe(changed, names or All)
    return stop


def set_traits(widget: HasTraits, values: Mapping[str, Any]) -> None:
    """Set a constructor's keywords, in their order. traitlets would only warn of a misspelt one."""
    for name, value in values.items():
        if not widget.has_trait(name):
            own = [trait for trait in type(widget).class_own_traits() if not trait.startswith("_")]
            raise TypeError(unknown(f"{type(widget).__name__} attribute", name, own))
        setattr(widget, name, value)


def alias(model: HasTraits, name: str, other: str) -> None:
    """Keep a second trait equal to the first. Unlike `link`, it lets an observer of one set either."""
    setattr(model, other, getattr(model, name))
    model.observe(lambda _change: setattr(model, other, getattr(model, name)), name)
    model.observe(lambda _change: setattr(model, name, getattr(model, other)), other)
