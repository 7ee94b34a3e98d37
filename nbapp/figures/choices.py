"""The routes that a class chose, drawn on the board."""

from collections import Counter

from nbapp.board.map import Map
from nbapp.figures import marks
from nbapp.figures.geometry import LANE, geometry
from nbapp.figures.style import ACCENT, PAPER, Trace


def choice_marks(board: Map, choices: Counter[int]) -> list[Trace]:
    """Over faded tracks, a line for each link: the more pupils claimed it, the bolder. It carries their number."""
    shape, most = geometry(board), max(choices.values(), default=1)
    spaces = (space for track in board.tracks for space in shape.spaces[track.id])
    traces = [marks.cars(spaces, LANE - 1.5, PAPER, PAPER, 1.5) | {"opacity": 0.8}]
    for number in sorted(set(choices.values())):
        links, share = [link for link, chosen in choices.items() if chosen == number], number / most
        traces.append(
            marks.strokes(map(shape.line, links), ACCENT, 2 + 16 * share, opacity=0.4 + 0.55 * share)
        )
        traces += marks.badges(board, dict.fromkeys(links, str(number)), ACCENT)
    return traces
