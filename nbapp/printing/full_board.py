"""The board to play on: the map as it is on screen, with a key below it and a score track round it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from nbapp.board.map import COLOURS, Map, Track
from nbapp.board.name_size import half_size
from nbapp.english import count, pair
from nbapp.errors import InputError
from nbapp.figures.geometry import Curve, Name, Space, geometry, place_names
from nbapp.figures.style import CARD_COLOURS
from nbapp.formats.problems import short_listing
from nbapp.games.rails.settings import rules_of
from nbapp.printing.boards import draw_background, draw_symbol
from nbapp.printing.paper import INK, POINT, SOFT, WHITE, Box, Paper, rgb
from nbapp.printing.spaces import SpaceSize, best_layout, least_scale, scale_for

LONGEST_SIDE, LARGEST_AREA = 3000, 3_000_000
"""In millimetres, and square millimetres."""
SCORES, SCORE_BAND, KEY_HEIGHT = 100, 16.0, 30.0
_LEAST_WIDTH, _LEAST_HEIGHT = 440.0, 220.0
_NAME_SHARE = 0.75
"""Of the room that a name has on screen, which would make letters as tall as a train is wide."""
_HALO = 2.0
"""The width of the white outline of a name's letters, in pixels."""
_RAIL, _WATER, _ROCK, _FIFTH = (160, 152, 140), (170, 208, 230), (125, 107, 87), (238, 230, 212)


def _frame(board: Map, scale: float) -> Box:
    """The whole board. A small map is padded, to leave the key and the score track their room."""
    width = max(board.placement.width * scale, _LEAST_WIDTH)
    height = max(board.placement.height * scale, _LEAST_HEIGHT)
    return Box(0, 0, width + 2 * SCORE_BAND, height + KEY_HEIGHT + 2 * SCORE_BAND)


def _check_size(board: Map, size: SpaceSize, scale: float, advice: str) -> None:
    *_, width, height = _frame(board, scale)
    if max(width, height) > LONGEST_SIDE or width * height > LARGEST_AREA:
        raise InputError(
            f"With spaces of {size}, {board.name} needs a board of at least {width / 1000:.1f} × "
            f"{height / 1000:.1f} m. The limit is {LARGEST_AREA / 1e6:g} square metres, "
            f"and {LONGEST_SIDE / 1000:g} m a side. {advice}"
        )


class FullBoard:
    """Lengths are in millimetres from the board's top left corner."""

    def __init__(self, board: Map, size: SpaceSize) -> None:
        self.board, self.size = board, size
        smaller = "Choose smaller spaces, or print the board on one page."
        _check_size(board, size, least_scale(size), smaller)  # before the slow work of placing the routes
        tightest = max(board.tracks, key=lambda track: scale_for(board, track, size))
        scale = max(least_scale(size), scale_for(board, tightest, size))
        short = f"{pair(tightest.cities)} is drawn short for its {count(tightest.spaces, 'space')}"
        _check_size(board, size, scale, f"{short}: move its cities apart, or choose smaller spaces.")
        self.layout = best_layout(board, size, scale)
        self.scale = self.layout.scale
        _check_size(board, size, self.scale, smaller)
        self.frame = _frame(board, self.scale)
        inside = self.frame.inset(SCORE_BAND)
        room, self._key = inside.split(inside.h - KEY_HEIGHT)
        self._corner = room.centre - complex(board.placement.width, board.placement.height) * self.scale / 2

    @property
    def warnings(self) -> list[str]:
        links = self.board.links
        places = [
            " and ".join(dict.fromkeys(pair(links[i].cities) for i in both))
            for both in sorted(self.layout.overlaps)
        ]
        advice = "Bend a route or move a city to part them."
        return [f"Spaces overlap on the full-size board, at {short_listing(places)}. {advice}"] * bool(places)

    def draw(self, paper: Paper, window: Box) -> None:
        """Whatever lies well outside the window is left out."""
        shown = window.inset(-max(self.size)).moved(-self._corner)
        with paper.placed(self._corner):
            draw_background(paper, self.board, self.scale)
            self._routes(paper, shown)
            self._cities(paper, shown)
        if window.meets(self._key):
            self._draw_key(paper)
        for score, cell in enumerate(self._score_cells()):
            if window.meets(cell):
                paper.pen(0.3, INK, WHITE if score % 5 else _FIFTH)
                paper.rect(*cell, "DF")
                paper.fit(str(score), cell.inset(1), 18, "plain" if score % 5 else "bold")

    def _routes(self, paper: Paper, shown: Box) -> None:
        for link, curve in enumerate(self.layout.curves):
            paper.pen(0.8, _RAIL)
            paper.polyline([(p.real, p.imag) for p in map(curve.at, (i / 16 for i in range(17)))])
            for track in self.board.links[link].tracks:
                if track.kind == "ferry":
                    self._water(paper, track)
        spaces = [
            (track, i, space)
            for track in self.board.tracks
            for i, space in enumerate(self.layout.spaces[track.id])
            if shown.holds(space.centre)
        ]
        for track, _, space in spaces:
            if track.kind == "tunnel":
                self._rock(paper, space)
        for track, i, space in spaces:
            paper.pen(0.3, INK, rgb(CARD_COLOURS[track.colour]))
            paper.polygon(_corners(space, self.size.width), style="DF")
            card = "locomotive" if i < track.locomotives else track.colour
            ink = WHITE if track.colour == "black" else INK
            draw_symbol(paper, card, space.centre, min(self.size) * (0.55 if card in COLOURS else 0.8), ink)

    def _water(self, paper: Paper, track: Track) -> None:
        spaces, reach = self.layout.spaces[track.id], self.size.length / 2 + 1
        first, last, centres = spaces[0], spaces[-1], (space.centre for space in spaces)
        line = [first.centre - first.direction * reach, *centres, last.centre + last.direction * reach]
        with paper.local_context(stroke_cap_style="butt"):
            paper.pen(self.size.width + 4, _WATER)
            paper.polyline([(point.real, point.imag) for point in line])

    def _rock(self, paper: Paper, space: Space) -> None:
        """Teeth along both sides of a space."""
        paper.pen(0.1, _ROCK, _ROCK)
        for step in range(-2, 3):
            tooth = Space(space.centre + space.direction * space.length * step / 5, space.direction, 2)
            paper.polygon(_corners(tooth, self.size.width + 3), style="DF")

    @cached_property
    def _names(self) -> dict[str, Name]:
        """Names keep their size beside the trains, so they are placed afresh on a board that has grown."""
        board, shape, zoom = self.board, geometry(self.board), self.scale / least_scale(self.size)
        curves = (Curve(curve.start * zoom, curve.end * zoom, curve.bend) for curve in shape.curves)
        return place_names(
            {city: shape.cities[city] * zoom for city in shape.names},
            zip(curves, (len(link.tracks) for link in board.links), strict=True),
            {city: complex(x, y) for city, x, y in board.appearance.labels},
            (0, 0, shape.width * zoom, shape.height * zoom),
        )

    def _cities(self, paper: Paper, shown: Box) -> None:
        for city, name in self._names.items():
            at, pixel = self.board.placement.cities[city] * self.scale, least_scale(self.size)
            paper.pen(self.size.city / 4)
            paper.circle(at.real, at.imag, self.size.city * 7 / 8, "DF")
            wide, tall = (half * pixel * _NAME_SHARE for half in half_size(name.lines))
            box = Box(-wide, -tall, 2 * wide, 2 * tall).moved(name.centre * pixel)
            if shown.meets(box):
                with paper.local_context(text_mode="STROKE", stroke_join_style="round"):
                    paper.pen(_HALO * pixel, WHITE)
                    _draw_lines(paper, name.lines, box)
                _draw_lines(paper, name.lines, box)

    def _score_cells(self) -> Iterator[Box]:
        """Clockwise from the top left corner. Each side starts with its corner."""
        band, inside = SCORE_BAND, self.frame.inset(SCORE_BAND)
        across = max(1, min(47, round((SCORES / 2 - 2) * inside.w / (inside.w + inside.h))))
        down = SCORES // 2 - 2 - across
        wide, tall, right = inside.w / across, inside.h / down, band + inside.w
        half = [
            Box(0, 0, band, band),
            *(Box(band + i * wide, 0, wide, band) for i in range(across)),
            Box(right, 0, band, band),
            *(Box(right, band + i * tall, band, tall) for i in range(down)),
        ]
        yield from half
        yield from (Box(self.frame.w - x - w, self.frame.h - y - h, w, h) for x, y, w, h in half)

    def _draw_key(self, paper: Paper) -> None:
        paper.pen(0.3)
        paper.rect(*self._key, "DF")
        x, y, width, height = self._key.inset(4)
        name, credit = Box(x, y, width * 0.2, height).split(11)
        paper.fit(self.board.name, name, 28, "bold", align=0)
        paper.fit(self.board.credit, credit, 10, colour=SOFT, align=0)
        self._draw_players(paper, Box(x + width * 0.21, y, width * 0.1, height))
        self._draw_points(paper, Box(x + width * 0.33, y, width * 0.25, height))
        self._draw_legend(paper, Box(x + width * 0.6, y, width * 0.4, height))

    def _draw_players(self, paper: Paper, box: Box) -> None:
        fewest, most = self.board.players
        players = f"{fewest} to " * (fewest < most) + count(most, "player")
        trains = count(rules_of(self.board).trains, "train") + " each"
        for row, words in zip(box.split(box.h / 2), (players, trains), strict=True):
            paper.fit(words, row, 14, "bold", align=0)

    def _draw_points(self, paper: Paper, box: Box) -> None:
        lengths = sorted({track.spaces for track in self.board.tracks} & self.board.points.keys())
        wide = min(16, (box.w - 22) / max(1, len(lengths)))
        rows = {"Spaces": lengths, "Points": [self.board.points[length] for length in lengths]}
        for row, (heading, numbers) in zip(box.split(box.h / 2), rows.items(), strict=True):
            paper.fit(heading, row._replace(w=20), 14, "bold", align=0)
            for i, number in enumerate(numbers):
                cell = Box(row.x + 22 + i * wide, row.y, wide, row.h)
                paper.pen(0.3, INK, _FIFTH if heading == "Spaces" else WHITE)
                paper.rect(*cell, "DF")
                paper.fit(str(number), cell.inset(wide / 12), 16, "bold")

    def _draw_legend(self, paper: Paper, box: Box) -> None:
        tracks = self.board.tracks
        swatches, notes = box.split(14)
        for i, colour in enumerate((*COLOURS, "grey")):
            swatch, name = Box(box.x + i * box.w / 9, box.y, min(18, box.w / 9 - 2), swatches.h).split(8)
            paper.pen(0.3, INK, rgb(CARD_COLOURS[colour]))
            paper.rect(*swatch, "DF")
            draw_symbol(paper, colour, swatch.centre, 5, WHITE if colour == "black" else INK)
            paper.fit(colour, name, 10)
        sentences = [
            "A grey route takes any one colour.",
            *["A star takes a locomotive."] * any(track.locomotives for track in tracks),
            *["A route with teeth is a tunnel."] * any(track.kind == "tunnel" for track in tracks),
        ]
        paper.fit(" ".join(sentences), notes, 11, align=0)


def _draw_lines(paper: Paper, lines: tuple[str, ...], box: Box) -> None:
    height = box.h / len(lines)
    for i, line in enumerate(lines):
        paper.fit(line, box._replace(y=box.y + i * height, h=height), height / POINT * 0.8, "bold")


def _corners(space: Space, width: float) -> list[tuple[float, float]]:
    steps = (complex(x * space.length, y * width) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    return [(p.real, p.imag) for p in (space.centre + step * space.direction for step in steps)]
