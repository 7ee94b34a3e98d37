"""HTML for a HtmlView. Anything that is not already Markup is escaped, so users' text stays text."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from markupsafe import Markup, escape

LARGEST_UPLOAD = 8_000_000
"""The websocket silently drops a message of 10 MB, so the browser refuses large files itself."""

_ICONS = {
    "first": "M6 5v14M18 6l-8 6 8 6z",
    "back": "M15 6l-6 6 6 6",
    "next": "M9 6l6 6-6 6",
    "last": "M18 5v14M6 6l8 6-8 6z",
    "play": "M8 5l11 7-11 7z",
    "pause": "M9 5v14M15 5v14",
    "undo": "M9 5l-5 5 5 5M4 10h10a5 5 0 010 10h-3",
    "download": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "upload": "M12 16V5M7 9l5-5 5 5M5 20h14",
    "page": "M6 3h8l4 4v14H6zM9 12h6M9 16h6",
    "plus": "M12 5v14M5 12h14",
    "close": "M6 6l12 12M18 6L6 18",
    "check": "M5 13l5 5 9-11",
    "branch": "M7 4v16M7 15c0-5 10-2 10-8",
}


def join(*children: Any) -> Markup:
    """Children may be nested in lists or generators; None and False are left out."""
    return Markup(_text(children))


def _text(child: Any) -> str:
    if child is None or child is False:
        return ""
    if isinstance(child, str) or not isinstance(child, Iterable):
        return escape(child)
    return "".join(map(_text, child))


def tag(name: str, /, *children: Any, **attributes: Any) -> Markup:
    """`tag("p.bl-note.bl-bad", "text", aria_label="...")`. An attribute that is None or False is left out."""
    name, *classes = name.split(".")
    attributes["class"] = " ".join(filter(None, [*classes, attributes.pop("cls", None)])) or None
    written = ""
    for key, value in attributes.items():
        if key.startswith("aria_") and isinstance(value, bool):
            value = str(value).lower()
        if value is not None and value is not False:
            written += f' {key.replace("_", "-")}="{"" if value is True else escape(value)}"'
    name = name or "div"
    return Markup(f"<{name}{written}>" + ("" if name == "input" else f"{_text(children)}</{name}>"))


def action(name: str, *arguments: Any) -> str:
    """The `data-act` or `data-change` that calls `do_<name>(*arguments)` on a HtmlView's owner."""
    return json.dumps([name, *arguments], ensure_ascii=False)


def button(
    label: Any, name: str, *arguments: Any, cls: str | None = "bl-button", **attributes: Any
) -> Markup:
    """With `data_after=ms` it clicks itself after that long, once for each new `data_beat`."""
    return tag("button", label, type="button", cls=cls, data_act=action(name, *arguments), **attributes)


def select(
    label: str, options: Mapping[Any, str], chosen: Any, name: str, *arguments: Any, **attributes: Any
) -> Markup:
    """A drop-down list of {value: label}. The value, any JSON data, is the action's last argument."""
    items = (
        tag("option", text, value=json.dumps(value), selected=value == chosen)
        for value, text in options.items()
    )
    return tag(
        "select.bl-select", items, aria_label=label, data_change=action(name, *arguments), **attributes
    )


def upload_button(
    label: Any, name: str, accept: str, multiple: bool = False, largest: int = LARGEST_UPLOAD
) -> Markup:
    """Calls `do_<name>(files)` with a list of (file name, bytes)."""
    field = tag(
        "input.bl-unseen",
        type="file",
        accept=accept,
        multiple=multiple,
        data_upload=action(name),
        data_largest=largest,
    )
    return tag("label.bl-button", icon("upload"), label, field)


def tabs(labels: Iterable[str], chosen: str, name: str, label: str) -> Markup:
    buttons = (
        button(text, name, text, cls="bl-tab", role="tab", aria_selected=text == chosen) for text in labels
    )
    return tag(".bl-tabs", buttons, role="tablist", aria_label=label)


def data_table(columns: Sequence[Any], rows: Iterable[Sequence[Any]], cls: str | None = None) -> Markup:
    """Numbers line up on the right."""
    listed = [list(row) for row in rows]
    sides = [
        "bl-number" if any(isinstance(row[i], int | float) for row in listed) else None
        for i in range(len(columns))
    ]
    head = tag(
        "tr", (tag("th", text, scope="col", cls=side) for text, side in zip(columns, sides, strict=True))
    )
    body = (
        tag("tr", (tag("td", cell, cls=side) for cell, side in zip(row, sides, strict=True)))
        for row in listed
    )
    return tag("table.bl-table", tag("thead", head), tag("tbody", body), cls=cls)


def icon(name: str) -> Markup:
    return tag("svg.bl-icon", tag("path", d=_ICONS[name]), viewBox="0 0 24 24", aria_hidden=True)
