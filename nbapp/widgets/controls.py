"""Buttons and fields for an HtmlView. Each names a method marked `@action`, and checks what is entered."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from nbapp.errors import InputError
from nbapp.session.actions import is_action
from nbapp.widgets.markup import Control, Html, icon, tag

Method = Callable[..., object]
LARGEST_UPLOAD = 8_000_000
"""The websocket silently drops a message of 10 MB, so the browser refuses large files itself."""
NOT_OFFERED = "That is not one of the choices."
_read_only = ContextVar("read_only", default=False)


@contextmanager
def read_only() -> Iterator[None]:
    """Within this, a button is only a picture of itself."""
    token = _read_only.set(True)
    try:
        yield
    finally:
        _read_only.reset(token)


def _control(method: Method, arguments: tuple[Any, ...], *how: Any) -> Control:
    if not is_action(method):
        raise TypeError(f"{method!r} is not marked with @action.")
    return Control(json.dumps([method.__name__, *arguments], ensure_ascii=False), method, arguments, *how)


def button(
    label: Any, method: Method, /, *arguments: Any, cls: str | None = "bl-button", **more: Any
) -> Html:
    """Calls `method(*arguments)`, which must be JSON data. `data_repeat=True` allows a quick second press."""
    if _read_only.get():
        spoken = more.get("aria_label")
        return tag("", label, cls=cls, title=more.get("title"), role=spoken and "img", aria_label=spoken)
    control = _control(method, arguments)
    offered = None if more.get("disabled") else control
    return tag("button", label, offered, **{"type": "button", "cls": cls, "data_act": control.key} | more)


def timer(method: Method, milliseconds: int, beat: object) -> Html:
    """Calls `method()` after a while, once for each new `beat`. It leaves the page's notice standing."""
    control = _control(method, (beat,), "timer")._replace(arguments=())
    return tag("span", control, hidden=True, data_timer=control.key, data_after=milliseconds)


def _entry(
    element: str,
    read: Callable[[Any], Any],
    method: Method,
    arguments: tuple[Any, ...],
    *inside: Any,
    **more: Any,
) -> Html:
    control = _control(method, arguments, "entry", read)
    return tag(element, None if more.get("disabled") else control, inside, data_change=control.key, **more)


def select(
    label: str, options: Mapping[Any, str], chosen: Any, method: Method, *arguments: Any, **more: Any
) -> Html:
    """A drop-down list of {value: label}. The value, any JSON data, is the method's last argument."""
    values = {json.dumps(value, ensure_ascii=False): value for value in options}

    def read(sent: Any) -> Any:
        if not isinstance(sent, str) or sent not in values:
            raise InputError(NOT_OFFERED)
        return values[sent]

    items = [
        tag("option", options[value], value=key, selected=value == chosen) for key, value in values.items()
    ]
    return _entry("select.bl-select", read, method, arguments, items, aria_label=label, **more)


def checkbox(label: Any, checked: bool, method: Method, *arguments: Any, **more: Any) -> Html:
    """The method's last argument is whether it is now ticked."""

    def read(sent: Any) -> bool:
        if not isinstance(sent, bool):
            raise InputError(NOT_OFFERED)
        return sent

    tick = _entry("input", read, method, arguments, type="checkbox", checked=bool(checked))
    return tag("label.bl-check", tick, tag("span", label), **more)


def _text(label: str, sent: Any, longest: int) -> str:
    if not isinstance(sent, str) or re.search("[\x00-\x08\ud800-\udfff]", sent):
        raise InputError(f"{label} must be plain text.")
    if len(sent) > longest:
        raise InputError(f"{label} can have at most {longest:,} characters, not {len(sent):,}.")
    return sent.strip()


def text_field(
    label: str, value: object, method: Method, *arguments: Any, longest: int = 100, **more: Any
) -> Html:
    """The method's last argument is the text, trimmed."""
    attributes = {"type": "text", "value": value, "aria_label": label} | more
    return _entry("input.bl-input", lambda sent: _text(label, sent, longest), method, arguments, **attributes)


def text_area(label: str, value: str, method: Method, *arguments: Any, longest: int, **more: Any) -> Html:
    """As `text_field`, for a few sentences. It also sends them at each pause, as `data_as_typed` makes any field do."""
    attributes = {"aria_label": label, "maxlength": longest, "data_as_typed": True} | more
    return _entry(
        "textarea.bl-input", lambda sent: _text(label, sent, longest), method, arguments, value, **attributes
    )


def number_field(
    label: str,
    value: int | None,
    limits: tuple[int, int],
    method: Method,
    *arguments: Any,
    placeholder: str | None = None,
    **more: Any,
) -> Html:
    """The method's last argument is a whole number within the limits, or None if one with a placeholder is emptied."""
    low, high = limits

    def read(sent: Any) -> int | None:
        text = _text(label, sent, 60)
        if not text and placeholder:
            return None
        if re.fullmatch(r"[-+]?\d+", text) and low <= int(text) <= high:
            return int(text)
        given = f", not {text}" if text else ""
        raise InputError(f"{label} must be a whole number from {low:,} to {high:,}{given}.")

    # Not type=number, which sends nothing at all for "ten", and rounds long deal numbers.
    attributes = {"type": "text", "inputmode": "numeric" if low >= 0 else None, "placeholder": placeholder}
    attributes |= {"value": "" if value is None else str(value), "aria_label": label}
    return _entry("input.bl-input.bl-count-field", read, method, arguments, **attributes | more)


def labelled(label: str, *field: Any, **more: Any) -> Html:
    """A row of a `bl-form`."""
    return tag("label.bl-field", tag("span", label), field, **more)


def upload_button(
    label: Any, method: Method, accept: str, multiple: bool = False, largest: int = LARGEST_UPLOAD
) -> Html:
    """Calls `method(files)` with a list of (file name, bytes)."""

    def read(sent: tuple[Any, Any, Any]) -> list[tuple[str, bytes]]:
        names, size, buffers = sent
        if not (isinstance(names, list) and names) or (len(names) > 1 and not multiple):
            raise InputError("Choose one file.")
        names = [_text("A file’s name", name, 255) for name in names]
        if (size := size if type(size) is int and size < 1e15 else sum(map(len, buffers))) > largest:
            raise InputError(
                f"{', '.join(names)}: {size / 1e6:.1f} MB is over the limit of {largest / 1e6:g} MB."
            )
        if len(names) != len(buffers):
            raise InputError(f"{', '.join(names)} did not arrive whole.")
        return list(zip(names, map(bytes, buffers), strict=True))

    control = _control(method, (), "upload", read)
    attributes = {"accept": accept, "multiple": multiple, "data_upload": control.key, "data_largest": largest}
    return tag(
        "label.bl-button", icon("upload"), label, tag("input.bl-unseen", control, type="file", **attributes)
    )


def tabs(
    names: Iterable[str], chosen: str, method: Method, label: str, shown_as: Mapping[str, str] = {}
) -> Html:
    buttons = (
        button(shown_as.get(name, name), method, name, cls="bl-tab", role="tab", aria_selected=name == chosen)
        for name in names
    )
    return tag(".bl-tabs", buttons, role="tablist", aria_label=label)
