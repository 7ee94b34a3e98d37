"""The icon and the manifest, with which a phone puts the site on its home screen."""

import io
import json
from collections.abc import Mapping

from PIL import Image, ImageDraw

from nbapp.figures.style import ACCENT, PAPER

SIDES = (192, 512)
FORK, ENDS = (46, 50), ((26, 50), (70, 32), (70, 68))
"""In hundredths, inside the circle that a phone may crop the icon to."""


def icon(side: int) -> bytes:
    """A line that branches."""
    image = Image.new("RGB", (2000, 2000), ACCENT)
    pen = ImageDraw.Draw(image)
    for x, y in ENDS:
        pen.line([20 * FORK[0], 20 * FORK[1], 20 * x, 20 * y], PAPER, 110)
    for (x, y), radius in ((FORK, 55), *((end, 140) for end in ENDS)):
        pen.ellipse([20 * x - radius, 20 * y - radius, 20 * x + radius, 20 * y + radius], PAPER)
    image.resize((side, side), Image.Resampling.LANCZOS).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def manifest(urls: Mapping[str, str]) -> bytes:
    icons = [
        {"src": urls[f"icon-{n}.png"], "sizes": f"{n}x{n}", "type": "image/png", "purpose": "any maskable"}
        for n in SIDES
    ]
    looks = {"display": "standalone", "background_color": PAPER, "theme_color": PAPER, "icons": icons}
    return json.dumps({"name": "Branchline", "start_url": ".", "scope": ".", **looks}).encode()
