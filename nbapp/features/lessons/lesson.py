"""A lesson is a list of steps. A step's task is built only when someone reaches it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nbapp.features.lessons.tasks import Draft, Task

Earlier = Mapping[str, Draft]
"""What the pupil gave at each finished step, by its name. Empty on paper."""
Builder = Callable[[Earlier], Task]


class LessonStep(NamedTuple):
    name: str
    """Progress is stored under this, so a changed question needs a new name."""
    title: str
    minutes: int
    build: Builder


@dataclass
class Lesson:
    number: int
    title: str
    topic: str
    goals: tuple[str, ...]
    opening: str
    """For the teacher, as is `closing`: something to do with the whole class."""
    closing: str
    steps: list[LessonStep] = field(default_factory=list)

    OPENING_MINUTES, CLOSING_MINUTES = 4, 6

    def step(self, title: str, minutes: int) -> Callable[[Builder], Builder]:
        def add(build: Builder) -> Builder:
            self.steps.append(LessonStep(build.__name__, title, minutes, build))
            return build

        return add

    def timings(self) -> list[tuple[str, str]]:
        """From which minute to which, and what happens then."""
        parts = [
            (self.OPENING_MINUTES, f"Together. {self.opening}"),
            *((step.minutes, f"Step {i}. {step.title}") for i, step in enumerate(self.steps, 1)),
            (self.CLOSING_MINUTES, f"Together. {self.closing}"),
        ]
        clock, rows = 0, []
        for minutes, what in parts:
            rows.append((f"{clock}–{clock + minutes}", what))
            clock += minutes
        return rows
