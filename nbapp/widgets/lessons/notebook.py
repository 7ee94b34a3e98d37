"""A lesson in a notebook."""

from typing import Any

from nbapp.app.lessons import find
from nbapp.app.lessons.study import Reply, reply_to
from nbapp.app.visit import Visit
from nbapp.errors import InputError
from nbapp.widgets.dashboard import Page
from nbapp.widgets.lessons.panel import LessonsPanel


class LessonPage(Page):
    def __init__(self, number: int) -> None:
        self._lesson = find(number)
        super().__init__(Visit())
        self.hold([LessonsPanel(self.visit, number)])

    def check(self, step: int, answer: Any) -> Reply:
        """The reply to an answer at a step: a number, an option, or a list of towns or links. Nothing is saved."""
        steps = dict(enumerate(self._lesson.steps, 1))
        if not isinstance(step, int) or step not in steps:
            raise InputError(f"Lesson {self._lesson.number} has steps 1 to {len(steps)}, not {step!r}.")
        return reply_to(steps[step].build({}), answer)


def lesson(number: int) -> LessonPage:
    """One of the six lessons, as a widget. It shares its progress with the dashboard."""
    return LessonPage(number)
