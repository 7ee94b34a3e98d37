"""How many processes a long computation may use."""

import os
import sys
from contextvars import ContextVar

IN_A_SLICE = ContextVar("in_a_slice", default=False)
"""True while a job that runs in slices is doing its work."""


def shared() -> bool:
    """Whether other people's pages are served from this machine too."""
    return os.environ.get("BRANCHLINE_SHARED") == "1"


def single_process() -> bool:
    """Whether work must stay in this process and thread, as it must in a browser."""
    return sys.platform == "emscripten" or os.environ.get("BRANCHLINE_JOBS") == "slices" or IN_A_SLICE.get()


def _cores() -> int:
    from loky import cpu_count  # unlike os.cpu_count, it respects a container's quota

    return int(cpu_count())


def default_workers() -> int:
    """The processes for one experiment."""
    if single_process():
        return 1
    return max(1, _cores() // 8) if shared() else _cores()


def jobs_at_once() -> int:
    """On a shared server, this many jobs fill half the cores and leave the rest to the pages."""
    return max(1, _cores() // 2 // default_workers())
