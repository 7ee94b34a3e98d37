"""List and read the files of a folder or a zip, within the limits on size."""

import io
import math
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from nbapp.errors import InputError
from nbapp.formats.files import read_bytes

LARGEST, MOST_FILES = 5_000_000, 200


class Upload(NamedTuple):
    """A file that has a name and contents, but no path."""

    name: str
    data: bytes


class Member(NamedTuple):
    """A file of a folder or a zip, not yet read. A folder's name ends in a slash."""

    name: str
    size: int
    read: Callable[[], bytes]


def too_large(name: str) -> InputError:
    return InputError(f"{name}: over the limit of {LARGEST // 1_000_000} MB unpacked, in {MOST_FILES} files.")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def folder_members(path: Path) -> list[Member]:
    def member(child: Path) -> Member:
        size = child.stat().st_size if child.is_file() else 0
        name = child.name + "/" if child.is_dir() else child.name
        return Member(name, size, partial(read_bytes, child, LARGEST) if size else bytes)

    try:
        return [member(child) for child in sorted(path.iterdir()) if not _is_litter(child.name)]
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from None


def workbook_pictures(file: Upload) -> list[Member]:
    return [m for m in zip_members(file, math.inf) if m.name.startswith("xl/media/") and m.size <= LARGEST]


def zip_members(file: Upload, largest: float = LARGEST) -> list[Member]:
    """Sizes are checked before anything is unpacked, and no more than the declared size is read."""
    damaged = InputError(f"{file.name}: cannot be unpacked. It is damaged, or has a password.")
    failures = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

    def read(member: zipfile.ZipInfo) -> bytes:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{file.name}: packed in an unusual way. Zip it again with Deflate.")
        try:
            return archive.open(member).read(member.file_size)
        except failures:
            raise damaged from None

    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except failures:
        raise damaged from None
    if sum(member.file_size for member in archive.infolist()) > largest:
        raise too_large(file.name)
    members = (
        Member(m.filename.replace("\\", "/"), m.file_size, partial(read, m)) for m in archive.infolist()
    )
    return [member for member in members if not (member.name.endswith("/") or _is_litter(member.name))]


def _is_litter(name: str) -> bool:
    """What editors and operating systems leave beside a file, and a read-me or a licence."""
    path = PurePosixPath(name.lower())
    hidden = any(part.startswith((".", "~$", "__macosx")) and part != ".." for part in path.parts)
    return (
        hidden or path.stem in ("readme", "license", "licence") or path.name in ("thumbs.db", "desktop.ini")
    )
