"""Scripts and styles, as anywidget takes them."""

import base64
import re
from functools import cache
from pathlib import Path

from nbapp.figures import style

STATIC = Path(__file__).parent / "static"


def source(module: str, *names: str) -> str:
    """Files that lie beside a module. Given a path instead, anywidget would watch the file."""
    return "\n".join((Path(module).parent / name).read_text("utf-8") for name in names)


def static(*names: str) -> str:
    """Styles that several features share."""
    return source(__file__, *(f"static/{name}" for name in names))


@cache
def script(path: Path) -> str:
    """A JavaScript module that needs no server: each of our modules that it imports becomes a data: URL."""

    def inlined(found: re.Match[str]) -> str:
        packed = base64.b64encode(script((path.parent / found[1]).resolve()).encode()).decode()
        return f'from "data:text/javascript;base64,{packed}"'

    return re.sub(r'from "(\.[^"]+\.js)"', inlined, path.read_text("utf-8"))


def colour_variables(selector: str) -> str:
    names = {"paper": style.PAPER, "ink": style.INK, "muted": style.MUTED, "rule": style.RULE}
    names |= {"accent": style.ACCENT, "font": style.FONT}
    return f"{selector} {{ {''.join(f'--bl-{name}: {value};' for name, value in names.items())} }}\n"


def stylesheet() -> str:
    """What every panel needs."""
    cards = (f".bl-card-{name} {{ --card: {value}; }}" for name, value in style.CARD_COLOURS.items())
    seats = (
        f".bl-seat-{name} {{ --seat: {value}; --on-seat: {style.lettering(name)}; }}"
        for name, value in style.SEAT_COLOURS.items()
    )
    return "\n".join([colour_variables(".bl-page"), *cards, *seats, static("page.css")])
