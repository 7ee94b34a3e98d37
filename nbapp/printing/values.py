"""The look-up table of what each pair of cities is worth, tiled over as many pages as it needs."""

from __future__ import annotations

from collections.abc import Sequence

from nbapp.alphabet import alphabetical
from nbapp.board.map import Map
from nbapp.games.rails.pairing import why_invalid
from nbapp.printing.paper import FAINT, SOFT, Box, Paper

# These fill a Letter page's height and an A4 page's width, the smaller of each.
MOST_ROWS, MOST_CHARACTERS = 50, 116
_NAMES, _GROUP = 25.0, 4
_STRIPE, _INVALID = (242, 240, 236), (190, 186, 180)


def _bands(cities: int, most: int) -> list[range]:
    """Runs of nearly equal length."""
    runs = -(-cities // most)
    return [range(cities * i // runs, cities * (i + 1) // runs) for i in range(runs)]


class ValueTable:
    def __init__(self, board: Map, value: str = "spaces") -> None:
        self.board, self.value = board, value
        # No two cities are further apart than their two paths to the first, which spares a search from each.
        bound = 2 * max(board.distance(board.cities[0], city, value) for city in board.cities)
        if len(board.cities) <= 2 * MOST_ROWS:
            bound = max(board.distance(a, b, value) for a in board.cities for b in board.cities)
        self.characters = max(2, len(str(bound))) + 1
        down = _bands(len(board.cities), MOST_ROWS)
        across = _bands(len(board.cities), MOST_CHARACTERS // self.characters)
        self.halved = len(down) > 1
        self.tiles = [(rows, columns) for rows in down for columns in across if columns[-1] >= rows[0]]
        """The cities of each page. A page that would only mirror another is left out."""

    def draw(self, paper: Paper) -> None:
        cities = alphabetical(self.board.cities)
        note = f"The fewest {'train spaces' if self.value == 'spaces' else 'links'} between two cities. "
        note += "A dark square is not a valid ticket: one city, or two that are next to each other."
        note += " Find the earlier name at the side." * self.halved
        for rows, columns in self.tiles:
            heading = f"{self.board.name}: ticket values"
            if len(self.tiles) > 1:
                spans = [f"{cities[run[0]]} to {cities[run[-1]]}" for run in (rows, columns)]
                heading += f", {' with '.join(spans if self.halved else spans[1:])}"
            room = paper.sheet(heading, note=note)
            self._tile(paper, room, [cities[i] for i in rows], [cities[i] for i in columns])

    def _tile(self, paper: Paper, room: Box, rows: Sequence[str], columns: Sequence[str]) -> None:
        height = min(8.0, (room.h - _NAMES) / len(rows))
        width = min(min(height * 0.43, 2.6) * self.characters, (room.w - _NAMES) / len(columns))
        height = min(height, max(width, 5.5))
        grid = Box(room.x + _NAMES, room.y + _NAMES, width * len(columns), height * len(rows))
        size = min(12, min(width, height) * 1.7)
        self._shade(paper, grid, rows, columns)
        for i, city in enumerate(rows):
            paper.fit(city, Box(room.x, grid.y + i * height, _NAMES - 1, height), size, align=1)
        for i, city in enumerate(columns):
            with paper.rotation(90, grid.x + i * width, grid.y):
                paper.fit(city, Box(grid.x + i * width + 1, grid.y, _NAMES - 1, width), size, align=0)
        # A row is one line of evenly spaced digits: a thousand cities make half a million numbers.
        pitch = width / self.characters
        paper.use("digits", 1)
        paper.use("digits", pitch / paper.get_string_width("0"))
        for i, city in enumerate(rows):
            values = (self.board.distance(city, other, self.value) for other in columns)
            line = " ".join(f"{value:>{self.characters - 1}}" for value in values)
            paper.say(line, grid.x + pitch / 2, grid.y + (i + 0.5) * height)

    def _shade(self, paper: Paper, grid: Box, rows: Sequence[str], columns: Sequence[str]) -> None:
        width, height = grid.w / len(columns), grid.h / len(rows)
        paper.set_fill_color(*_STRIPE)
        for i in range(0, len(rows), 2):
            paper.rect(grid.x - _NAMES, grid.y + i * height, grid.w + _NAMES, height, "F")
        paper.set_fill_color(*_INVALID)
        for i, city in enumerate(rows):
            for j, other in enumerate(columns):
                if why_invalid(self.board, city, other):
                    paper.rect(grid.x + j * width, grid.y + i * height, width, height, "F")
        for j in range(len(columns) + 1):
            paper.pen(*((0.2, SOFT) if j % _GROUP == 0 or j == len(columns) else (0.1, FAINT)))
            paper.line(grid.x + j * width, grid.y - _NAMES, grid.x + j * width, grid.y + grid.h)
