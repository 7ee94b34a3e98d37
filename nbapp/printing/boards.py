"""A map on paper: whole, with its names and lengths, or as a small backdrop for a card."""

from __future__ import annotations

import cmath
import io
import math
from collections.abc import Collection, Iterator
from statistics import median

from PIL import Image, ImageDraw

from nbapp.board.map import GREY, Link, Map, Track
from nbapp.board.picture import OPACITY
from nbapp.figures.geometry import Curve, geometry
from nbapp.figures.outline import LAND, outline
from nbapp.figures.style import SYMBOL_PATHS, SYMBOLS
from nbapp.printing.paper import FAINT, INK, POINT, WHITE, Box, Colour, Paper

TRACK_COLOURS: dict[str, Colour] = {
    "black": (50, 48, 46),
    "blue": (54, 116, 190),
    "green": (72, 150, 84),
    "orange": (236, 140, 48),
    "pink": (226, 132, 186),
    "red": (200, 56, 48),
    "white": WHITE,
    "yellow": (244, 210, 70),
    "grey": (178, 174, 168),
}
_DOTS_PER_MM = 24  # about 600 to the inch
_STEPS = 12
_SIDES = [
    *((0, -1), (0, 1), (1, 0), (-1, 0)),
    *(
        (across * x, down * y)
        for x, y in ((1, 1), (1.15, 0.5), (0.5, 1.3))
        for across in (1, -1)
        for down in (-1, 1)
    ),
]
_WORDS = 8  # how much worse it is for a name to cover words than a line


def is_wide(board: Map) -> bool:
    return geometry(board).width >= geometry(board).height


def fitted(board: Map, box: Box) -> dict[str, complex]:
    """Each city as x + yj, with the map as large as the box allows and in its middle."""
    at = geometry(board).cities
    low, high = (
        complex(end(p.real for p in at.values()), end(p.imag for p in at.values())) for end in (min, max)
    )
    scale = 1 / max((high - low).real / box.w, (high - low).imag / box.h)
    middle = complex(box.x + box.w / 2, box.y + box.h / 2)
    return {city: middle + (point - (low + high) / 2) * scale for city, point in at.items()}


def _typical_link(board: Map, at: dict[str, complex]) -> float:
    return median(abs(at[a] - at[b]) for a, b in (link.cities for link in board.links)) or 1.0


class Backdrop:
    """The bare network as one picture, which a PDF stores once however many cards show it."""

    def __init__(self, board: Map, width: float, height: float) -> None:
        self.at = fitted(board, Box(0, 0, width, height).inset(2.2))
        dot = min(0.5, _typical_link(board, self.at) / 8) * _DOTS_PER_MM
        image = Image.new("L", (round(width * _DOTS_PER_MM), round(height * _DOTS_PER_MM)), 255)
        draw = ImageDraw.Draw(image)
        dots = {city: (p.real * _DOTS_PER_MM, p.imag * _DOTS_PER_MM) for city, p in self.at.items()}
        for link in board.links:
            draw.line([dots[city] for city in link.cities], fill=175, width=max(2, round(dot / 2.5)))
        for x, y in dots.values():
            draw.ellipse((x - dot, y - dot, x + dot, y + dot), fill=125)
        file = io.BytesIO()
        image.save(file, "PNG")
        self._png = file.getvalue()

    def draw(self, paper: Paper, box: Box, *cities: str) -> list[complex]:
        """Draw it in a box of its own size, and say where these cities are."""
        paper.image(self._png, *box)
        return [self.at[city] + complex(box.x, box.y) for city in cities]


def draw_background(paper: Paper, board: Map, scale: float) -> None:
    """The map's picture, faded, or else its land and sea, at so many millimetres to a pixel."""
    shape = geometry(board)
    whole = Box(0, 0, shape.width * scale, shape.height * scale)
    if (picture := board.appearance.picture) and shape.picture_box:
        with paper.local_context(fill_opacity=OPACITY):
            paper.image(picture.jpeg, *Box(*(side * scale for side in shape.picture_box)))
    elif land := outline(board):
        with paper.rect_clip(*whole):
            paper.image(land.svg.replace(LAND, "#ffffff").encode(), *whole)  # white land spares ink


def draw_symbol(paper: Paper, card: str, centre: complex, size: float, ink: Colour) -> None:
    """The shape that stands for a card's colour. Grey has none."""
    if card in SYMBOLS:
        path = f'<path d="{SYMBOL_PATHS[SYMBOLS[card]]}" fill="#{bytes(ink).hex()}" fill-rule="evenodd"/>'
        paper.svg(path, 24, Box(-size / 2, -size / 2, size, size).moved(centre))


def draw_board(
    paper: Paper, board: Map, box: Box, *, colours: bool = True, heavy: Collection[int] = ()
) -> dict[str, complex]:
    """The map with its names and lengths; `heavy` links are drawn in black. Gives the cities' places.

    With colours, it has its background, and each track has its colour's name for a black and white printer.
    """
    at = fitted(board, box.inset(min(box.w, box.h) / 14))
    unit = min(2.0, _typical_link(board, at) / 13)
    if colours:
        (a, b), pixels = board.links[0].cities, geometry(board).cities
        scale = abs(at[a] - at[b]) / abs(pixels[a] - pixels[b])
        with paper.rect_clip(*box), paper.placed(at[a] - pixels[a] * scale):
            draw_background(paper, board, scale)
    # Links bow round cities and each other just as they do on the screen.
    curves = [
        Curve(at[link.cities[0]], at[link.cities[1]], geometry(board).curves[link.id].bend)
        for link in board.links
    ]
    for link, curve in zip(board.links, curves, strict=True):
        _draw_link(paper, link, curve, unit, colours, link.id in heavy)
    busy = dict.fromkeys(at.values(), _WORDS)
    covers = [[curve.at(step / _STEPS) for step in range(1, _STEPS)] for curve in curves]
    for link, curve in zip(board.links, curves, strict=True):
        busy |= dict.fromkeys(covers[link.id], 1)
        _draw_length(paper, link, curve.at(0.5), unit)
        beside = (
            other for end in link.ends for _, other in board.neighbours[end][:_STEPS] if other != link.id
        )
        near = [point for other in beside for point in covers[other]]
        caption = _draw_caption(paper, link, curve, unit, near) if colours else []
        covers[link.id] += caption
        busy |= dict.fromkeys(caption, _WORDS) | {curve.at(0.5): 5 * _WORDS}
    paper.pen(unit / 5, WHITE, INK)
    for point in at.values():
        paper.circle(point.real, point.imag, unit * 0.8, "DF")
    _draw_names(paper, at, unit, box, busy)
    return at


def _draw_link(paper: Paper, link: Link, curve: Curve, unit: float, colours: bool, heavy: bool) -> None:
    shares = [step / _STEPS for step in range(_STEPS + 1)] if curve.bend else [0, 1]
    for track in link.tracks:
        offset = unit * 0.75 * (track.track - (len(link.tracks) - 1) / 2)
        points = [curve.at(share, offset) for share in shares]
        inside = INK if heavy else TRACK_COLOURS[track.colour] if colours else FAINT
        for width, colour in [(0.6, INK)] * colours + [(0.48, inside)]:
            paper.pen(unit * width, colour)
            paper.polyline([(point.real, point.imag) for point in points])


def _draw_length(paper: Paper, link: Link, middle: complex, unit: float) -> None:
    paper.pen(unit / 12)
    paper.circle(middle.real, middle.imag, unit * 1.05, "DF")
    lengths = "/".join(dict.fromkeys(str(track.spaces) for track in link.tracks))
    paper.fit(lengths, Box(middle.real - unit, middle.imag - unit, 2 * unit, 2 * unit), unit * 4.4, "bold")


def _draw_caption(paper: Paper, link: Link, curve: Curve, unit: float, near: list[complex]) -> list[complex]:
    """The tracks' colours and kinds, along the link's clearer side. Gives points that the words cover."""
    words = " / ".join(dict.fromkeys(map(_caption, link.tracks)))
    if words == GREY:
        return []
    middle, along = curve.at(0.5), curve.direction(0.5)
    along *= math.copysign(1, along.real)  # never upside down
    paper.use("plain", unit * 2.7)
    width = paper.get_string_width(words)
    sides = {
        gap: [middle + along * (width * step / 4 + 1j * gap) for step in range(-2, 3)]
        for gap in (1.65 * unit, -1.75 * unit)
    }
    gap = max(sides, key=lambda gap: min([1.6 * unit, *(abs(p - q) for p in sides[gap] for q in near)]))
    with paper.rotation(-math.degrees(cmath.phase(along)), middle.real, middle.imag):
        paper.say(words, middle.real, middle.imag + gap, align=0.5)
    return sides[gap]


def _caption(track: Track) -> str:
    kind = "" if track.kind == "plain" else track.kind + f" {track.locomotives}L" * bool(track.locomotives)
    return kind if kind and track.colour == GREY else f"{track.colour} {kind}".strip()


def _draw_names(
    paper: Paper, at: dict[str, complex], unit: float, frame: Box, hidden: dict[complex, int]
) -> None:
    """Each name goes on the side of its city where it hides least. `hidden` is what covering a point costs."""
    size = unit * 4.4
    paper.use("bold", size)
    for city, point in at.items():
        width = min(paper.get_string_width(paper.printable(city)), 22 * unit) + unit / 2
        near = {p: cost for p, cost in hidden.items() if abs(p - point) < width + 4 * unit}

        def harm(box: Box, near: dict[complex, int] = near) -> int:
            corners = complex(box.x, box.y), complex(box.x + box.w, box.y + box.h)
            covered = sum(cost for p, cost in near.items() if box.inset(-unit * 0.7).holds(p))
            return covered + 99 * (not all(map(frame.holds, corners)))

        box = min(_around(point, width, size * POINT * 1.2, unit * 1.1), key=harm)
        hidden |= {complex(box.x + box.w * i / 10, box.y + box.h / 2): 20 for i in range(-1, 12)}
        paper.set_fill_color(*WHITE)
        paper.rect(*box, "F")
        paper.fit(city, box, size, "bold")
        paper.use("bold", size)


def _around(point: complex, width: float, height: float, gap: float) -> Iterator[Box]:
    for across, down in _SIDES:
        reach = gap * (0.7 if across and down else 1)
        x, y = point.real + across * (reach + width / 2), point.imag + down * (reach + height / 2)
        yield Box(x - width / 2, y - height / 2, width, height)
