"""What a teacher has written, as plain data, and what it lacks. The file reader and the editor both make this."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from nbapp.board.map import Map
from nbapp.board.reading import load_map
from nbapp.errors import InputError, suggestion
from nbapp.features.lessons.own.moves import position_of
from nbapp.features.lessons.own.numbers import read_number
from nbapp.formats.archives import LARGEST
from nbapp.formats.serialize import decode, encode

VERSION = 1
"""Of the file and of the stored data. A change needs a migration, and a sample in tests/samples."""
MOST_STEPS, MOST_CHOICES, MOST_ANSWERS, MOST_GOALS, MOST_MINUTES = 30, 8, 20, 6, 60
LONGEST_TITLE, LONGEST_LINE, LONGEST_TEXT, LONGEST_NUMBER = 60, 200, 600, 20
Kind = Literal["choices", "number", "path", "move"]


@dataclass(frozen=True)
class StepText:
    """The fields' names are stored."""

    kind: Kind
    ask: str = ""
    title: str = ""
    tell: str = ""
    hint: str = ""
    why: str = ""
    minutes: int = 4
    right: tuple[str, ...] = ()
    """The right choice, the number, the path's two ends, or each move that counts."""
    replies: tuple[tuple[str, str], ...] = ()
    """A wrong answer, and the reply to it. With choices, it holds every choice in order."""
    unit: str = ""
    within: str = ""
    board: bool = True
    """Whether the lesson's map is shown with choices or a number."""
    game: str = ""
    """A `position_record`."""
    first_asked: str = ""
    """The question before a typo in it was mended, which pupils' work still goes by."""

    @property
    def shows_map(self) -> bool:
        return self.kind == "path" or (self.board and self.kind != "move")

    @property
    def answers(self) -> list[str]:
        return [answer for answer, _ in self.replies]


@dataclass(frozen=True)
class LessonText:
    """The fields' names are stored."""

    title: str = ""
    id: str = ""
    """Empty until it is first saved or read."""
    topic: str = ""
    goals: tuple[str, ...] = ()
    opening: str = ""
    closing: str = ""
    map: str | dict[str, Any] = ""
    """A bundled map's name, or a map's data. Never a path."""
    steps: tuple[StepText, ...] = ()

    @property
    def board(self) -> Map | None:
        if not self.map:
            return None
        return load_map(self.map) if isinstance(self.map, str) else Map.from_data(self.map)

    def to_data(self) -> dict[str, Any]:
        return {"version": VERSION, **encode(self)}

    @staticmethod
    def from_data(data: Any) -> LessonText:
        if data["version"] > VERSION:
            raise InputError("A newer Branchline saved that lesson. Upgrade to open it.")
        return decode(LessonText, data, "The lesson")


def id_for(title: str) -> str:
    """It is never only digits, as the keys of our lessons are."""
    words = "-".join(re.findall(r"[^\W_]+", title.lower()))
    return f"lesson-{words}".strip("-") if words.isdigit() or not words else words


def towns_in(words: str, board: Map) -> set[str]:
    longest_first = "|".join(map(re.escape, sorted(board.cities, key=len, reverse=True)))
    return set(re.findall(rf"(?<!\w)(?:{longest_first})(?!\w)", words))


def problems(text: LessonText) -> Iterator[tuple[int | None, str]]:
    """What must be mended before it can be taken: the step's index, or None, and a sentence."""
    if not text.title:
        yield None, "The lesson needs a title."
    if not text.steps:
        yield None, "The lesson needs at least one step."
    if len(json.dumps(text.map)) + sum(len(step.game.encode()) for step in text.steps) > 0.9 * LARGEST:
        yield None, f"Its map and positions are too large for a file of {LARGEST // 1_000_000} MB."
    board = text.board
    for index, step in enumerate(text.steps):
        yield from ((index, sentence) for sentence in step_problems(step, board))


def step_problems(step: StepText, board: Map | None) -> Iterator[str]:
    if not step.ask and step.kind in ("choices", "number"):
        yield "It needs a question to ask."
    if step.kind == "path":
        yield from _path_problems(step, board)
    else:
        yield from {"choices": _choice_problems, "number": _number_problems, "move": _move_problems}[
            step.kind
        ](step)


def _choice_problems(step: StepText) -> Iterator[str]:
    choices = step.answers
    if len(choices) < 2:
        yield "It needs at least two choices."
    yield from (f"The choice {choice!r} is there twice." for choice, n in Counter(choices).items() if n > 1)
    if not step.right:
        yield "Say which choice is right."
    elif step.right[0] not in choices:
        yield f"The right answer, {step.right[0]!r}, is not one of the choices.{suggestion(step.right[0], choices)}"


def _number_problems(step: StepText) -> Iterator[str]:
    for typed in (*step.right, *step.answers, *[step.within] * bool(step.within)):
        if read_number(typed) is None:
            yield f"{typed!r} is not a number such as 12, 0.5 or 3/4."
    if (within := read_number(step.within) or 0) < 0:
        yield "The margin cannot be negative."
    if not step.right:
        yield "It needs the right number."
    elif (right := read_number(step.right[0])) is not None:
        for typed in step.answers:
            if (number := read_number(typed)) is not None and abs(number - right) <= within:
                yield f"{typed} counts as right, so it cannot have a reply for a wrong answer."


def _path_problems(step: StepText, board: Map | None) -> Iterator[str]:
    if board is None:
        yield "A path needs the lesson to have a map."
    elif len(step.right) > 2:
        yield "It needs just the two towns at the path’s ends. Any shortest path between them is right."
    elif len(ends := [town for town in step.right if town]) < 2:
        yield (
            f"It needs the town at the other end from {ends[0]}." if ends else "It needs a town at each end."
        )
    elif missing := [town for town in step.right if town not in board.number]:
        for town in missing:
            yield f"{board.name} has no town called {town!r}.{suggestion(town, board.cities)}"
    elif step.right[0] == step.right[1]:
        yield "The path needs two different towns."


def _move_problems(step: StepText) -> Iterator[str]:
    if not step.right:
        yield "It needs at least one move that counts as right."
    plain = position_of(step.game).plain
    for words in step.answers:
        if words in step.right or plain.get(words) in step.right:
            yield f"{words!r} counts as right, so it cannot have a reply for a wrong answer."
