"""Where the maps and notebooks that ship with Branchline are, and where it keeps its data."""

import os
from pathlib import Path

from platformdirs import user_data_path


def bundled(folder: str) -> Path:
    """`maps` or `notebooks`: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parent
    inside = package / "_data" / folder
    return inside if inside.is_dir() else package.parent / folder


def home() -> Path:
    return Path(os.environ.get("BRANCHLINE_HOME") or user_data_path("branchline", appauthor=False)).resolve()


def data_file() -> Path:
    return home() / "branchline.sqlite"
