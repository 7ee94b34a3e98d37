"""The HTML builder. Anything that is not already Markup is escaped, so users' text stays text."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from markupsafe import Markup, escape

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
    "book": "M12 7C10 5 7 5 3 5v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2zv13",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "plus": "M12 5v14M5 12h14",
    "close": "M6 6l12 12M18 6L6 18",
    "check": "M5 13l5 5 9-11",
    "teach": "M2 9l10-5 10 5-10 5zM6 11v6c4 3 8 3 12 0v-6",
    "branch": "M7 4v16M7 15c0-5 10-2 10-8",
}


class Control(NamedTuple):
    """The kernel's side of a button or field. The page sends only its key, and what was entered."""

    key: str
    method: Callable[..., object]
    arguments: tuple[Any, ...]
    kind: Literal["button", "entry", "upload", "timer"] = "button"
    read: Callable[[Any], Any] | None = None
    """Turns what was entered into the method's last argument, or raises an InputError."""

    def enter(self, sent: Any) -> None:
        assert self.read
        self.method(*self.arguments, self.read(sent))


class Html(Markup):
    """Markup with the controls that are in it. Combine it with `join` or `tag`: string methods drop them."""

    controls: tuple[Control, ...] = ()


def join(*children: Any) -> Html:
    """Children may be nested in lists or generators; None and False are left out."""
    return _wrap("", children, "")


def _wrap(opening: str, children: Iterable[Any], closing: str) -> Html:
    texts, controls = [opening], list[Control]()
    _gather(children, texts, controls)
    html = Html("".join([*texts, closing]))
    html.controls = tuple(controls)
    return html


def _gather(children: Iterable[Any], texts: list[str], controls: list[Control]) -> None:
    for child in children:
        if isinstance(child, Html):
            texts.append(child)
            controls += child.controls
        elif isinstance(child, Control):
            controls.append(child)
        elif not isinstance(child, str) and isinstance(child, Iterable):
            _gather(child, texts, controls)
        elif child is not None and child is not False:
            texts.append(escape(child))


def tag(name: str, /, *children: Any, **attributes: Any) -> Html:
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
    return _wrap(f"<{name}{written}>", children, "" if name in ("input", "img") else f"</{name}>")


def data_table(columns: Sequence[Any], rows: Iterable[Sequence[Any]], cls: str | None = None) -> Html:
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


def icon(name: str) -> Html:
    return tag("svg.bl-icon", tag("path", d=_ICONS[name]), viewBox="0 0 24 24", aria_hidden=True)
