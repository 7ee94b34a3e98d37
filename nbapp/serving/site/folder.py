"""The folder that a site is written to. A new build replaces an earlier one's files, and never any other."""

import json
from contextlib import suppress
from pathlib import Path

from nbapp.errors import InputError
from nbapp.formats.problems import short_listing
from nbapp.serving.site.toolchain import Files

INDEX = "branchline-site.json"
"""It lists the files that builds have written."""
LEFT_ALONE = {".git", ".nojekyll", "CNAME", ".DS_Store", "Thumbs.db", "desktop.ini"}
"""Hosts and file managers put these there."""


def earlier_files(folder: Path) -> set[str]:
    """Those of an earlier build. It raises if the folder holds anything else."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: that is a file. Name a new or empty folder.")
    listed = set()
    with suppress(OSError, ValueError, TypeError):
        listed = {INDEX, *json.loads((folder / INDEX).read_bytes())}
    found = {
        path.relative_to(folder).as_posix()
        for pattern in ("*", "files/*")
        for path in folder.glob(pattern)
        if path.name not in LEFT_ALONE
    } - ({"files"} if listed else set())
    if others := sorted(found - listed):
        raise InputError(
            f"{folder}: it holds other files ({short_listing(others)}). Name a new or empty folder, "
            "or one that holds only an earlier site."
        )
    return found


def write_site(folder: Path, files: Files) -> None:
    """In the files' order, so that a page is never there before what it names."""
    earlier = earlier_files(folder)
    try:
        (folder / "files").mkdir(parents=True, exist_ok=True)
        (folder / INDEX).write_text(json.dumps(sorted({*earlier, *files})))  # in case this build is cut short
        for name, data in files.items():
            (folder / name).write_bytes(data)
        for name in earlier - {INDEX, *files}:
            (folder / name).unlink()
        (folder / INDEX).write_text(json.dumps(sorted(files)))
    except OSError as error:
        raise InputError(f"{error.filename or folder}: cannot be written ({error.strerror}).") from None
