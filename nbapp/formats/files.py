"""Reading and writing users' files, with errors that name them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from nbapp.errors import InputError
from nbapp.folders import data_file

_inputs: set[str] | None = None
"""Inside `protect_inputs`, the files that have been opened for reading."""


def read_bytes(path: str | Path, largest: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from None
    if len(data) > largest:
        raise InputError(f"{path}: larger than the limit of {largest // 1_000_000} MB.")
    return data


def write_bytes(path: str | Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    if Path(path).resolve() == data_file():
        raise InputError(f"{path}: that is where Branchline keeps your saved games. Choose another name.")
    if _is_input(path):
        raise InputError(
            f"{path}: this command reads that file, so it will not overwrite it. Choose another name."
        )
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or device must not be replaced
            Path(path).write_bytes(data)
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}).") from None


@contextmanager
def protect_inputs() -> Iterator[None]:
    """Make `write_bytes` refuse any file that this process reads meanwhile, under any name and by any library."""
    global _inputs
    _watch_opens()
    outer, _inputs = _inputs, set()
    try:
        yield
    finally:
        _inputs = outer


@cache
def _watch_opens() -> None:
    """Once, since an audit hook cannot be removed."""

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _inputs is not None:
            path, _mode, flags = arguments
            if not isinstance(path, int) and not flags & os.O_WRONLY:
                with suppress(OSError):  # the current folder may be gone
                    _inputs.add(os.path.abspath(os.fsdecode(path)))

    sys.addaudithook(note)


def _is_input(path: str | Path) -> bool:
    if _inputs is None or not os.path.isfile(path):
        return False
    # A module's source is not opened when its bytecode is cached.
    sources = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
    others = (other for other in [*_inputs, *sources] if isinstance(other, str) and os.path.isfile(other))
    return any(os.path.samefile(path, other) for other in others)
