"""From the bytes of a text file to rows of cells, whatever saved it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from nbapp.errors import InputError
from nbapp.formats.problems import Warn
from nbapp.formats.sheets import Line

# Commas come late, because a file that uses another separator may have them in its names.
SEPARATORS = "\t;|,: "
SNIFFED_ROWS = 60
NUMBER_PAIR = re.compile(r"\d+(\|\d+|,\d+(?![\d|]))")
# What spreadsheets and editors save. With rarer ones on offer, a few accented names are often taken for them.
ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1250 cp1251 cp1252 cp1253 "
    "cp1254 cp1255 cp1256 cp1257 cp1258 cp874 cp932 cp949 gb18030 big5 mac-roman cp850 cp866 koi8-r"
)
INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u2060\ufeff\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufffe\uffff]"
)


def tidy(text: str) -> str:
    """Without stray spaces and invisible marks, and with each accented letter in one piece."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def decode_text(name: str, data: bytes, warn: Warn) -> str:
    """A file's text. Only Unicode identifies itself, so any other encoding is a guess, and says so."""
    import chardet

    found = chardet.detect(data, include_encodings=ENCODINGS.split(), max_bytes=len(data) + 1)
    if not (encoding := found["encoding"]):
        raise InputError(f"{name}: Not read: it is not text, but {found['mime_type']}.")
    text = data.decode(encoding, errors="replace").lstrip("\ufeff")
    if not (text.isascii() or encoding.lower().startswith("utf")):
        words = dict.fromkeys(re.findall(r"[A-Za-z\x80-\U0010ffff]+", text))
        samples = ", ".join([repr(word[:40]) for word in words if not word.isascii()][:3])
        warn(
            name,
            f"Not UTF-8, so read as {encoding}, which gives {samples}. If that is wrong, save it as UTF-8.",
        )
    return text


def split_lines(name: str, text: str) -> Iterator[Line]:
    """The rows of a CSV file. Excel's first line `sep=;` is obeyed."""
    if declared := re.match(r'"?sep=(.)"?[ ,;\t]*(?=[\r\n])', text, re.IGNORECASE):
        return _split(name, text[declared.end() :], declared[1])
    return _split(name, text, _separator(text))


def _separator(text: str) -> str:
    """The Sniffer gives up on a file with a title or with ragged rows, so it is asked row by row."""
    votes = Counter[str]()
    for row in (line[:300] for line in text[:50_000].splitlines()):
        # Spaces alone make a sentence or a name, unless there is a number too.
        marks = SEPARATORS if re.search(r"\d", row) else SEPARATORS.rstrip(" ")
        if votes.total() < SNIFFED_ROWS and sum(map(row.count, marks)) > 1:
            with suppress(csv.Error):  # 2,5 and a point such as 10|20 are single values
                votes[_sniffed(re.sub(r"\w+", "a", NUMBER_PAIR.sub("0", row)))] += 1
    return max(SEPARATORS, key=votes.__getitem__) if votes else ","


@lru_cache(maxsize=256)
def _sniffed(shape: str) -> str:
    """The separator of a row whose words are all "a". The Sniffer is slow, and such shapes repeat."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    return sniffer.sniff(shape, SEPARATORS).delimiter


def _split(name: str, text: str, separator: str) -> Iterator[Line]:
    if separator == " ":
        text = text.replace("\t", " ")
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if any(_swallowed_rows(cell, separator) for cell in cells):
                raise InputError(
                    f"{name}, row {number}: a quotation mark is opened and not closed. "
                    "If it is a ditto mark, write the word out."
                )
            if cells:
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise InputError(f"{name}, row {number}: a cell is too long; is a quotation mark unclosed?") from None


def _swallowed_rows(cell: str, separator: str) -> bool:
    if "\n" in cell and cell.startswith((separator, "\n")) and cell.count(separator) > 1:
        return True
    return cell.count("\n") > 1 and cell.count(separator) > 3
