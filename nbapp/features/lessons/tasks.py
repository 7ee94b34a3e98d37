"""The kinds of question. A task never changes; the pupil's half-made answer, the draft, is a list of plain data."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from nbapp.english import listing
from nbapp.figures.lessons import Scene

Draft = list[Any]


class WrongAnswer(Exception):
    """The reply to a wrong try, and any links that it points at."""

    def __init__(self, reply: str, lit: Collection[int] = ()) -> None:
        super().__init__(reply)
        self.lit = lit


class InvalidAnswer(WrongAnswer):
    """A stray click or a typing mistake. It does not count as a try."""


@dataclass(kw_only=True)
class Task:
    tell: str
    ask: str
    why: str
    answer: str = ""
    solution: Draft = field(default_factory=list)
    """One right draft. Empty where there is no one answer to show."""
    scene: Scene | None = None
    solved: Scene | None = None
    """What the board shows with the answer, if not simply the draft."""
    chart: dict[str, Any] | None = None
    blanks: Sequence[str] = ()
    """What the worksheet leaves lines for."""
    basis: str = ""
    """The earlier choices that it rests on. When they change, the step starts again."""
    needs_map: bool = False
    """Whether the worksheet shows the scene even if nothing is marked on it."""

    clicks: ClassVar[tuple[str, ...]] = ()
    """What can be clicked on the board."""
    how: ClassVar[str] = ""
    by_hand: ClassVar[str] = ""
    """`how`, for the worksheet."""
    repeatable: ClassVar[bool] = False
    """Whether it takes more input once it is done, as an experiment does."""
    stepwise: ClassVar[bool] = False
    """Whether `pick` judges each part as it comes, so that help can be given a part at a time."""

    def options(self, draft: Draft) -> Sequence[str]:
        """What `pick` may be given next, for buttons."""
        return ()

    def label(self, draft: Draft, option: str) -> str:
        """An option's button, for someone who cannot see the board."""
        return option

    def pick(self, draft: Draft, item: Any) -> Draft:
        return [str(item)]

    def complete(self, draft: Draft) -> bool:
        """Whether to judge the draft without being asked."""
        return True

    def judge(self, draft: Draft) -> None:
        """Raise WrongAnswer, unless the draft is right."""
        if not self.complete(draft):
            raise InvalidAnswer(f"You have not finished yet. {self.ask}")

    def in_words(self, draft: Draft) -> str:
        """An answer as the teacher reads it. Answers that mean the same read the same."""
        return "" if self.repeatable else ", ".join(map(str, draft))

    def stays_done(self, draft: Draft) -> bool:
        """Whether a finished step that is changed to this draft is still finished."""
        return True

    def status(self, draft: Draft) -> str:
        return ""

    def picture(self, draft: Draft) -> Scene | None:
        return self.scene

    def figure(self, draft: Draft) -> dict[str, Any] | None:
        return self.chart


@dataclass(kw_only=True)
class MultipleChoice(Task):
    """With no right answer, it is a prediction or a free choice."""

    replies: Mapping[str, str]
    """Each option, and the reply if it is wrong."""
    right: str = ""

    by_hand = "Tick one."

    def __post_init__(self) -> None:
        self.answer, self.solution = self.right, [self.right] * bool(self.right)

    def options(self, draft: Draft) -> Sequence[str]:
        return list(self.replies)

    def judge(self, draft: Draft) -> None:
        if len(draft) != 1 or draft[0] not in self.options(draft):
            raise InvalidAnswer(f"Choose one: {listing(map(repr, self.replies), 'or')}.")
        if self.right and draft[0] != self.right:
            raise WrongAnswer(self.replies[draft[0]])


class FreeChoice(MultipleChoice):
    """One that the pupil may come back and change."""

    repeatable = True

    def in_words(self, draft: Draft) -> str:
        return "".join(draft)


@dataclass(kw_only=True)
class NumberTask(Task):
    """With no right answer, it is a guess."""

    unit: str
    right: int | None = None
    mistakes: Mapping[int, str] = field(default_factory=dict)
    """The reply to each likely wrong number."""
    hint: str = ""
    most: int = 10**9
    keyboard: str = "numeric"
    """The one that a phone offers."""

    def __post_init__(self) -> None:
        if self.right is not None:
            self.answer, self.solution = f"{self.right:,} {self.unit}", [str(self.right)]
        self.blanks = self.blanks or [self.unit.capitalize()]

    def pick(self, draft: Draft, item: Any) -> Draft:
        """Python's division gives a float, which may be a hair away from the whole number that is meant."""
        return [f"{item:.12g}" if isinstance(item, float) else str(item)]

    def judge(self, draft: Draft) -> None:
        number = typed_number(draft)
        if number is None or number > self.most:
            raise InvalidAnswer(
                "Type a whole number" + (f" from 0 to {self.most}." if self.most < 10**9 else ", in digits.")
            )
        if self.right is not None and number != self.right:
            side = "high" if number > self.right else "low"
            raise WrongAnswer(self.mistakes.get(number) or f"{number:,} is too {side}. {self.hint}")

    def in_words(self, draft: Draft) -> str:
        return f"{typed_number(draft):,}"


def typed_number(draft: Draft) -> int | None:
    """Pupils write 48400, 48,400, 48 400, 220.0 and '20%' alike."""
    digits = "[0-9]{1,12}|[0-9]{1,3}(?:[, ][0-9]{3}){1,3}"
    typed = re.fullmatch(rf"\s*({digits})(?:\.0)?[\sa-zA-Z%]*", str(*draft[:1]))
    return int(re.sub("[, ]", "", typed[1])) if typed else None


@dataclass(kw_only=True)
class BoardTask(Task):
    scene: Scene
    check: Callable[[Any], None] = lambda picked: None
    """Raises WrongAnswer, given the towns, or the links' numbers."""
