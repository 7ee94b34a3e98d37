"""Small helpers for writing sentences."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    """'1 train', '3 trains'."""
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def listing(words: Iterable[str], joiner: str = "and") -> str:
    """'a, b and c'."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def pair(cities: Iterable[str]) -> str:
    """'Denver–Omaha'."""
    return "–".join(cities)
