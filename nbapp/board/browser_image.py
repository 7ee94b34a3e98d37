"""The little of Pillow's Image that a map's picture needs, done in the static site by pictures.js."""

from typing import IO

import browser_pictures

from nbapp.formats.pictures import PictureHeader


class BrowserImage:
    def __init__(self, data: bytes, header: PictureHeader) -> None:
        """Upright and on white. It raises ValueError if the file is damaged."""
        if (canvas := browser_pictures.decode(data, header.orientation)) is None:
            raise ValueError("The picture cannot be decoded.")
        self._canvas = canvas

    @property
    def size(self) -> tuple[int, int]:
        return self._canvas.width, self._canvas.height

    def thumbnail(self, size: tuple[int, int]) -> None:
        if (scale := min(most / side for most, side in zip(size, self.size, strict=True))) < 1:
            self._canvas = browser_pictures.resize(
                self._canvas, *(max(1, round(n * scale)) for n in self.size)
            )

    def save(self, file: IO[bytes], format: str, quality: int, optimize: bool) -> None:
        file.write(browser_pictures.encode(self._canvas, quality).to_bytes())
