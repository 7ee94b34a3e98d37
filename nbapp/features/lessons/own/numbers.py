"""A question whose answer is any number: whole, decimal, negative or a fraction."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from nbapp.features.lessons.tasks import Draft, InvalidAnswer, NumberTask, WrongAnswer

_GROUPED = "[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,4}"
_NUMBER = re.compile(
    rf"([-−+]?) *({_GROUPED}|[0-9]{{0,15}})(?:[.,]([0-9]{{1,15}})| */ *(0*[1-9][0-9]{{0,14}}))?(?:[^\W\d]|[ %])*"
)


def read_number(text: str) -> Fraction | None:
    """From 1,200, −3, 0.25, 0,25, 1/4 or '10 trains'."""
    found = _NUMBER.fullmatch(text.strip())
    if not found or not (found[2] or found[3]):
        return None
    sign, whole, decimals, below = found.groups()
    size = Fraction(f"{re.sub('[, ]', '', whole) or 0}.{decimals or 0}") / int(below or 1)
    return -size if sign in ("-", "−") else size


@dataclass(kw_only=True)
class AnyNumberTask(NumberTask):
    written: str
    """The right answer, as the teacher wrote it."""
    within: Fraction = Fraction(0)
    replies: Mapping[Fraction | None, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.answer, self.solution = f"{self.written} {self.unit}".strip(), [self.written]
        self.blanks = [self.unit.capitalize() or "Answer"]
        self.keyboard = "numeric" if self.written.isdigit() else "text"

    def judge(self, draft: Draft) -> None:
        typed, right = "".join(draft), read_number(self.written)
        assert right is not None
        if (number := read_number(typed)) is None:
            raise InvalidAnswer("Type a number, such as 12, 0.5 or 3/4.")
        meanings = [number, number / 100] if "%" in typed else [number]
        nearest = min(meanings, key=lambda meaning: abs(meaning - right))
        if abs(nearest - right) > self.within:
            usual = f"{typed} is too {'high' if nearest > right else 'low'}. {self.hint}".strip()
            raise WrongAnswer(self.replies.get(nearest) or usual)

    def in_words(self, draft: Draft) -> str:
        return f"{float(read_number(''.join(draft)) or 0):,.12g}" + "%" * ("%" in "".join(draft))
