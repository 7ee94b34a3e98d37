"""One PDF of the chosen parts of a map. Loading this module loads no PDF library."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from nbapp.analysis.tickets import counting
from nbapp.board.map import Map
from nbapp.english import count, listing
from nbapp.errors import InputError, unknown

PARTS = {
    "red": "the red deck",
    "blue": "the blue deck",
    "tickets": "the printed tickets",
    "values": "the table of values",
    "board": "the board",
}
MOST_UNASKED_PAGES = 100


class Printout(NamedTuple):
    data: bytes
    pages: dict[str, range]
    """Each part's page numbers, from 1."""
    warnings: list[str]

    def contents(self) -> str:
        """'5 pages: the red deck (1–2), ...'."""
        parts = (
            f"{PARTS[part]} ({run[0]}{f'–{run[-1]}' * (len(run) > 1)})" for part, run in self.pages.items()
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
) -> Printout:
    """`value` is how the table counts a path; by default, as the map's own settings do."""
    from nbapp.printing.boards import draw_board, is_wide
    from nbapp.printing.cards import CardSheets
    from nbapp.printing.paper import Paper
    from nbapp.printing.values import ValueTable

    value = counting(board, value)
    chosen, warnings = usual_parts(board, value) if parts is None else (_checked(board, parts), [])
    pdf, pages = Paper(f"{board.name}: cards", paper, font), {}
    cards = CardSheets(pdf, board)
    for part in chosen:
        first = pdf.page + 1
        if part == "values":
            ValueTable(board, value).draw(pdf)
        elif part == "board":
            draw_board(pdf, board, pdf.sheet(board.name, is_wide(board), board.credit))
        elif part == "tickets":
            cards.tickets()
        else:
            cards.cities(part)
        pages[part] = range(first, pdf.page + 1)
    return Printout(pdf.finish(), pages, warnings + pdf.warnings)


def _checked(board: Map, parts: Collection[str]) -> list[str]:
    for part in parts:
        if part not in PARTS:
            raise unknown("part", part, PARTS)
    if not parts:
        raise InputError("Choose at least one part to print.")
    if "tickets" in parts and not board.tickets:
        raise InputError(f"{board.name} has no printed tickets. Its red and blue decks take their place.")
    return [part for part in PARTS if part in parts]
