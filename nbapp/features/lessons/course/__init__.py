"""The lessons: what each step asks, and how a try is judged. The page, notebooks and worksheets all read these."""

from nbapp.errors import InputError
from nbapp.features.lessons.course import blocker, dead_deals, fairness, first_turns, networks, ticket_worth
from nbapp.features.lessons.lesson import Lesson

LESSONS: tuple[Lesson, ...] = tuple(
    module.LESSON for module in (first_turns, ticket_worth, blocker, networks, dead_deals, fairness)
)


def find(number: object) -> Lesson:
    for lesson in LESSONS:
        if str(number) == str(lesson.number):
            return lesson
    raise InputError(f"The lessons are numbered 1 to {len(LESSONS)}, not {number!r}.")
