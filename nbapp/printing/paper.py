"""A PDF with its own fonts, and text that fits where it is put. Lengths are in millimetres."""

from __future__ import annotations

import shutil
import tempfile
import textwrap
import unicodedata
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

import pymupdf_fonts
from fpdf import FPDF
from fpdf.drawing_primitives import Transform

from nbapp.english import listing
from nbapp.errors import InputError, unknown

Colour = tuple[int, int, int]
INK, SOFT, FAINT, WHITE = (34, 30, 26), (104, 98, 90), (200, 196, 190), (255, 255, 255)
PAPERS = ("a4", "letter", "a3")
POINT = 25.4 / 72
MARGIN = 10.0
# The fonts' codes in their package: FiraGO regular and bold, and Cascadia Mono.
_FACES = {"plain": "figo", "bold": "figbo", "digits": "cascadia"}
_CAPITAL, _LEADING, _MOST_NAMED = 0.69, 1.15, 5


def rgb(code: str) -> Colour:
    """From '#rrggbb'."""
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def centre(self) -> complex:
        return complex(self.x + self.w / 2, self.y + self.h / 2)

    def holds(self, point: complex) -> bool:
        return self.x <= point.real <= self.x + self.w and self.y <= point.imag <= self.y + self.h

    def meets(self, other: Box) -> bool:
        gap = other.centre - self.centre
        return 2 * abs(gap.real) <= self.w + other.w and 2 * abs(gap.imag) <= self.h + other.h

    def moved(self, by: complex) -> Box:
        return self._replace(x=self.x + by.real, y=self.y + by.imag)

    def inset(self, gap: float) -> Box:
        return Box(self.x + gap, self.y + gap, self.w - 2 * gap, self.h - 2 * gap)

    def split(self, top: float) -> tuple[Box, Box]:
        """The upper part, so high, and the rest."""
        return self._replace(h=top), Box(self.x, self.y + top, self.w, self.h - top)


class Paper(FPDF):
    """Write with `say` and `fit`, which note what cannot be printed; end with `finish`."""

    def __init__(self, title: str, size: str = "a4", font: str | Path | None = None) -> None:
        """`font` is a font file to use for words, for a script that the built-in one lacks."""
        if size not in PAPERS:
            raise unknown("paper size", size, PAPERS)
        super().__init__(format=size)
        self.set_title(title)
        self.set_creator("Branchline")
        self.set_auto_page_break(False)
        self.alias_nb_pages(None)  # type: ignore[arg-type]  # or "{nb}" in a name would become the page count
        self._lacking: dict[str, set[str]] = {}
        self._unshaped: set[str] = set()
        # fpdf2 reads fonts only from files, and keeps them open until the end.
        self._folder = Path(tempfile.mkdtemp(prefix="branchline-"))
        self._tidy = weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self._own_font = font is not None
        if font is not None:
            self._add_own(font)

    def _add_own(self, font: str | Path) -> None:
        try:
            self.add_font("own", fname=font)
        except FileNotFoundError:
            raise InputError(f"{font}: there is no such font file.") from None
        except Exception:  # a damaged font can fail in any of fontTools' readers
            raise InputError(f"{font}: cannot be read as a TrueType or OpenType font.") from None

    def use(self, face: str, size: float) -> None:
        """Choose `plain`, `bold` or `digits` (all one width), at a size in points."""
        if self._own_font and face != "digits":
            face = "own"
        elif face not in self.fonts:
            file = self._folder / f"{face}.ttf"
            file.write_bytes(pymupdf_fonts.myfont(_FACES[face]))
            self.add_font(face, fname=file)
        self.set_font(face, size=size)

    def sheet(self, heading: str, wide: bool = False, note: str = "") -> Box:
        """Start a page under a heading, and give the room that is left."""
        self.add_page(orientation="L" if wide else "P")
        top, rest = Box(0, 0, self.w, self.h).inset(MARGIN).split(13 if note else 9)
        self.fit(heading, top._replace(h=7), 13, "bold", align=0)
        self.fit(note, Box(top.x, top.y + 7, top.w, 4), 8, colour=SOFT, align=0)
        return rest

    def printable(self, text: str) -> str:
        """The text with a question mark for each character that the current font lacks."""
        if text.isascii() and text.isprintable() and not self._own_font:
            return text
        text = " ".join(unicodedata.normalize("NFC", text).split())
        known = self.current_font.cmap  # type: ignore[union-attr]
        if lacking := {letter for letter in text if ord(letter) not in known}:
            self._lacking[text] = lacking
        if any(map(_needs_shaping, set(text) - lacking)):
            self._unshaped.add(text)
        return "".join("?" if letter in lacking else letter for letter in text)

    def say(self, text: str, x: float, y: float, colour: Colour = INK, align: float = 0) -> None:
        """One line in the current font, with its middle at `y`. `align` is 0 for left and 1 for right."""
        if text := self.printable(text):
            self.set_text_color(*colour)
            left = x - align * self.get_string_width(text) if align else x
            self.text(left, y + self.font_size * _CAPITAL / 2, text)

    def fit(
        self, text: str, box: Box, size: float, face: str = "plain", colour: Colour = INK, align: float = 0.5
    ) -> None:
        """The whole text within a box, broken into lines and made smaller as need be."""
        self.use(face, 1)
        text = self.printable(text)

        def largest(lines: list[str]) -> float:
            widest = max(map(self.get_string_width, lines)) or POINT
            return min(size, box.w / widest, box.h / (len(lines) * _LEADING * POINT))

        lines = max(_wrappings(text), key=largest)
        self.use(face, largest(lines))
        for i, line in enumerate(lines):
            y = box.y + box.h / 2 + (i - (len(lines) - 1) / 2) * self.font_size * _LEADING
            self.say(line, box.x + align * box.w, y, colour, align)

    def pen(self, width: float, colour: Colour = INK, fill: Colour = WHITE) -> None:
        self.set_line_width(width)
        self.set_draw_color(*colour)
        self.set_fill_color(*fill)

    def placed(self, origin: complex, scale: float = 1) -> AbstractContextManager[None]:
        """Within this, whatever is drawn is scaled, and measured from `origin`."""
        return self.transform(Transform.scaling(scale, scale).translate(origin.real, origin.imag))

    def svg(self, elements: str, side: float, box: Box) -> None:
        """Draw SVG elements, which lie in a square of so many units."""
        start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">'
        self.image(f"{start}{elements}</svg>".encode(), *box)

    @property
    def warnings(self) -> list[str]:
        """What did not print as it is written."""
        found = []
        if self._lacking:
            letters = sorted(set().union(*self._lacking.values()))
            found.append(
                f"The font lacks {_some([f'{c} (U+{ord(c):04X})' for c in letters])}, so a question mark is "
                f"printed instead in {_some(sorted(self._lacking))}. "
                "To print with another font, run: branchline cards --font FILE"
            )
        if self._unshaped:
            found.append(
                "Letters are printed one by one from left to right, "
                f"which is wrong for the script of {_some(sorted(self._unshaped))}."
            )
        return found

    def finish(self) -> bytes:
        try:
            return bytes(self.output())
        finally:
            self._tidy()


def _needs_shaping(letter: str) -> bool:
    """Right-to-left scripts, and those of India, whose letters join or change places."""
    return unicodedata.bidirectional(letter) in ("R", "AL") or "\u0900" <= letter <= "\u0dff"


def _some(words: list[str]) -> str:
    more = len(words) - _MOST_NAMED
    return listing([*words[:_MOST_NAMED], f"{more} more"] if more > 1 else words)


def _wrappings(text: str) -> Iterator[list[str]]:
    """The text on one line, then on more. Only a very long word is ever broken."""
    yield [text]
    for lines in (2, 3, 4):
        width = -(-len(text) // lines)
        while len(wrapped := textwrap.wrap(text, width or 1, break_long_words=width > 18)) > lines:
            width += 1
        if len(wrapped) > 1:
            yield wrapped
