"""From the bytes of a text file to rows of cells, whatever saved it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from nbapp.errors import InputError

Line = tuple[int, list[str]]
"""A row's number in its file, and its cells."""

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
OLD_ENCODINGS = {
    "cp1252": "Western European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1250": "Central European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
}
# Commas come late, because a file that uses another separator may have them in its numbers.
SEPARATORS = "\t;|,: "
UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\x00-\x08\x0e-\x1b\x7f\ufffe\uffff]")


def tidy(text: str) -> str:
    """Without stray spaces and invisible marks, and with each accented letter in one piece."""
    return " ".join(unicodedata.normalize("NFC", UNSEEN.sub("", text)).split())


def decoded(name: str, data: bytes, warn: Callable[[str, str], None]) -> str:
    """A file's text. Only Unicode identifies itself, so any other encoding is a guess, and says so."""
    try:
        text = data.decode(_unicode_form(data)).lstrip("\ufeff")
    except UnicodeDecodeError:
        encoding = _likeliest_encoding(data)
        text = data.decode(encoding, errors="replace")
        if "\0" not in text:
            warn(
                name,
                f"Not UTF-8, so read as {OLD_ENCODINGS.get(encoding, encoding)}, which gives "
                f"{', '.join(map(repr, _accented_words(text)[:3]))}. If that is wrong, save it as UTF-8.",
            )
    if "\0" in (text := text.rstrip("\0\x1a")):
        raise InputError(f"{name}: not a table. Use a CSV file, a zip of them or an .xlsx workbook.")
    return text


def _unicode_form(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _accented_words(text: str) -> list[str]:
    words = re.findall(r"[A-Za-z\x80-\U0010ffff]+", text[:200_000])
    return list(dict.fromkeys(word[:40] for word in words if not word.isascii()))


def _likeliest_encoding(data: bytes) -> str:
    """Detectors go wrong on a few accents among English words, so the usual suspects are tried first."""
    words = {name: _accented_words(data[:200_000].decode(name, "replace")) for name in OLD_ENCODINGS}
    odd = {name: sum(map(_looks_garbled, found)) / (len(found) or 1) for name, found in words.items()}
    best = min(odd, key=odd.__getitem__)
    if odd[best] > 0.5 and len(words[best]) > 3:
        from charset_normalizer import from_bytes

        if match := from_bytes(data[:200_000]).best():
            return match.encoding
    return best


def _looks_garbled(word: str) -> bool:
    letters = re.sub("[\xa0–—]|(?<=[A-Za-z])’(?=[A-Z]|s$)", "", word)
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in letters if not letter.isascii()}
    plain = any(letter.isascii() for letter in letters)
    return bool(scripts) and (
        not letters.isalpha()
        or scripts != {"LATIN" if plain or len(letters) < 3 else "CYRILLIC"}
        or any(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(letters))
        or bool(re.search("[A-Z][À-Þ][a-z]", letters) and "’" not in word)
        or (letters[0].islower() and not letters[0].isascii() and plain)
    )


def split_lines(name: str, text: str) -> Iterator[Line]:
    """The rows of a CSV file, split by whichever separator makes a table of it."""
    if declared := re.match(r'"?sep=(.)"?[ ,;\t]*(?=[\r\n])', text, re.IGNORECASE):
        return _split(name, text[declared.end() :], declared[1])
    sample = text[:20_000]
    rows = {separator: _full_rows(sample, separator) for separator in SEPARATORS}
    enough = max(rows.values()) / 2
    return _split(name, text, next((s for s in SEPARATORS if rows[s] > enough), ","))


def _full_rows(text: str, separator: str) -> float:
    widths = [sum(map(bool, cells)) for _, cells in islice(_split("", text, separator), 200)]
    return sum(1 if width > 2 else 0.4 for width in widths if width > 1)


def _split(name: str, text: str, separator: str) -> Iterator[Line]:
    if separator == " ":
        text = text.replace("\t", " ")
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if name and any(cell.count("\n") > 1 and cell.count(separator) > 3 for cell in cells):
                raise InputError(f"{name}, row {number}: a quotation mark is opened and not closed.")
            if cells:
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise InputError(f"{name}, row {number}: a cell is too long; is a quotation mark unclosed?") from None
