"""Branchline: play a game, step through it, and see why each thing happened.

The names in `__init__.pyi` load when first used, so `import nbapp` brings in no pandas, Plotly or widgets.
"""

import sys
from types import ModuleType

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Importing the module `nbapp.dashboard` must not hide the function of that name."""
        if name not in __all__ or not isinstance(value, ModuleType):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
