"""A stage of a block, drawn on the board."""

from nbapp.analysis.blocks import Stage
from nbapp.board.map import Map
from nbapp.figures import marks
from nbapp.figures.style import ACCENT, INK, SEAT_COLOURS, Trace


def stage_marks(board: Map, stage: Stage) -> list[Trace]:
    return [
        *marks.lit_links(board, stage.path),
        *marks.lit_links(board, stage.detour, marks.WAY),
        *marks.outlined(board, [stage.track] if stage.track else [], SEAT_COLOURS["red"]),
        *marks.rings(board, stage.cities, INK if stage.path or not stage.track else ACCENT),
        *marks.badges(board, dict.fromkeys(stage.crossed, "!"), SEAT_COLOURS["red"]),
        *marks.badges(board, dict.fromkeys(stage.choices, "?"), ACCENT),
    ]
