"""From what a teacher wrote to a lesson like any other."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from nbapp.board.map import Map
from nbapp.features.lessons.board_tasks import shortest_path_task
from nbapp.features.lessons.lesson import Earlier, Lesson, LessonStep
from nbapp.features.lessons.own.move_task import MoveTask
from nbapp.features.lessons.own.moves import position_of
from nbapp.features.lessons.own.numbers import AnyNumberTask, read_number
from nbapp.features.lessons.own.step_names import step_names
from nbapp.features.lessons.own.text import LessonText, StepText, towns_in
from nbapp.features.lessons.tasks import MultipleChoice, Task
from nbapp.figures.lessons import Scene

TITLES = {"choices": "Choose", "number": "Work it out", "path": "Find a path", "move": "Best move"}
BEST_MOVE = "What is the best move here?"


def build_lesson(text: LessonText) -> Lesson:
    """The text must have no `problems`."""
    board = text.board
    steps = [
        LessonStep(name, step.title or TITLES[step.kind], step.minutes, partial(_task, step, board))
        for name, step in zip(step_names(text), text.steps, strict=True)
    ]
    spoilers = {"Play" if s.game else "Tickets" for s in text.steps if s.game or (board and s.shows_map)}
    words = text.title, text.topic, text.goals, text.opening, text.closing
    return Lesson(0, *words, steps, tuple(sorted(spoilers)), text.id)


def _task(step: StepText, board: Map | None, _earlier: Earlier) -> Task:
    tell, hint, why, replies = step.tell, step.hint, step.why, dict(step.replies)
    if step.kind == "move":
        position, ask = position_of(step.game), step.ask or BEST_MOVE
        return MoveTask(
            tell=tell, ask=ask, why=why, position=position, right=step.right, replies=replies, hint=hint
        )
    if step.kind == "path":
        assert board
        return shortest_path_task(board, step.right[0], step.right[1], step.ask, hint, tell=tell, why=why)
    scene = question_scene(step, board)
    if step.kind == "choices":
        replies = {choice: reply or f"It is not “{choice}”. {hint}".strip() for choice, reply in step.replies}
        return MultipleChoice(
            tell=tell,
            ask=step.ask,
            why=why,
            scene=scene,
            needs_map=True,
            replies=replies,
            right=step.right[0],
        )
    return AnyNumberTask(
        tell=tell,
        ask=step.ask,
        why=why,
        scene=scene,
        needs_map=True,
        unit=step.unit,
        hint=hint,
        written=step.right[0],
        within=read_number(step.within) or Fraction(0),
        replies={read_number(typed): reply for typed, reply in step.replies},
    )


def question_scene(step: StepText, board: Map | None) -> Scene | None:
    """With a ring on each town that the question names."""
    if not (board and step.board):
        return None
    return Scene(board, rings=sorted(towns_in(step.ask, board)))
