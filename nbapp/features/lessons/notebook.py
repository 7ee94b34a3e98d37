"""A lesson in a notebook."""

import os
from typing import Any

from nbapp.errors import InputError, require_int
from nbapp.features.lessons.catalogue import lesson_named
from nbapp.features.lessons.panel import LessonsPanel
from nbapp.features.lessons.progress import Reply, reply_to
from nbapp.widgets import Panel
from nbapp.widgets.page import TabbedPage


class LessonPage(TabbedPage):
    """The Lessons tab by itself, open at one lesson."""

    def __init__(self, number: int | str | os.PathLike[str]) -> None:
        self._lesson = lesson_named(number)
        super().__init__({}, ["Lessons"])
        self.bridge.scope = f"Lesson {self._lesson.key}"

    def build(self, title: str) -> Panel:
        return LessonsPanel(self.browser, self._lesson)

    def check(self, step: int, answer: Any) -> Reply:
        """Judge an answer to one step. Nothing is saved.

        Parameters
        ----------
        step : int
            Counted from 1.
        answer : number, str, list or Move
            A number, an option's words, a list of towns or of links such as "Ash-Elm",
            or a move: a Move, or words such as "Claim Ash-Elm".

        Returns
        -------
        Reply
            `right` says whether it is, and `text` is what the page would say.

        Examples
        --------
        >>> import nbapp
        >>> nbapp.lesson(5).check(6, 12 * 11 * 10 / 6).right
        True
        """
        steps = self._lesson.steps
        if not 1 <= require_int("step", step) <= len(steps):
            raise InputError(f"This lesson has steps 1 to {len(steps)}, not {step}.")
        return reply_to(steps[step - 1].build({}), answer)


def lesson(number: int | str | os.PathLike[str]) -> LessonPage:
    """One of the six lessons or a teacher's own, as a widget. It shares its progress with the dashboard.

    Parameters
    ----------
    number : int, str or path
        From 1 to 6, or the path of a lesson's TOML file, zip or folder.

    Returns
    -------
    ipywidgets.Widget
        Make it a cell's last line. Its `check(step, answer)` judges an answer given in code.

    Examples
    --------
    >>> import nbapp
    >>> lesson = nbapp.lesson(2)
    >>> lesson.check(2, ["Cedar", "Birch", "Fir", "Elm"])
    That path is 7; there is a shorter one. Look again between Cedar and Fir.
    """
    return LessonPage(number)
