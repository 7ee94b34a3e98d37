"""Reading and writing users' files, with errors that name them."""

import os
from pathlib import Path

from nbapp.errors import InputError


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
