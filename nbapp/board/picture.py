"""The picture behind a map: checked, scaled down, and kept as JPEG."""

from __future__ import annotations

import base64
import io
import re
import sys
import warnings
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from nbapp.errors import InputError
from nbapp.formats.pictures import JPEG, PNG, picture_header

if TYPE_CHECKING:
    from PIL.Image import Image

    from nbapp.board.browser_image import BrowserImage

MOST_PIXELS = 50_000_000
LONGEST_SIDE, LARGEST = 1_600, 600_000
"""Of a picture as it is kept, in pixels and bytes."""
RECORD_SIDE, RECORD_LARGEST = 800, 50_000
"""Of the copy in a game's record."""
OPACITY = 0.35
"""Behind a board that is played on."""

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass(frozen=True)
class Picture:
    encoded: str
    """The JPEG file in base64."""
    box: Box
    """Where it lies, in the units of the cities' x and y."""

    def __post_init__(self) -> None:
        if len(self.encoded) > LARGEST * 4 / 3 + 4 or not re.fullmatch(
            r"/9j/[\w+/]+={0,2}", self.encoded, re.A
        ):
            raise InputError(f"A map's picture is a JPEG file of up to {LARGEST // 1000} KB, in base64.")
        if min(self.box[2:]) <= 0:
            raise InputError("A map's picture needs a width and a height above 0.")

    @property
    def jpeg(self) -> bytes:
        return base64.b64decode(self.encoded + "==")

    @property
    def url(self) -> str:
        return f"data:image/jpeg;base64,{self.encoded}"

    def covering(self, box: Box) -> Picture:
        """Centred on a box and just large enough to cover it, with its shape kept."""
        (left, top, width, height), shape = box, self.box[2] / self.box[3]
        wide = max(width, height * shape)
        fitted = left + (width - wide) / 2, top + (height - wide / shape) / 2, wide, wide / shape
        left, top, width, height = (float(f"{side:.8g}") for side in fitted)
        return replace(self, box=(left, top, width, height))


def read_picture(name: str, data: bytes, side: int = LONGEST_SIDE, largest: int = LARGEST) -> Picture:
    """A PNG or JPEG file, upright, on white, and without a camera's notes. Its box is its size in pixels."""
    image, is_plain_jpeg = _decoded(name, data)
    if not (is_plain_jpeg and max(image.size) <= side and len(data) <= largest):
        while True:
            image.thumbnail((side, side))
            image.save(file := io.BytesIO(), "JPEG", quality=75, optimize=True)
            if len(data := file.getvalue()) <= largest:
                break
            side = int(max(image.size) * 0.8)
    width, height = map(float, image.size)
    return Picture(base64.b64encode(data).decode(), (0.0, 0.0, width, height))


def _decoded(name: str, data: bytes) -> tuple[Image | BrowserImage, bool]:
    """The pixels, and whether the file is an RGB JPEG that holds nothing else."""
    if not data.startswith((PNG, JPEG)):
        raise InputError(f"{name}: not a PNG or JPEG picture. Save it as one of those.")
    try:
        header = picture_header(data)
        if header.width * header.height > MOST_PIXELS:
            raise InputError(f"{name}: over the limit of {MOST_PIXELS // 1_000_000} million pixels.")
        if sys.platform == "emscripten":
            from nbapp.board.browser_image import BrowserImage

            return BrowserImage(data, header), header.plain_jpeg
        return _by_pillow(data), header.plain_jpeg
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError):
        raise InputError(f"{name}: the picture is damaged.") from None


def _by_pillow(data: bytes) -> Image:
    from PIL import Image, ImageOps

    with warnings.catch_warnings(action="ignore"):  # of damaged camera notes
        file = Image.open(io.BytesIO(data), formats=("JPEG", "PNG"))
        file.thumbnail((2 * LONGEST_SIDE, 2 * LONGEST_SIDE))
        image = ImageOps.exif_transpose(file)
        if image.mode == "I;16":  # or converting would clip it to white
            image = image.point(lambda grey: grey / 256)
        image = image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


@lru_cache(maxsize=4)
def small_copy(picture: Picture) -> Picture:
    """For a game's record, since every game holds its own map."""
    if len(picture.jpeg) <= RECORD_LARGEST:
        return picture
    return replace(
        read_picture("The map's picture", picture.jpeg, RECORD_SIDE, RECORD_LARGEST), box=picture.box
    )
