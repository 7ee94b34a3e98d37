"""Where the maps and notebooks that ship with Branchline are."""

from pathlib import Path


def bundled(folder: str) -> Path:
    """`maps` or `notebooks`: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parent
    inside = package / "_data" / folder
    return inside if inside.is_dir() else package.parent / folder
