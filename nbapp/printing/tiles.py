"""The full-size board as one poster page, or tiled over sheets that overlap, after a plan of them."""

from __future__ import annotations

import math
from itertools import product
from string import ascii_uppercase

from nbapp.english import count
from nbapp.printing.full_board import FullBoard
from nbapp.printing.paper import INK, MARGIN, SOFT, WHITE, Box, Paper

OVERLAP, RULER = 10.0, 100
_STEPS = (
    "1. Print at actual size, on one side. The ruler on each sheet must measure 100 mm.",
    "2. Cut off each sheet's left and top margins, from one trim mark to the other. "
    "Those at the board's edge can stay.",
    "3. Start with A1. Lay each cut edge on the dashed line of the sheet before or above it, "
    f"which it overlaps by {OVERLAP:g} mm, and glue it.",
)


def _summary(full: FullBoard) -> str:
    return f"{full.frame.w / 10:.0f} × {full.frame.h / 10:.0f} cm, with spaces of {full.size}"


def draw_poster(paper: Paper, full: FullBoard) -> None:
    paper.add_page(orientation="P", format=(full.frame.w + 2 * MARGIN, full.frame.h + 2 * MARGIN))
    with paper.placed(complex(MARGIN, MARGIN)):
        full.draw(paper, full.frame)
    _foot(paper, f"{full.board.name}: {_summary(full)}.")


def draw_tiles(paper: Paper, full: FullBoard) -> None:
    """The sheets lie wide or tall, whichever takes fewer."""
    short, long = (side / paper.k - 2 * MARGIN for side in sorted((paper.dw_pt, paper.dh_pt)))
    tiles = min(_tiles(full.frame, long, short), _tiles(full.frame, short, long), key=len)
    _plan(paper, full, tiles)
    for name, tile in tiles.items():
        paper.add_page(orientation="L" if tile.w > tile.h else "P")
        window = tile._replace(x=MARGIN, y=MARGIN)
        with paper.rect_clip(*window), paper.placed(window.centre - tile.centre):
            full.draw(paper, tile)
        _trim_marks(paper, window, tile.x + tile.w < full.frame.w, tile.y + tile.h < full.frame.h)
        _foot(paper, f"{name} · {full.board.name}")


def _tiles(frame: Box, width: float, height: float) -> dict[str, Box]:
    """The part of the board on each sheet. Rows are lettered and columns numbered."""
    rows = math.ceil((frame.h - OVERLAP) / (height - OVERLAP))
    columns = math.ceil((frame.w - OVERLAP) / (width - OVERLAP))
    return {
        f"{ascii_uppercase[y]}{x + 1}": Box(x * (width - OVERLAP), y * (height - OVERLAP), width, height)
        for y, x in product(range(rows), range(columns))
    }


def _plan(paper: Paper, full: FullBoard, tiles: dict[str, Box]) -> None:
    note = f"{count(len(tiles), 'sheet')} make a board of {_summary(full)}."
    room = paper.sheet(f"{full.board.name}: plan of the sheets", full.frame.w > full.frame.h, note)
    steps, room = room.split(6 * len(_STEPS) + 3)
    for i, step in enumerate(_STEPS):
        paper.fit(step, steps._replace(y=steps.y + 6 * i, h=6), 10, align=0)
    *_, last = tiles.values()
    scale = min(room.w / (last.x + last.w), (room.h - 3) / (last.y + last.h))
    with paper.placed(complex(room.x, room.y), scale):
        full.draw(paper, full.frame)
    for name, tile in tiles.items():
        box = Box(*(side * scale for side in tile)).moved(complex(room.x, room.y))
        label = Box(-4, -2.5, 8, 5).moved(box.centre)
        paper.pen(0.25, INK, INK)
        paper.rect(*box)
        paper.rect(*label, "F")
        paper.fit(name, label.inset(0.4), 11, "bold", WHITE)
    _foot(paper, "")


def _trim_marks(paper: Paper, window: Box, more_across: bool, more_down: bool) -> None:
    """Marks where this sheet is cut, and dashed lines where the next ones' cut edges lie."""
    left, top, right, bottom = window.x, window.y, window.x + window.w, window.y + window.h
    paper.pen(0.2)
    paper.line(left, top - 6, left, top)
    paper.line(left, bottom, left, bottom + 6)
    paper.line(left - 6, top, left, top)
    paper.line(right, top, right + 6, top)
    paper.set_dash_pattern(1.5, 1.5)
    if more_across:
        paper.line(right - OVERLAP + 0.1, top, right - OVERLAP + 0.1, bottom)
    if more_down:
        paper.line(left, bottom - OVERLAP + 0.1, right, bottom - OVERLAP + 0.1)
    paper.set_dash_pattern()


def _foot(paper: Paper, words: str) -> None:
    """A ruler and a caption, in the part of the bottom margin that printers reach."""
    left, y = MARGIN + 4, paper.h - MARGIN + 4
    paper.pen(0.2)
    paper.line(left, y, left + RULER, y)
    for mark in range(0, RULER + 1, 10):
        paper.line(left + mark, y - (1.5 if mark % 50 else 2.5), left + mark, y)
    paper.use("plain", 8)
    paper.say(f"{RULER} mm", left + RULER + 2, y - 1.2, SOFT)
    start = left + RULER + 18
    paper.fit(words, Box(start, y - 3.2, paper.w - start - MARGIN, 4), 10, "bold", align=1)
