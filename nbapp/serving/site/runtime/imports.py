"""Imports in the browser: packages that are unpacked when first wanted, and those that the site lacks."""

import importlib
import sys
from collections.abc import Callable, Iterable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from nbapp.static_site import NeedsInstall, why_not_here

ABSENT = ("fpdf", "highspy", "pandas", "PIL", "plotly", "pymupdf_fonts")
"""They have no WebAssembly build on PyPI, or serve only what has none."""


class AbsentPackage(NeedsInstall, ModuleNotFoundError):
    """A library that can do without the package goes on. Anywhere else, the page shows how to get it."""


class PackFinder:
    """Last in `sys.meta_path`, so it hears only of what has not been found."""

    def __init__(self, packs: Iterable[str], unpack: Callable[[str], object]) -> None:
        self.packs, self.unpack = set(packs), unpack

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in ABSENT:
            raise AbsentPackage(why_not_here("That"))
        if name not in self.packs:
            return None
        if not self.unpack(name):
            raise NeedsInstall("Part of the site did not arrive. Check the connection, and reload the page.")
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


def stand_in_for_ipython() -> None:
    """ipywidgets imports IPython, which takes seconds, only to learn that it is not running in it."""
    names = dict.fromkeys(("get_ipython", "display", "clear_output", "InteractiveShell"), lambda *_: None)
    for name in ("IPython", "IPython.display", "IPython.core", "IPython.core.interactiveshell"):
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(names)
