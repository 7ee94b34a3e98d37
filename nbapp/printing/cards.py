"""Cards to cut out: the red and blue city decks, and a map's printed tickets."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from nbapp.alphabet import alphabetical
from nbapp.board.map import Map, Ticket
from nbapp.printing.boards import Backdrop, is_wide
from nbapp.printing.paper import INK, SOFT, WHITE, Box, Paper

# The "mini American" size, for which sleeves are sold. Three by six fit both A4 and Letter.
LONG_SIDE, SHORT_SIDE, FEW, MANY = 63.0, 41.0, 3, 6
RED, BLUE, PALE_BLUE = (166, 32, 28), (24, 78, 150), (226, 238, 252)
_RIM, _BAND, _FOOT = 2.0, 8.5, 3.2


class CardSheets:
    """Draws one map's cards, which lie wide or tall as the map does."""

    def __init__(self, paper: Paper, board: Map) -> None:
        self.paper, self.board, self.wide = paper, board, is_wide(board)
        self.width, self.height = (LONG_SIDE, SHORT_SIDE) if self.wide else (SHORT_SIDE, LONG_SIDE)

    @cached_property
    def backdrop(self) -> Backdrop:
        _, picture, _ = self._parts(Box(0, 0, self.width, self.height))
        return Backdrop(self.board, picture.w, picture.h)

    def cities(self, colour: str) -> None:
        cities = alphabetical(self.board.cities)
        for city, box in zip(cities, self._slots(f"{colour} deck", len(cities)), strict=True):
            self._city(box, city, colour)

    def tickets(self) -> None:
        tickets = sorted(self.board.tickets, key=lambda ticket: ticket.long)
        for ticket, box in zip(tickets, self._slots("tickets", len(tickets)), strict=True):
            self._ticket(box, ticket)

    def _slots(self, title: str, cards: int) -> Iterator[Box]:
        """A place for each card, on as many new pages as it takes."""
        paper, columns, each = self.paper, FEW if self.wide else MANY, FEW * MANY
        for first in range(0, cards, each):
            paper.add_page(orientation="P" if self.wide else "L")
            here = min(each, cards - first)
            left = (paper.w - columns * self.width) / 2
            top = (paper.h - each // columns * self.height) / 2
            self._cut_marks(left, top, min(here, columns), -(-here // columns))
            words = f"{self.board.name}: {title}, cards {first + 1} to {first + here} of {cards}. Print at actual size."
            paper.fit(words, Box(left, top - 9.5, columns * self.width, 3.6), 7.5, colour=SOFT, align=0)
            for i in range(here):
                row, column = divmod(i, columns)
                yield Box(left + column * self.width, top + row * self.height, self.width, self.height)

    def _cut_marks(self, left: float, top: float, columns: int, rows: int) -> None:
        """Lines in the margins, and a cross at each corner that outlasts the first cuts."""
        paper, right, bottom = self.paper, left + columns * self.width, top + rows * self.height
        across = [left + i * self.width for i in range(columns + 1)]
        down = [top + i * self.height for i in range(rows + 1)]
        paper.pen(0.15)
        for x in across:
            paper.line(x, top - 5, x, top)
            paper.line(x, bottom, x, bottom + 5)
        for y in down:
            paper.line(left - 5, y, left, y)
            paper.line(right, y, right + 5, y)
            for x in across:
                paper.line(x - 1, y, x + 1, y)
                paper.line(x, y - 1, x, y + 1)

    def _parts(self, card: Box) -> tuple[Box, Box, Box]:
        band, rest = card.inset(_RIM).split(_BAND)
        return band, *rest.split(rest.h - _FOOT)

    def _city(self, card: Box, city: str, colour: str) -> None:
        """Without colour, red still has a dark band and a diamond, and blue a pale band and a ring."""
        paper, (band, picture, foot), red = self.paper, self._parts(card), colour == "red"
        ink = RED if red else BLUE
        (point,) = self.backdrop.draw(paper, picture, city)
        paper.pen(0.12, ink)
        paper.line(picture.x, point.imag, picture.x + picture.w, point.imag)
        paper.line(point.real, picture.y, point.real, picture.y + picture.h)
        self._mark(point, red, 2.1)
        paper.pen(0.4, ink, RED if red else PALE_BLUE)
        paper.rect(*band, "DF", round_corners=True, corner_radius=1.5)
        paper.fit(
            city,
            Box(band.x + 1.5, band.y + 0.4, band.w - 3, band.h - 0.8),
            15,
            "bold",
            WHITE if red else BLUE,
        )
        self._mark(complex(foot.x + 1.4, foot.y + foot.h / 2), red, 1.3)
        paper.use("bold", 7.5)
        paper.say(colour.upper(), foot.x + 3.6, foot.y + foot.h / 2, ink)
        self._map_name(foot)

    def _mark(self, point: complex, red: bool, size: float) -> None:
        if red:
            self.paper.pen(0.25, WHITE, RED)
            corners = [point + size * turn for turn in (1, 1j, -1, -1j)]
            self.paper.polygon([(corner.real, corner.imag) for corner in corners], style="DF")
        else:
            self.paper.pen(size / 3, BLUE)
            self.paper.circle(point.real, point.imag, size * 0.68, "DF")

    def _map_name(self, foot: Box) -> None:
        self.paper.fit(
            self.board.name, Box(foot.x + 18, foot.y, foot.w - 18, foot.h), 6, colour=SOFT, align=1
        )

    def _ticket(self, card: Box, ticket: Ticket) -> None:
        paper, (band, picture, foot) = self.paper, self._parts(card)
        a, b = self.backdrop.draw(paper, picture, *ticket.cities)
        if ticket.long:  # a heavy frame, which shows in a heap of cut cards and in black and white
            paper.pen(0.9)
            paper.rect(*card.inset(_RIM / 2), "D", round_corners=True, corner_radius=2)
        paper.pen(0.5, INK, INK)
        paper.line(a.real, a.imag, b.real, b.imag)
        for point in (a, b):
            paper.circle(point.real, point.imag, 1, "DF")
        badge = Box(band.x + band.w - band.h, band.y, band.h, band.h)
        paper.pen(0.4, INK, INK if ticket.long else WHITE)
        paper.rect(*badge, "DF", round_corners=True, corner_radius=1.5)
        paper.fit(str(ticket.value), badge.inset(0.8), 15, "bold", WHITE if ticket.long else INK)
        lines = band._replace(w=band.w - badge.w - 1).split(band.h / 2)
        for city, line in zip(ticket.cities, lines, strict=True):
            paper.fit(city, line, 10.5, "bold", align=0)
        paper.use("bold", 7)
        paper.say("LONG TICKET" if ticket.long else "TICKET", foot.x, foot.y + foot.h / 2, SOFT)
        self._map_name(foot)
