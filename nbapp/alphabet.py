"""Names in the order that people look for them."""

import unicodedata
from collections.abc import Iterable

# Letters that Unicode does not spell as a plain letter and an accent.
_PLAIN = str.maketrans({"æ": "ae", "đ": "d", "ð": "d", "ı": "i", "ł": "l", "œ": "oe", "ø": "o", "þ": "th"})


def alphabetical(names: Iterable[str]) -> list[str]:
    """Case and accents aside, so that Łódź is not found after Zurich."""

    def key(name: str) -> tuple[str, str]:
        letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN))
        return "".join(letter for letter in letters if not unicodedata.combining(letter)), name

    return sorted(names, key=key)
