"""A lesson in a notebook."""

from typing import Any

from nbapp.errors import InputError
from nbapp.features.lessons.course import find
from nbapp.features.lessons.panel import LessonsPanel
from nbapp.features.lessons.study import Reply, reply_to
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets.page import Page


class LessonPage(Page):
    def __init__(self, number: int) -> None:
        self._lesson = find(number)
        super().__init__(BrowserSession())
        self.hold([LessonsPanel(self.browser, number)])

    def check(self, step: int, answer: Any) -> Reply:
        """The reply to an answer at a step: a number, an option, or a list of towns or links. Nothing is saved."""
        steps = dict(enumerate(self._lesson.steps, 1))
        if not isinstance(step, int) or step not in steps:
            raise InputError(f"Lesson {self._lesson.number} has steps 1 to {len(steps)}, not {step!r}.")
        return reply_to(steps[step].build({}), answer)


def lesson(number: int) -> LessonPage:
    """One of the six lessons, as a widget. It shares its progress with the dashboard."""
    return LessonPage(number)
