"""Settings are dataclass fields that describe themselves.

Controls, `--set`, validation and the manual's table all read these descriptions.
"""

import dataclasses
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

from nbapp.english import listing
from nbapp.errors import InputError, unknown

_TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


class SettingInfo(NamedTuple):
    """What a setting means and what it may be."""

    label: str
    help: str
    kind: type
    choices: Mapping[str, str]
    """For a word: each choice and its label."""
    limits: tuple[int, int]
    """For a number: the least and the most."""
    rare: bool
    """Folded away on the start screen."""
    needs: str
    """A property of the settings without which this one does nothing, and is folded away too."""
    zero: str
    """For a number: what 0 stands for, if not for none."""


def setting(
    default: Any,
    label: str,
    help: str,
    *,
    choices: Mapping[str, str] | None = None,
    limits: tuple[int, int] = (0, 999),
    rare: bool = True,
    needs: str = "",
    zero: str = "",
) -> Any:
    about = SettingInfo(label, help, type(default), choices or {}, limits, rare, needs, zero)
    return dataclasses.field(default=default, metadata={"about": about})


def described(settings: Any, names: Iterable[str] | None = None) -> dict[str, SettingInfo]:
    """The descriptions of a settings dataclass's fields: the named ones, or all."""
    every = {f.name: f.metadata["about"] for f in dataclasses.fields(settings) if "about" in f.metadata}
    return every if names is None else {name: every[name] for name in names}


def in_words(settings: Any, values: Mapping[str, Any]) -> dict[str, tuple[str, str]]:
    """Each setting's label and value, as the start screen words them."""
    abouts = described(settings, values)
    return {
        name: (
            about.label,
            ("yes" if value else "no") if about.kind is bool else about.choices.get(value, str(value)),
        )
        for (name, about), value in zip(abouts.items(), values.values(), strict=True)
    }


def checked(
    abouts: Mapping[str, SettingInfo], chosen: Mapping[str, Any], what: str = "setting"
) -> dict[str, Any]:
    """The chosen values in their own types. Text is read as a command line would give it."""
    for name in chosen:
        if name not in abouts:
            raise unknown(what, name, abouts)
    return {name: _value(name, abouts[name], value) for name, value in chosen.items()}


def _value(name: str, about: SettingInfo, value: Any) -> Any:
    word = str(value).strip().lower()
    if about.kind is bool:
        if word in _TRUTH:
            return _TRUTH[word]
        wanted = "true or false"
    elif about.kind is int:
        low, high = about.limits
        if (
            isinstance(value, Integral | str)
            and word.isdecimal()
            and len(word) < 10
            and low <= int(word) <= high
        ):
            return int(word)
        wanted = f"a whole number from {low} to {high}"
    else:
        if word in about.choices:
            return word
        wanted = listing(about.choices, "or")
    raise InputError(f"The setting {name} must be {wanted}, not {value!r}.")
