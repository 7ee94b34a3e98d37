"""Every lesson that a visitor can take: ours, any that came with a site, and the teacher's own."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress

from nbapp.errors import InputError
from nbapp.features.lessons.course import LESSONS, find
from nbapp.features.lessons.lesson import Lesson
from nbapp.features.lessons.own.building import build_lesson
from nbapp.features.lessons.own.reading import read_lesson
from nbapp.features.lessons.own.shelf import LessonShelf
from nbapp.formats.problems import log_warnings
from nbapp.session.store import Store
from nbapp.session.visitor_data import OWNER, VisitorData

_offered: list[Lesson] = []
_built: dict[str, Lesson] = {}
"""The teacher's, by their digests. A lesson stays the same object until it is changed."""


def lesson_in_file(path: str | os.PathLike[str]) -> Lesson:
    text, warnings = read_lesson(path)
    log_warnings(warnings)
    return build_lesson(text)


def lesson_named(name: object) -> Lesson:
    """One of ours by its number, or a file. For Python and the command line only: a page never names a file."""
    is_path = isinstance(name, os.PathLike) or (isinstance(name, str) and not re.fullmatch(r"[-+]?\d*", name))
    return lesson_in_file(str(name)) if is_path else find(name)


def offer_lessons(paths: Iterable[str | os.PathLike[str]]) -> list[Lesson]:
    """Give these files, in place of any before, to every visitor of this process."""
    found: dict[str, Lesson] = {}
    for path in paths:
        lesson = lesson_in_file(path)
        if found.setdefault(lesson.key, lesson) is not lesson:
            raise InputError(
                f"{path}: another lesson has the id {lesson.key!r}. Give one a different id or title."
            )
    _offered[:] = found.values()
    return list(_offered)


def _saved(source: Store | VisitorData) -> list[Lesson]:
    if isinstance(source, Store) or source.id != OWNER:
        source = VisitorData(source if isinstance(source, Store) else source.store)
        source.visitor = OWNER
    shelf, found = LessonShelf(source), {}
    for id, digest in shelf.digests().items():
        with suppress(InputError):  # one from a newer release closes no other
            if digest in _built:
                found[digest] = _built[digest]
            elif text := shelf.lesson(id):
                found[digest] = build_lesson(text)
    _built.clear()
    _built.update(found)
    return sorted(found.values(), key=lambda lesson: lesson.title.casefold())


def all_lessons(source: Store | VisitorData) -> list[Lesson]:
    """Given the teacher's own VisitorData, it also finds those that could not be written yet."""
    taken = {lesson.key for lesson in _offered}
    return [*LESSONS, *_offered, *(lesson for lesson in _saved(source) if lesson.key not in taken)]


def find_lesson(source: Store | VisitorData, key: object) -> Lesson:
    for lesson in all_lessons(source):
        if lesson.key == str(key):
            return lesson
    raise InputError(f"There is no lesson {key!r:.70}. Branchline’s own are numbered 1 to {len(LESSONS)}.")
