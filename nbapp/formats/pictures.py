"""What the header of a JPEG or PNG file says, for where Pillow cannot be had."""

import struct
from typing import NamedTuple

PNG, JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
FRAMES, SCAN, EXIF, COMMENT = (0xC0, 0xC1, 0xC2), 0xDA, 0xE1, 0xFE
ORIENTATION = 0x0112


class PictureHeader(NamedTuple):
    width: int
    height: int
    orientation: int = 1
    """As Exif numbers them: 1 is upright."""
    plain_jpeg: bool = False
    """Whether it is a colour JPEG with no notes in it."""


def picture_header(data: bytes) -> PictureHeader:
    """It raises ValueError if the header is damaged."""
    try:
        return PictureHeader(*struct.unpack_from(">II", data, 16)) if data.startswith(PNG) else _jpeg(data)
    except struct.error:
        raise ValueError("The header is cut short.") from None


def _jpeg(data: bytes) -> PictureHeader:
    at, orientation, noted, frame = 2, 1, False, b""
    while (segment := struct.unpack_from(">xBH", data, at))[0] != SCAN:
        marker, length = segment
        body, at = data[at + 4 : at + 2 + length], at + (1 if marker == 0xFF else 2 + length)
        noted |= EXIF <= marker <= COMMENT
        if marker in FRAMES:
            frame = body
        elif marker == EXIF and body.startswith(b"Exif"):
            orientation = _orientation(body[6:])
    height, width, channels = struct.unpack_from(">xHHB", frame)
    return PictureHeader(width, height, orientation, channels == 3 and not noted)


def _orientation(tiff: bytes) -> int:
    """Damaged notes do not spoil a picture."""
    order = "little" if tiff.startswith(b"II") else "big"

    def number(at: int, size: int = 2) -> int:
        return int.from_bytes(tiff[at : at + size], order)  # type: ignore[arg-type]

    first = number(4, 4)
    entries = range(first + 2, first + 2 + 12 * number(first), 12)
    return next((number(at + 8) for at in entries if number(at) == ORIENTATION), 1)
