"""Cards to cut out: the red and blue city decks, a map's printed tickets, and the train cards."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from nbapp.alphabet import alphabetical
from nbapp.board.map import COLOURS, Map, Ticket
from nbapp.figures.style import CARD_COLOURS
from nbapp.games.rails.cards import FULL_DECK, LOCOMOTIVE
from nbapp.printing.boards import Backdrop, draw_symbol, is_wide
from nbapp.printing.paper import INK, MARGIN, SOFT, WHITE, Box, Paper, rgb

# The "mini American" size, for which sleeves are sold. Three by six fit both A4 and Letter.
LONG_SIDE, SHORT_SIDE = 63.0, 41.0
RED, BLUE, PALE_BLUE = (166, 32, 28), (24, 78, 150), (226, 238, 252)
_RIM, _BAND, _FOOT = 2.0, 8.5, 3.2


def slots(paper: Paper, title: str, cards: int, wide: bool) -> Iterator[Box]:
    """A place for each card, on as many new pages as it takes."""
    short, long = sorted((paper.dw_pt / paper.k, paper.dh_pt / paper.k))
    few, many = int((short - 2 * MARGIN) / LONG_SIDE), int((long - 3 * MARGIN) / SHORT_SIDE)
    columns, each = few if wide else many, few * many
    width, height = (LONG_SIDE, SHORT_SIDE) if wide else (SHORT_SIDE, LONG_SIDE)
    for first in range(0, cards, each):
        paper.add_page(orientation="P" if wide else "L")
        here = min(each, cards - first)
        left, top = (paper.w - columns * width) / 2, (paper.h - each // columns * height) / 2
        across = [left + i * width for i in range(min(here, columns) + 1)]
        _cut_marks(paper, across, [top + i * height for i in range(-(-here // columns) + 1)])
        words = f"{title}, cards {first + 1} to {first + here} of {cards}. Print at actual size."
        # A page that lies wide has room for the words only up its side.
        x, y = (left, top - 9.5) if wide else (left - 9.5, paper.h - top)
        with paper.rotation(0 if wide else 90, x, y):
            paper.fit(words, Box(x, y, few * LONG_SIDE, 3.6), 7.5, colour=SOFT, align=0)
        for i in range(here):
            row, column = divmod(i, columns)
            yield Box(left + column * width, top + row * height, width, height)


def _cut_marks(paper: Paper, across: list[float], down: list[float]) -> None:
    """Lines in the margins, and a cross at each corner that outlasts the first cuts."""
    paper.pen(0.15)
    for x in across:
        paper.line(x, down[0] - 5, x, down[0])
        paper.line(x, down[-1], x, down[-1] + 5)
    for y in down:
        paper.line(across[0] - 5, y, across[0], y)
        paper.line(across[-1], y, across[-1] + 5, y)
        for x in across:
            paper.line(x - 1, y, x + 1, y)
            paper.line(x, y - 1, x, y + 1)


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

    def trains(self) -> None:
        cards = [card for card in (*COLOURS, LOCOMOTIVE) for _ in range(FULL_DECK[card])]
        for card, box in zip(cards, slots(self.paper, "Train cards", len(cards), wide=False), strict=True):
            self._train(box.inset(_RIM), card)

    def _slots(self, title: str, cards: int) -> Iterator[Box]:
        return slots(self.paper, f"{self.board.name}: {title}", cards, self.wide)

    def _train(self, face: Box, card: str) -> None:
        """The band's shape shows in a fanned hand, and the rest is left white to spare ink."""
        paper, colour = self.paper, rgb(CARD_COLOURS[card])
        ink = WHITE if card == "black" else INK
        band, rest = face.split(_BAND + 2)
        paper.pen(0.3, INK, colour)
        paper.rect(*band, "DF", round_corners=True, corner_radius=1.5)
        paper.circle(rest.centre.real, rest.centre.imag, 13, "DF")
        draw_symbol(paper, card, complex(band.x + 5, band.centre.imag), 6, ink)
        draw_symbol(paper, card, rest.centre, 14, ink)
        paper.fit(card.capitalize(), band._replace(x=band.x + 10, w=band.w - 11), 14, "bold", ink, align=0)
        if card == LOCOMOTIVE:
            paper.fit("Any colour", rest.split(rest.h - 8)[1], 10, colour=SOFT)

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
