"""A lesson's TOML file and the files that came with it. A name in the lesson can reach only those."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from nbapp.errors import InputError, suggestion
from nbapp.formats.archives import (
    LARGEST,
    MOST_FILES,
    Member,
    Upload,
    folder_members,
    is_zip,
    too_large,
    zip_members,
)
from nbapp.formats.files import read_bytes

LessonSource = str | os.PathLike[str] | Sequence[Upload]
OTHER_TOML = ("map.toml", "deck.toml")


class LessonBundle(NamedTuple):
    lesson: Upload
    files: dict[str, Member]
    """By their paths from the lesson's own folder, in lower case."""

    def file(self, name: str) -> Upload:
        if (member := self.files.get(_relative(name))) is None:
            advice = (
                suggestion(name, self.files) or " Keep it beside the lesson, and zip them together to upload."
            )
            raise InputError(f"No file called {name!r} came with the lesson.{advice}")
        return Upload(PurePosixPath(member.name).name, member.read())

    def map_files(self, name: str) -> list[Upload]:
        """A file, or all that is in a folder. A map.toml stands for its folder."""
        path = PurePosixPath(_relative(name))
        folder = path.parent if path.name == "map.toml" else path
        inside = [other for other in self.files if PurePosixPath(other).parent == folder]
        if len(inside) > MOST_FILES or sum(self.files[other].size for other in inside) > LARGEST:
            raise too_large(name)
        if not folder.name:  # the lesson's own folder also holds its games
            inside = [other for other in inside if not other.endswith(".json")]
        return [self.file(other) for other in inside or [name]]


def _relative(name: str) -> str:
    return str(PurePosixPath(name.replace("\\", "/").lower()))


def _is_lesson_name(name: str) -> bool:
    """Notepad adds .txt."""
    name = PurePosixPath(name).name.lower().removesuffix(".txt")
    return name.endswith(".toml") and name not in OTHER_TOML


def _on_disk(folder: Path) -> list[Member]:
    """Its files and those of its folders, but no link to elsewhere."""
    found = []
    for member in folder_members(folder):
        if (folder / member.name).is_symlink():
            continue
        if not member.name.endswith("/"):
            found.append(member)
            continue
        with suppress(InputError):
            found += [
                inner._replace(name=member.name + inner.name)
                for inner in folder_members(folder / member.name)
                if not (inner.name.endswith("/") or (folder / member.name / inner.name).is_symlink())
            ]
    return found


def open_bundle(source: LessonSource) -> LessonBundle:
    """From the path of a TOML file, a zip or a folder, or from uploads."""
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.expanduser(source))
        if os.path.isdir(path):
            return _pick_lesson(str(path), _on_disk(path))
        source = [Upload(path.name, read_bytes(path, LARGEST))]
        if not is_zip(source[0].data):
            return _around(source[0], _on_disk(path.parent))
    members = []
    for file in source:
        # A zip that comes with a TOML file is its map.
        if is_zip(file.data) and len(source) == 1:
            members += zip_members(file)
        else:
            members.append(Member(file.name, len(file.data), partial(bytes, file.data)))
    if len(source) == 1 and not is_zip(source[0].data):
        return _around(source[0], [])
    return _pick_lesson(", ".join(file.name for file in source), members)


def _pick_lesson(name: str, members: Sequence[Member]) -> LessonBundle:
    found = [member for member in members if _is_lesson_name(member.name)]
    if not found:
        raise InputError(f"{name}: it holds no lesson, which is a file such as lesson.toml.")
    if len(found) > 1:
        raise InputError(
            f"{name}: it holds both {found[0].name} and {found[1].name}. Give one lesson at a time."
        )
    return _around(Upload(found[0].name, found[0].read()), members)


def _around(lesson: Upload, members: Sequence[Member]) -> LessonBundle:
    folder = lesson.name[: lesson.name.rfind("/") + 1]
    inside = (m for m in members if m.name.startswith(folder) and not _is_lesson_name(m.name))
    files = {_relative(member.name.removeprefix(folder)): member for member in inside}
    return LessonBundle(lesson._replace(name=lesson.name.removeprefix(folder)), files)


def is_lesson(source: str) -> bool:
    """As against a map or a deck, either of which may have a stray TOML file beside it."""
    if _is_lesson_name(source) and not os.path.isdir(source):
        return True
    try:
        if os.path.isdir(source):
            members = folder_members(Path(source))
        else:
            members = zip_members(Upload(source, read_bytes(source, LARGEST)))
        texts = (member.read().replace(b"\0", b"") for member in members if _is_lesson_name(member.name))
        return any(re.search(rb"(?i)\[\s*steps?\s*\]", text) for text in texts)
    except InputError:
        return False
