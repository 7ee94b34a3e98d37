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
    """0 for a teacher's own, which has an `id` instead."""
    title: str
    topic: str
    goals: tuple[str, ...]
    opening: str
    """For the teacher, as is `closing`: something to do with the whole class."""
    closing: str
    steps: list[LessonStep] = field(default_factory=list)
    spoilers: tuple[str, ...] = ()
    """The tabs that would give its answers."""
    id: str = ""

    OPENING_MINUTES, CLOSING_MINUTES = 4, 6

    @property
    def key(self) -> str:
        """What links and stored progress call it. It has no spaces."""
        return self.id or str(self.number)

    @property
    def label(self) -> str:
        return f"{self.number}. {self.title}" if self.number else self.title

    @property
    def mention(self) -> str:
        """For the middle of a sentence."""
        return f"lesson {self.number}" if self.number else f"“{self.title}”"

    def step(self, title: str, minutes: int) -> Callable[[Builder], Builder]:
        def add(build: Builder) -> Builder:
            self.steps.append(LessonStep(build.__name__, title, minutes, build))
            return build

        return add

    def timings(self) -> list[tuple[str, str]]:
        """From which minute to which, and what happens then."""
        parts = [
            *[(self.OPENING_MINUTES, f"Together. {self.opening}")] * bool(self.opening),
            *((step.minutes, f"Step {i}. {step.title}") for i, step in enumerate(self.steps, 1)),
            *[(self.CLOSING_MINUTES, f"Together. {self.closing}")] * bool(self.closing),
        ]
        clock, rows = 0, []
        for minutes, what in parts:
            rows.append((f"{clock}–{clock + minutes}", what))
            clock += minutes
        return rows
