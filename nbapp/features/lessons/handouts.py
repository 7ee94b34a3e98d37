"""A lesson on paper: the pupils' worksheet, and the teacher's plan with the answers."""

from __future__ import annotations

from collections.abc import Callable

from nbapp.features.lessons.lesson import Lesson, LessonStep
from nbapp.features.lessons.own.move_task import MoveTask
from nbapp.features.lessons.own.on_paper import facts, seat_names
from nbapp.features.lessons.tasks import MultipleChoice
from nbapp.figures.lessons import Scene
from nbapp.formats.problems import log_warnings
from nbapp.printing.worksheets import Question, Worksheet


def _question(step: LessonStep, answered: bool) -> Question:
    task = step.build({})
    options = list(task.replies) if isinstance(task, MultipleChoice) else []
    ask = task.ask + "." * task.ask[-1:].isalnum()
    asked = Question(step.title, task.tell, f"{ask} {task.by_hand}".strip(), options, task.blanks)
    # The page keeps a board in view at all times; paper needs one only if there is something to see or draw.
    scene = task.scene if task.scene and (task.clicks or task.scene.marked or task.needs_map) else None
    if isinstance(task, MoveTask):
        view, rails = task.position.view, task.position.game.variant.engine == "rails"
        table = Scene(view.map, position=view.position) if rails else None
        asked = asked._replace(facts=facts(task.position), seats=seat_names(task.position), scene=table)
    if not answered:
        return asked._replace(scene=asked.scene or scene)
    return asked._replace(
        options=(),
        blanks=(),
        answer=task.answer or "Answers vary.",
        why=task.why,
        scene=asked.scene or (scene and (task.solved or task.picture(task.solution))),
    )


def handout(
    lesson: Lesson, answers: bool, paper: str = "a4", warn: Callable[[list[str]], object] = log_warnings
) -> tuple[str, bytes]:
    """A file name, and the PDF. `warn` is told of any words that cannot be printed."""
    sheet = Worksheet(
        f"Lesson {lesson.number}: {lesson.title}" if lesson.number else lesson.title, paper, answers
    )
    sheet.goals(lesson.goals)
    if answers:
        sheet.plan(lesson.timings())
    for number, step in enumerate(lesson.steps, 1):
        sheet.question(number, _question(step, answers))
    if sheet.warnings:
        warn(sheet.warnings)
    return f"lesson-{lesson.key}-{'answers' if answers else 'worksheet'}.pdf", sheet.finish()
