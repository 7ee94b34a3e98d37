"""The operating system's limits on sockets and their paths."""

import os
import sys
import tempfile
from contextlib import suppress

from nbapp.errors import InputError

MOST_VISITORS = 100
"""ZeroMQ allows a process about a thousand sockets, and each visitor takes several."""
MOST_ON_WINDOWS = 38
"""There the event loop watches 512 sockets at most. A visitor takes up to 12, and a teacher needs some."""
LONGEST_FOLDER = 36
"""In bytes. A Unix socket's path may have 103, and Voila and Jupyter add 65 to the folder's."""


def make_room_for(visitors: int) -> int:
    """Raise the limit on open files, and return the number of visitors that this system can take."""
    if not 1 <= visitors <= MOST_VISITORS:
        raise InputError(f"--visitors takes a number from 1 to {MOST_VISITORS}, not {visitors}.")
    if sys.platform == "win32":
        if visitors > MOST_ON_WINDOWS:
            warning = f"Windows has room for {MOST_ON_WINDOWS} visitors, not {visitors}."
            print(f"branchline: warning: {warning}", file=sys.stderr)
        return min(visitors, MOST_ON_WINDOWS)
    import resource

    # Each visitor takes about thirty sockets and pipes, and macOS allows a process only 256.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 1024 + 64 * visitors
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    return visitors


def can_hold_sockets(folder: str) -> bool:
    return os.name == "posix" and len(os.fsencode(folder)) <= LONGEST_FOLDER


def short_temp_folder() -> str:
    """The usual temporary folder, or /tmp if a socket's path would be too long there, as on macOS."""
    usual = tempfile.gettempdir()
    too_long = os.name == "posix" and not can_hold_sockets(f"{usual}/tmp12345678")
    return "/tmp" if too_long and os.access("/tmp", os.W_OK) else usual
