"""Filling a pupil's kernel's caches while it is a spare, since a whole class presses Start at the same moment."""

import gc
from importlib import import_module

from nbapp.board.reading import load_map
from nbapp.features.classroom.room import FIRST_MAP
from nbapp.games import catalogue
from nbapp.widgets.board_drawing import drawing

PRELOADED = (
    "dashboard",
    "features.classroom.pupil",
    "features.lessons.panel",
    "features.play.panel",
    "features.play.log",
    "features.play.rails.table_view",
    "features.play.rails.tabs",
    "features.play.bucket.table_view",
    "features.play.bucket.tabs",
    "bots.rails",
    "bots.bucket",
)


def warm_up() -> None:
    """Kernels may be forked after this, so it opens no file for long, starts no thread and makes no widget."""
    for module in PRELOADED:
        import_module(f"nbapp.{module}")
    for variant in map(catalogue.variant, catalogue.GAMES):
        for name in variant.bundled():
            variant.load(name)
    for name in ("usa", FIRST_MAP):  # the start screen's map, and the teacher's forms'
        drawing(load_map(name))
    gc.freeze()  # or a full collection, of all that has been imported, would now and then delay a move
