"""How much of the machine a long computation may take."""

import os


def shared() -> bool:
    """Whether other people's pages are served from this machine too."""
    return os.environ.get("BRANCHLINE_SHARED") == "1"


def _cores() -> int:
    from loky import cpu_count  # unlike os.cpu_count, it respects a container's quota

    return int(cpu_count())


def default_workers() -> int:
    """The processes for one experiment."""
    return max(1, _cores() // 8) if shared() else _cores()


def jobs_at_once() -> int:
    """On a shared server, this many jobs fill half the cores and leave the rest to the pages."""
    return max(1, _cores() // 2 // default_workers())
