"""Write each lesson's worksheet, and the teacher's plan with its answers, as PDFs."""

import argparse
import sys
from pathlib import Path


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="a lesson's number or file (default: all six)"
    )
    parser.add_argument("--out", required=True, metavar="DIR", help="the folder to write them in")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")


def run(args: argparse.Namespace) -> None:
    from nbapp.errors import InputError
    from nbapp.features.lessons.catalogue import lesson_named
    from nbapp.features.lessons.course import LESSONS
    from nbapp.features.lessons.handouts import handout
    from nbapp.formats.files import write_bytes

    chosen, folder = [lesson_named(name) for name in args.lessons] or LESSONS, Path(args.out)
    by_key: dict[str, object] = {}
    for name, lesson in zip(args.lessons, chosen, strict=False):
        if (first := by_key.setdefault(lesson.key, name)) != name:
            raise InputError(
                f"{first} and {name} are both the lesson {lesson.key!r}. Give one another id or title."
            )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be used as a folder ({error.strerror}).") from None
    for lesson in chosen:
        for answers in (False, True):
            name, data = handout(lesson, answers, args.paper)
            write_bytes(folder / name, data)
            print(f"Wrote {folder / name}", file=sys.stderr)
