"""Typed values to and from plain JSON data, checked against their annotations."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, NoReturn, TypeVar, get_args, get_origin, get_type_hints

from nbapp.errors import InputError

T = TypeVar("T")
_NAMES = {str: "text", int: "a whole number", float: "a number", bool: "true or false", NoneType: "null"}
_hints = cache(get_type_hints)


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
    """Dataclasses become objects and tuples become lists."""
    if dataclasses.is_dataclass(value):
        return {field.name: encode(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    return value


def decode(shape: type[T], data: Any, where: str) -> T:
    """The reverse of `encode`. Data of another shape raises an InputError that names `where`."""
    value: T = _decode(shape, data, where)
    return value


def _decode(shape: Any, data: Any, where: str) -> Any:
    origin, parts = get_origin(shape), get_args(shape)
    if shape is Any:
        return data
    if origin is UnionType:
        return _decode_either(parts, data, where)
    if origin is tuple:
        return _decode_tuple(parts, data, where)
    if shape is Counts:
        return Counts(_decode(dict[str, int], data, where))
    if origin is dict:
        _expect(isinstance(data, Mapping), "an object", data, where)
        return {key: _decode(parts[1], item, f"{where}.{key}") for key, item in data.items()}
    if dataclasses.is_dataclass(shape):
        return _decode_object(shape, data, where)
    if shape is float:
        _expect(type(data) in (int, float) and abs(data) < 1e15, "a number", data, where)  # nan fails too
        return float(data)
    _expect(type(data) is shape, _NAMES[shape], data, where)
    if shape is str:  # JSON can spell half a character, which could never be written out again
        _expect(data.encode(errors="replace").decode() == data, "whole characters", data, where)
    return data


def _decode_either(shapes: tuple[Any, ...], data: Any, where: str) -> Any:
    errors = []
    for shape in shapes:
        try:
            return _decode(shape, data, where)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _decode_tuple(shapes: tuple[Any, ...], data: Any, where: str) -> tuple[Any, ...]:
    _expect(isinstance(data, list | tuple), "a list", data, where)
    if shapes[-1] is Ellipsis:
        shapes = shapes[:1] * len(data)
    _expect(len(data) == len(shapes), f"a list of {len(shapes)}", data, where)
    return tuple(_decode(shape, data[i], f"{where}[{i}]") for i, shape in enumerate(shapes))


def _decode_object(shape: Any, data: Any, where: str) -> Any:
    if isinstance(data, shape):
        return data
    _expect(isinstance(data, Mapping), "an object", data, where)
    values = {}
    for field in dataclasses.fields(shape):
        if field.name in data:
            values[field.name] = _decode(_hints(shape)[field.name], data[field.name], f"{where}.{field.name}")
        elif field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING:
            raise InputError(f"{where} has no {field.name!r}.")
    return shape(**values)


def _expect(holds: bool, wanted: str, data: Any, where: str) -> None:
    if not holds:
        raise InputError(f"{where} should be {wanted}, not {data!r:.60}.")
