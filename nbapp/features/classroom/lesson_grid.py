"""A class's work on one lesson, pupils by steps. It is the same for a live class and for hand-in files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from nbapp.features.classroom.results import rows_csv
from nbapp.features.classroom.room import Pupil
from nbapp.features.lessons.lesson import Lesson
from nbapp.features.lessons.marking import StepReport

MARKS = {"done": "✓", "helped": "h", "stuck": "!", "started": "…", "wrong": "✗", "new": "·"}
MEANINGS = {
    "done": "done",
    "helped": "helped",
    "stuck": "stuck",
    "started": "started",
    "wrong": "said to be done, but wrong",
    "new": "not begun",
}


class LessonGrid(NamedTuple):
    lesson: Lesson
    reports: Mapping[Pupil, Sequence[StepReport]]
    """For each pupil, one for each step."""

    def states(self, step: int) -> Counter[str]:
        return Counter(reports[step].state for reports in self.reports.values())

    def wrong_answers(self, step: int) -> list[tuple[str, int]]:
        """Each with the number of pupils who gave it, the commonest first, in an order that names nobody."""
        given = Counter(answer for reports in self.reports.values() for answer in set(reports[step].wrong))
        return sorted(given.items(), key=lambda item: (-item[1], item[0]))

    def rows(self) -> list[dict[str, Any]]:
        """A row for each pupil, in the order of their numbers."""
        rows = []
        for pupil in sorted(self.reports, key=lambda pupil: pupil.number):
            states = [report.state for report in self.reports[pupil]]
            row = {
                "lesson": self.lesson.label,
                "pupil": pupil.number,
                "nickname": pupil.nickname,
                "steps": len(states),
            }
            row |= {state: states.count(state) for state in ("done", "helped", "stuck")}
            for number, report in enumerate(self.reports[pupil], 1):
                row[f"step_{number}"] = "" if report.state == "new" else report.state
                row[f"answer_{number}"] = report.answer
            rows.append(row)
        return rows


def grids_csv(grids: Sequence[LessonGrid]) -> str:
    columns = "lesson", "pupil", "nickname", "steps", "done", "helped", "stuck"
    return rows_csv([row for grid in grids for row in grid.rows()], columns)
