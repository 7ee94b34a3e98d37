"""The icon and the manifest, with which a phone puts the site on its home screen."""

import io
import json
from collections.abc import Mapping

from PIL import Image, ImageDraw

from nbapp.figures.style import ACCENT, PAPER

SIDES = (192, 512)
LINES = ((39, 25), (39, 75)), ((39, 62), (43, 55), (59, 47), (63, 41), (63, 33))
"""In hundredths, inside the circle that a phone may crop the icon to."""


def icon(side: int) -> bytes:
    """A line that branches."""
    image = Image.new("RGB", (2000, 2000), ACCENT)
    pen = ImageDraw.Draw(image)
    for line in LINES:
        points = [(20 * x, 20 * y) for x, y in line]
        pen.line(points, PAPER, 140, joint="curve")
        for x, y in points:
            pen.ellipse([x - 69, y - 69, x + 69, y + 69], PAPER)
    image.resize((side, side), Image.Resampling.LANCZOS).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def manifest(urls: Mapping[str, str]) -> bytes:
    icons = [
        {"src": urls[f"icon-{n}.png"], "sizes": f"{n}x{n}", "type": "image/png", "purpose": "any maskable"}
        for n in SIDES
    ]
    looks = {"display": "standalone", "background_color": PAPER, "theme_color": PAPER, "icons": icons}
    return json.dumps({"name": "Branchline", "start_url": ".", "scope": ".", **looks}).encode()
