"""The licence of everything that a site holds, as one text."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from nbapp.serving.site.packs import FIRST, LATER
from nbapp.serving.site.toolchain import TOOLS, Toolchain

LICENCE_FILE = re.compile(r"(^|/)(licen[cs]e|copying|notice)[^/]*$", re.IGNORECASE)


def _text(files: Iterable[bytes]) -> str:
    return "\n\n".join(dict.fromkeys(data.decode(errors="replace").strip() for data in files))


def _python(tools: Toolchain) -> Iterator[tuple[str, str]]:
    for found in map(distribution, ("branchline", *FIRST, *LATER, "plotly")):
        paths = [path for path in found.files or () if LICENCE_FILE.search(str(path))]
        stated = " ".join(
            found.metadata.get_all("License-Expression") or found.metadata.get_all("License") or ()
        )
        yield f"{found.name} {found.version}", _text(path.read_binary() for path in paths) or stated
    for name in ("msgspec", "numpy"):
        yield name, _text(data for path, data in tools.wheel(name).items() if LICENCE_FILE.search(path))


def _npm(folder: Path, text: str = "") -> tuple[str, str]:
    """A package with no licence file has only what its package.json states."""
    package = json.loads((folder / "package.json").read_bytes())
    files = (path.read_bytes() for path in sorted(folder.iterdir()) if LICENCE_FILE.search(path.name))
    stated = f"Licence: {package.get('license')}. Source: https://www.npmjs.com/package/{package['name']}"
    if package["name"].startswith(("@jupyter", "@lumino")):
        stated += (
            "\nCopyright Project Jupyter and PhosphorJS contributors, on the terms given for ipywidgets."
        )
    return f"{package['name']} {package['version']}", text or _text(files) or stated


def licences(tools: Toolchain, npm_packages: Iterable[Path]) -> bytes:
    runtime = _npm(tools.pyodide, (TOOLS / "runtime-licences.txt").read_text("utf-8"))
    parts = [*_python(tools), runtime, *map(_npm, npm_packages)]
    # The byte order mark tells a browser the encoding, which a plain host does not.
    return "\n\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in parts).encode("utf-8-sig")
