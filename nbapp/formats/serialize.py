"""Typed values to and from plain JSON data, checked against their annotations by msgspec."""

import dataclasses
import json
import re
from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar

from nbapp.errors import InputError

T = TypeVar("T")
LARGEST = 1e15
_WORDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}


class Counts(dict[str, int]):
    """Names and how many of each, such as a payment. Immutable, so that a move can hold one."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Counts, (dict(self),)

    def _refuse(self, *_args: Any, **_kwargs: Any) -> NoReturn:
        raise TypeError("These counts cannot be changed; copy them with dict().")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


def encode(value: Any) -> Any:
    """The value as JSON holds it: dataclasses become objects and tuples become lists."""
    # Not msgspec.to_builtins, which leaves out the defaults of a dataclass that msgspec itself decoded.
    return json.loads(json.dumps(value, default=_fields))


def _fields(value: Any) -> dict[str, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


def decode(shape: type[T], data: Any, where: str) -> T:
    """The reverse of `encode`. Data of another shape raises an InputError that names `where`."""
    import msgspec

    try:
        value = msgspec.convert(data, shape, dec_hook=_as_counts)
    except msgspec.ValidationError as error:
        raise InputError(_in_words(str(error), data, where)) from None
    except UnicodeEncodeError as error:
        raise InputError(
            f"{where} should have names of whole characters, not {error.object!r:.60}."
        ) from None
    _check_storable(value, where)
    return value


def _as_counts(shape: type, data: Any) -> Counts:
    if shape is Counts and isinstance(data, Mapping) and all(type(n) is int for n in data.values()):
        return Counts(data)
    raise TypeError("Expected `an object of whole numbers`")


def _in_words(message: str, data: Any, where: str) -> str:
    """msgspec's "Expected `int`, got `str` - at `$.moves[3]`" as a sentence that quotes the value."""
    problem, _, at = message.partition(" - at ")
    for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", at.partition("[...]")[0]):
        data, where = (data[key], f"{where}.{key}") if key else (data[int(index)], f"{where}[{index}]")
    if missing := re.match(r"Object missing required field `(.+)`", problem):
        return f"{where} has no {missing[1]!r}."
    if not (expected := re.match(r"Expected `(.+?)`(?: of length (\d+))?", problem)):
        return f"{where} cannot be {data!r:.60}."
    wanted = " or ".join(_WORDS.get(kind, kind) for kind in expected[1].split(" | "))
    wanted += f" of {expected[2]}" if expected[2] else ""
    if "[...]" in at or "`key`" in at:  # msgspec does not say which of an object's entries it was
        return f"{where} has an entry where {wanted} was expected: {data!r:.60}."
    return f"{where} should be {wanted}, not {data!r:.60}."


def _check_storable(value: Any, where: str) -> None:
    """Python's JSON can spell NaN and lone surrogates, which could never be written out again."""
    stack = [(value, where)]
    while stack:
        value, where = stack.pop()
        if isinstance(value, str):
            if not value.isascii() and re.search("[\ud800-\udfff]", value):
                raise InputError(f"{where} should be whole characters, not {value!r:.60}.")
        elif isinstance(value, float):
            if not abs(value) < LARGEST:
                raise InputError(f"{where} should be a number, not {value!r}.")
        elif isinstance(value, dict):
            stack += [(item, f"{where}.{key}") for key, item in value.items()]
            stack += [(key, f"A name in {where}") for key in value]
        elif isinstance(value, tuple | list):
            stack += [(item, f"{where}[{i}]") for i, item in enumerate(value)]
        elif dataclasses.is_dataclass(value):
            stack += [(item, f"{where}.{name}") for name, item in _fields(value).items()]
