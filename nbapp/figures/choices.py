"""The routes that a class chose, drawn on the board."""

from collections import Counter

from nbapp.board.map import Map
from nbapp.figures import marks
from nbapp.figures.style import ACCENT, Trace


def choice_marks(board: Map, choices: Counter[int], pupils: int) -> list[Trace]:
    """The more pupils claimed a link, the stronger its glow. Each carries their number."""
    traces = []
    for number in sorted(set(choices.values())):
        links = (link for link, chosen in choices.items() if chosen == number)
        traces += marks.lit_links(board, links, ACCENT, 0.12 + 0.78 * number / pupils)
    return traces + marks.badges(board, {link: str(number) for link, number in choices.items()})
