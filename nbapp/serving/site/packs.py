"""Which Python files go into which zip. Pure-Python libraries are the very ones installed here."""

import io
import re
import zipfile
from collections.abc import Iterable
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from nbapp.analysis.design import checked_map
from nbapp.board.reading import bundled_maps
from nbapp.board.writing import as_zip
from nbapp.errors import InputError
from nbapp.features.lessons.catalogue import offer_lessons
from nbapp.features.lessons.own.reading import read_lesson
from nbapp.features.lessons.own.writing import lesson_file
from nbapp.folders import bundled
from nbapp.formats.problems import log_warnings
from nbapp.serving.site.toolchain import Files, Toolchain, unzipped

FIRST = (
    *("anywidget", "cloudpickle", "comm", "ipywidgets", "lazy_loader", "markupsafe", "platformdirs"),
    *("psygnal", "traitlets", "typing_extensions"),
)
"""Libraries that are loaded with the page."""
LATER = ("chardet", "et_xmlfile", "mpmath", "networkx", "openpyxl", "segno")
"""Each is a pack of its own, which is unpacked when it is first imported. So is numpy."""
STUB = "nbapp/__init__.pyi"
"""It is read at run time, for the public names."""
UNUSED = re.compile(
    r"(^|/)(__pycache__|tests|[a-z]*extension|[^/]*\.dist-info)/|\.(so|pyd|pyi|c|h|a|pxd)$"
    r"|^numpy/(f2py|testing|_core/include|random/_examples)/|^nbapp/(_data/notebooks|cli|learning)/"
    r"|^nbapp/serving/(?!__init__|site/(__init__|runtime/))"
    r"|^(_pyrepl|xmlrpc|wsgiref)/|^(pdb|doctest|imaplib|mailbox|pickletools|_pydatetime|_pyio)\.py"
)


def _installed(name: str) -> dict[str, bytes]:
    spec = find_spec(name)
    assert spec, name
    origin = Path(str(spec.origin))
    if not spec.submodule_search_locations:
        return {origin.name: origin.read_bytes()}
    return _folder(origin.parent, name)


def _folder(folder: Path, under: str) -> dict[str, bytes]:
    paths = {f"{under}/{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*")}
    wanted = (name for name in paths if not UNUSED.search(name) or name == STUB)
    return {name: paths[name].read_bytes() for name in wanted if paths[name].is_file()}


def _library(name: str) -> dict[str, bytes]:
    """With its version, which some ask importlib.metadata for."""
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version(name)}\n"
    return _installed(name) | {f"{name}-{version(name)}.dist-info/METADATA": about.encode()}


def _used(files: Files) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if not UNUSED.search(name) or "wasm32" in name}


def python_packs(tools: Toolchain) -> tuple[dict[str, Files], dict[str, Files]]:
    """The packs that the page starts with, the standard library among them, and those that can wait."""
    libraries = {name: data for library in FIRST for name, data in _library(library).items()}
    first: dict[str, Files] = {
        "python_stdlib": _used(unzipped(tools.pyodide / "python_stdlib.zip")),
        "libraries": libraries | _used(tools.wheel("msgspec")),
        "branchline": _installed("nbapp") | _folder(bundled("maps"), "nbapp/_data/maps"),
    }
    return first, {name: _library(name) for name in LATER} | {"numpy": _used(tools.wheel("numpy"))}


def own_files(maps: Iterable[str], lessons: Iterable[str]) -> dict[str, bytes]:
    """The builder's maps and lessons, checked."""
    return _own_maps(maps) | _own_lessons(lessons)


def _own_maps(maps: Iterable[str]) -> dict[str, bytes]:
    """Beside the bundled ones, so that a link can name them."""
    files: dict[str, bytes] = {}
    taken = {key: checked_map(key).map for key in bundled_maps()}
    for source in maps:
        board, warnings = checked_map(source)
        log_warnings(warnings)
        key = re.sub(r"\W+", "-", board.name.lower()).strip("-") or "map"
        clash = next(
            (other for name, other in taken.items() if key == name or other.name == board.name), None
        )
        if clash and clash.to_data() == board.to_data():
            continue
        if clash or (bundled("maps") / key).exists():
            raise InputError(
                f"{source}: the site already has a map called {board.name}. Give it another name."
            )
        taken[key] = board
        with zipfile.ZipFile(io.BytesIO(as_zip(board))) as archive:
            files |= {f"nbapp/_data/maps/{key}/{name}": archive.read(name) for name in archive.namelist()}
    return files


def _own_lessons(sources: Iterable[str]) -> dict[str, bytes]:
    """A folder each, numbered, so that they keep their order."""
    files = {}
    offer_lessons(sources := list(sources))  # as the site will, so that it is refused here and not there
    for number, source in enumerate(sources):
        name, data = lesson_file(read_lesson(source)[0])
        files[f"nbapp/_data/lessons/{number:03}/{name}"] = data
    return files
