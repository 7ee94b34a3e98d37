"""Whether this is the static site, where Python runs in the browser, and what to say of things that cannot."""

import os

from nbapp.errors import InputError

VARIABLE = "BRANCHLINE_SITE"
"""The site sets it to 1 as it starts. A test may too."""


class NeedsInstall(InputError):
    """The installed program can do this, and the static site cannot."""


def in_static_site() -> bool:
    return os.environ.get(VARIABLE) == "1"


def why_not_here(what: str) -> str | None:
    """In the static site, the sentence to show in place of `what`, such as "Printing". Elsewhere, None."""
    if not in_static_site():
        return None
    return (
        f"{what} needs Branchline installed on a computer, not this website. Get Branchline’s folder from "
        "whoever runs this site, and run “python run.py” in it. Games and maps downloaded here open there."
    )
