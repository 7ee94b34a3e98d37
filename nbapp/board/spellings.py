"""One spelling for each city, however its rows spell it."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches

from nbapp.formats.problems import SEARCH_EFFORT
from nbapp.formats.rows import Row


def _letters(name: str) -> str:
    """Without accents or punctuation. Names with digits keep theirs: 1-11 is not 11-1."""
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name.casefold())))
    return (
        letters
        if len(letters) > 3 and letters.isascii() and not any(map(str.isdigit, name))
        else name.casefold()
    )


class Spellings:
    """Letter case never tells cities apart. Accents and punctuation do only where a row says so."""

    def __init__(
        self, names: Iterable[str], apart: Iterable[Collection[str]], known: Iterable[str] = ()
    ) -> None:
        """`apart` holds groups of names that are different cities; `known` spellings always win."""
        uses, known = Counter(names), set(known)
        uses.update(known)
        distinct = set()
        for group in apart:
            clashes = Counter(map(_letters, {name.casefold() for name in group}))
            distinct |= {bare for bare, n in clashes.items() if n > 1}
        alike = defaultdict(list)
        for name in uses:
            alike[name.casefold() if _letters(name) in distinct else _letters(name), _letters(name)].append(
                name
            )

        def rank(name: str) -> tuple[object, ...]:
            return name in known, name[:1].isupper() and not name.isupper(), uses[name], name.istitle()

        self._best = {
            name: best for group in alike.values() for best in [max(group, key=rank)] for name in group
        }
        self._told: set[str] = set()

    def city(self, row: Row, column: str) -> str:
        name = row.text(column)
        best = self._best.get(name, name)
        if best.casefold() != name.casefold() and name not in self._told:
            self._told.add(name)
            row.warn(f"{name!r} is read as {best!r}.")
        elif name and name not in self._told and all(unicodedata.category(c)[0] in "PZ" for c in name):
            self._told.add(name)
            row.warn(f"{name!r} has no letter or digit, and is read as a city's name.")
        return best


def lookalikes(neighbours: dict[str, set[str]]) -> Iterator[tuple[str, str]]:
    """Cities with few links whose name is nearly another's: probably one city, spelt two ways."""
    names = {city.casefold(): city for city in sorted(neighbours) if not any(map(str.isdigit, city))}
    suspects = sorted((c for c in names.values() if len(neighbours[c]) < 3), key=lambda c: len(neighbours[c]))
    told, effort = set(), SEARCH_EFFORT
    for city in suspects:
        same_initial = [name for name in names if name[0] == city.casefold()[0]]
        if (effort := effort - len(same_initial) * len(city) ** 2) < 0:
            return
        for near in get_close_matches(city.casefold(), same_initial, n=2, cutoff=0.84):
            if (other := names[near]) != city and other not in neighbours[city] and other not in told:
                told.add(city)
                yield city, other
