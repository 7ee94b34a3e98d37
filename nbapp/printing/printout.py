"""One PDF of the chosen parts of a map, or of a Bucket List deck. Loading this module loads no PDF library."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from nbapp.analysis.tickets import counting
from nbapp.board.map import Map
from nbapp.english import count, listing
from nbapp.errors import InputError, unknown
from nbapp.games.bucket.deck import Deck
from nbapp.printing.spaces import USUAL_SPACE, SpaceSize

PARTS = {
    "red": "the red deck",
    "blue": "the blue deck",
    "tickets": "the printed tickets",
    "values": "the table of values",
    "board": "the board",
    "trains": "the train cards",
    "full-board": "the full-size board",
}
DECK_PARTS = {"countries": "the countries", "cards": "the other cards"}
PAPERS = {"a4": "A4", "letter": "US Letter", "a3": "A3"}
MOST_UNASKED_PAGES = 100


class Printout(NamedTuple):
    data: bytes
    pages: dict[str, range]
    """Each part's page numbers, from 1."""
    warnings: list[str]

    def contents(self) -> str:
        """'5 pages: the red deck (1–2), ...'."""
        parts = (
            f"{(PARTS | DECK_PARTS)[part]} ({run[0]}{f'–{run[-1]}' * (len(run) > 1)})"
            for part, run in self.pages.items()
        )
        return f"{count(sum(map(len, self.pages.values())), 'page')}: {listing(parts)}"


def usual_parts(board: Map, value: str = "spaces") -> tuple[list[str], list[str]]:
    """What is printed when nobody chooses, and warnings about what is left out."""
    from nbapp.printing.values import ValueTable

    parts = ["red", "blue", *["tickets"] * bool(board.tickets)]
    if (pages := len(ValueTable(board, value).tiles)) <= MOST_UNASKED_PAGES:
        return [*parts, "values"], []
    return parts, [
        f"The table of values would take {pages} pages, so it is printed only with --parts values."
    ]


def printout(
    board: Map,
    parts: Collection[str] | None = None,
    paper: str = "a4",
    value: str | None = None,
    font: str | Path | None = None,
    space: SpaceSize = USUAL_SPACE,
    poster: bool = False,
) -> Printout:
    """`value` is how the table counts a path; by default, as the map's own settings do.

    The full-size board has spaces of the size `space`, and with `poster` it is on one page.
    """
    from nbapp.printing.boards import draw_board, is_wide
    from nbapp.printing.cards import CardSheets
    from nbapp.printing.full_board import FullBoard
    from nbapp.printing.paper import Paper
    from nbapp.printing.tiles import draw_poster, draw_tiles
    from nbapp.printing.values import ValueTable

    value = counting(board, value)
    chosen, warnings = usual_parts(board, value) if parts is None else (_checked(board, parts), [])
    full = FullBoard(board, space) if "full-board" in chosen else None
    pdf, pages = Paper(f"{board.name}: cards", paper, font), {}
    cards = CardSheets(pdf, board)
    for part in chosen:
        first = pdf.page + 1
        if part == "values":
            ValueTable(board, value).draw(pdf)
        elif part == "board":
            draw_board(pdf, board, pdf.sheet(board.name, is_wide(board), board.credit))
        elif full and part == "full-board":
            (draw_poster if poster else draw_tiles)(pdf, full)
            warnings += full.warnings
        elif part == "trains":
            cards.trains()
        elif part == "tickets":
            cards.tickets()
        else:
            cards.cities(part)
        pages[part] = range(first, pdf.page + 1)
    return Printout(pdf.finish(), pages, warnings + pdf.warnings)


def deck_printout(
    deck: Deck, parts: Collection[str] | None = None, paper: str = "a4", font: str | Path | None = None
) -> Printout:
    from nbapp.printing.deck_cards import draw_cards, draw_countries
    from nbapp.printing.paper import Paper

    chosen = _known(DECK_PARTS if parts is None else parts, DECK_PARTS)
    pdf, pages = Paper(f"{deck.name}: cards", paper, font), {}
    for part in chosen:
        first = pdf.page + 1
        (draw_countries if part == "countries" else draw_cards)(pdf, deck)
        pages[part] = range(first, pdf.page + 1)
    return Printout(pdf.finish(), pages, pdf.warnings)


def _known(parts: Collection[str], known: Collection[str]) -> list[str]:
    for part in parts:
        if part not in known:
            raise unknown("part", part, known)
    if not parts:
        raise InputError("Choose at least one part to print.")
    return [part for part in known if part in parts]


def _checked(board: Map, parts: Collection[str]) -> list[str]:
    chosen = _known(parts, PARTS)
    if "tickets" in chosen and not board.tickets:
        raise InputError(f"{board.name} has no printed tickets. Its red and blue decks take their place.")
    return chosen
