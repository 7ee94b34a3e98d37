"""Scripts and styles, as anywidget takes them."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"


def source(module: str, *names: str) -> str:
    """Scripts or styles that lie beside a module. Given a path instead, anywidget would watch the file."""
    return "\n".join((Path(module).parent / name).read_text("utf-8") for name in names)


def static(*names: str) -> str:
    """Scripts or styles that several features share."""
    return source(__file__, *(f"static/{name}" for name in names))
