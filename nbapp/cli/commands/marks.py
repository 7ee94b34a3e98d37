"""Mark pupils' hand-in files, checking every answer and game again."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from nbapp.cli.shared import house_rule_argument, print_rows
from nbapp.errors import InputError

if TYPE_CHECKING:
    from nbapp.features.classroom.lesson_grid import LessonGrid
    from nbapp.features.classroom.marks import HandIns


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="FILE_OR_DIR", help="hand-in files, or folders or zips of them"
    )
    parser.add_argument("--csv", action="store_true", help="a row for each pupil and lesson, as CSV")
    parser.add_argument("--games", action="store_true", help="only the games; with --csv, a row for each")
    for flag, metavar, what in (
        ("lesson", "FILE", "a lesson of your own"),
        ("map", "MAP", "a map of your own"),
    ):
        parser.add_argument(
            f"--{flag}", action="append", default=[], metavar=metavar, help=f"{what}; may be repeated"
        )
    house_rule_argument(parser)


def _files(paths: list[str]) -> Iterator[Path]:
    """A school's learning platform often gives a folder for each pupil."""
    from nbapp.formats.archives import folder_members

    for path in map(Path, paths):
        if path.is_dir():
            inside = (path / member.name for member in folder_members(path))
            yield from _files(
                [str(one) for one in inside if one.is_file() or (one.is_dir() and not one.is_symlink())]
            )
        else:
            yield path


def _read(paths: list[str]) -> HandIns:
    from nbapp.features.classroom.marks import LARGEST, HandIns
    from nbapp.formats.archives import Upload
    from nbapp.formats.files import read_bytes

    hand_ins = HandIns()
    for path in _files(paths):
        try:
            hand_ins.read(Upload(str(path), read_bytes(path, LARGEST)))
        except InputError as error:
            hand_ins.left_out.append(str(error))
    if not hand_ins.files:
        raise InputError(
            "\n".join(hand_ins.left_out) or f"{', '.join(paths)}: there are no hand-in files there."
        )
    return hand_ins


def _print_grid(grid: LessonGrid) -> None:
    from nbapp.features.classroom.lesson_grid import MARKS, MEANINGS

    steps = range(len(grid.lesson.steps))
    print(grid.lesson.label)
    rows = (
        [pupil.nickname, *(MARKS[one.state] for one in reports)] for pupil, reports in grid.reports.items()
    )
    print_rows(["step", *(str(step + 1) for step in steps)], rows)
    print(
        "  ".join(
            f"{MARKS[state]} {MEANINGS[state]}"
            for state in MARKS
            if any(grid.states(i)[state] for i in steps)
        )
    )
    for step in steps:
        if answers := grid.wrong_answers(step)[:3]:
            print(
                f"Wrong at step {step + 1}:",
                "; ".join(f"{_plain(answer)} (×{pupils})" for answer, pupils in answers),
            )
    print()


def _plain(value: object) -> object:
    """A pupil's text must not steer the terminal."""
    return "".join(c if c.isprintable() else " " for c in value) if isinstance(value, str) else value


def run(args: argparse.Namespace) -> None:
    from nbapp.board.reading import load_map
    from nbapp.bots.loading import load_house_rules
    from nbapp.features.classroom.lesson_grid import grids_csv
    from nbapp.features.classroom.marks import Marks
    from nbapp.features.lessons.catalogue import all_lessons, offer_lessons
    from nbapp.folders import data_file
    from nbapp.session.store import Store

    offer_lessons(args.lesson)
    lessons = all_lessons(Store(None if data_file().exists() else ":memory:"))
    maps, hand_ins = [load_map(one) for one in args.map], _read(args.paths)
    marks = Marks(hand_ins, lessons, maps, load_house_rules(args.house_rules))
    notes = [
        *(f"left out: {line}" for line in hand_ins.left_out),
        *(f"warning: {line}" for line in marks.warnings),
    ]
    if args.csv:
        sys.stdout.write(marks.games_csv() if args.games else grids_csv(marks.grids))
        if marks.games and not args.games:
            notes.append("The files hold games too: add --games for those.")
    else:
        for grid in [] if args.games else marks.grids:
            _print_grid(grid)
        if marks.games:
            headings, rows = marks.games_in_brief()
            print_rows([heading.lower() for heading in headings], (map(_plain, row) for row in rows))
    for note in notes:
        print(f"branchline: {_plain(note)}", file=sys.stderr)
