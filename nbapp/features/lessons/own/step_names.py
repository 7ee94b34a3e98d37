"""The names that pupils' work is stored under. One changes with the question or its answer, but not for a typo."""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher

from nbapp.board.map import Map
from nbapp.features.lessons.own.numbers import read_number
from nbapp.features.lessons.own.text import LessonText, StepText, towns_in

LEAST_LIKENESS = 0.8


def step_names(text: LessonText) -> list[str]:
    board, names, seen = text.board, [], Counter[str]()
    for step in text.steps:
        name = _name(step, board)
        seen[name] += 1
        names.append(f"{name}-{seen[name]}")
    return names


def keeping_work(text: LessonText, old: LessonText) -> LessonText:
    """The text, with each question that was only touched up since `old` going by its old name."""
    board, old_board, steps = text.board, old.board, list(text.steps)
    names, old_names = step_names(text), step_names(old)
    gone = [step for step, name in zip(old.steps, old_names, strict=True) if name not in names]
    for index, step in enumerate(text.steps):
        if names[index] in old_names:
            continue
        steps[index] = replace(
            step, first_asked=step.first_asked if _asked(step, board) == step.first_asked else ""
        )
        for before in sorted(gone, key=lambda before: -_likeness(before.ask, step.ask)):
            mended = replace(step, first_asked=_asked(before, old_board))
            if _name(mended, board) == _name(before, old_board):
                steps[index] = mended
                gone.remove(before)
                break
    return replace(text, steps=tuple(steps))


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.casefold(), other.casefold(), autojunk=False).ratio()


def _asked(step: StepText, board: Map | None) -> str:
    """The earlier wording, so long as the question is nearly the same and has kept its numbers and towns."""
    same = (
        step.first_asked
        and re.findall(r"\d+", step.first_asked) == re.findall(r"\d+", step.ask)
        and (board is None or towns_in(step.first_asked, board) <= towns_in(step.ask, board))
        and _likeness(step.first_asked, step.ask) >= LEAST_LIKENESS
    )
    return step.first_asked if same else step.ask


def _name(step: StepText, board: Map | None) -> str:
    question: list[object] = [
        step.kind,
        re.sub(r"\s|[?.!]+$", "", _asked(step, board).casefold()),
        board.digest if board and step.shows_map else None,
    ]
    if step.kind == "number":
        question += [str(read_number(step.right[0])), str(read_number(step.within) or 0)]
    else:
        question += step.right if step.kind == "path" else sorted(step.right)
    if step.game:
        game = json.loads(step.game)
        question += [game.get(part) for part in ("game", "seed", "settings", "position", "deal", "moves")]
    return hashlib.blake2b(json.dumps(question, sort_keys=True).encode(), digest_size=6).hexdigest()
