"""A lesson that is being written. Every change is stored at once, and can be undone."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from traitlets import HasTraits, Instance, Int

from nbapp.errors import InputError
from nbapp.features.lessons.own import text as limits
from nbapp.features.lessons.own.moves import position_of, position_record
from nbapp.features.lessons.own.shelf import LessonShelf
from nbapp.features.lessons.own.text import Kind, LessonText, StepText, problems
from nbapp.formats.text import tidy
from nbapp.games import catalogue
from nbapp.games.game import Game
from nbapp.games.protocol import Move
from nbapp.session.actions import action
from nbapp.session.browser_session import BrowserSession
from nbapp.session.library import OWN_PREFIX

ABOUT, UNDOS = -1, 100
BLANK = LessonText(map="classroom")


class LessonDraft(HasTraits):
    """An action on a step is given its index, so that a late entry cannot land in another step."""

    text = Instance(LessonText)
    index = Int(ABOUT)
    """Of the step on show."""

    def __init__(self, browser: BrowserSession, name: str, index: int = ABOUT) -> None:
        self.browser, self.shelf, self.name = browser, LessonShelf(browser.data), name
        super().__init__(text=self._stored())
        self.index = max(ABOUT, min(index, len(self.text.steps) - 1))
        self.past: list[tuple[LessonText, int]] = []
        self._typing: object = None
        """The field that was changed last. All that is typed there is undone at once."""

    def _stored(self) -> LessonText:
        return self.shelf.draft(self.name) or self.shelf.lesson(self.name) or BLANK

    @property
    def step(self) -> StepText | None:
        return None if self.index == ABOUT else self.text.steps[self.index]

    def _show(self, text: LessonText, index: int) -> None:
        with self.hold_trait_notifications():
            self.text, self.index = text, min(index, len(text.steps) - 1)

    def refresh(self) -> bool:
        """Read what another tab has written, and say whether there was anything."""
        if changed := (stored := self._stored()) != self.text:
            self.past, self._typing = [], None
            self._show(stored, self.index)
        return changed

    def _require_unchanged(self) -> None:
        if self.refresh():
            raise InputError("This lesson had changed in another tab. Here it is as it stands.")

    def _keep(self, text: LessonText, index: int) -> None:
        self.shelf.put_draft(self.name, None if text == BLANK else text)
        self._show(text, index)

    def _change(self, index: int | None = None, field: object = None, **changes: Any) -> None:
        self._require_unchanged()
        if (text := replace(self.text, **changes)) != self.text:
            if field is None or field != self._typing:
                self.past = [*self.past[1 - UNDOS :], (self.text, self.index)]
            self._typing = field
            self._keep(text, self.index if index is None else index)

    def _change_step(self, index: int, field: object = None, **changes: Any) -> None:
        steps = list(self.text.steps)
        steps[index] = replace(steps[index], **changes)
        self._change(field=field, steps=tuple(steps))

    def finished(self) -> LessonText:
        """The text, if it can be taken. Otherwise, show the first place that needs work, and say why."""
        self._require_unchanged()
        for index, sentence in problems(self.text):
            self.index = ABOUT if index is None else index
            raise InputError(sentence if index is None else f"Step {index + 1} is not ready. {sentence}")
        return self.text

    @action
    def undo(self) -> None:
        self._require_unchanged()
        if self.past:
            self._typing = None
            self._keep(*self.past.pop())

    @action
    def show_part(self, index: int) -> None:
        self.index, self._typing = index, None

    @action
    def write_about(self, field: str, words: str) -> None:
        self._change(None, field, **{field: tidy(words)})

    @action
    def write_goal(self, place: int, words: str) -> None:
        goals = self.text.goals
        self._change(goals=tuple(filter(None, (*goals[:place], tidy(words), *goals[place + 1 :]))))

    @action
    def choose_map(self, key: str | None) -> None:
        """One of the teacher's own is copied in, since pupils do not have it. None keeps the lesson's copy."""
        if key is not None and key.startswith(OWN_PREFIX):
            self._change(map=self.browser.library.load(catalogue.variant("classic"), key).to_data())
        elif key is not None:
            self._change(map=key)

    def _add(self, step: StepText) -> None:
        if len(steps := self.text.steps) >= limits.MOST_STEPS:
            raise InputError(f"A lesson can have at most {limits.MOST_STEPS} steps.")
        self._change(len(steps), steps=(*steps, step))

    @action
    def add_step(self, kind: Kind) -> None:
        if kind == "move":
            self.browser.notices.say(
                "Open any game in Play, step to the position, and press Teach. It is added to this lesson.",
                good=True,
            )
        else:
            self._add(StepText(kind))

    def add_position(self, game: Game) -> None:
        self.refresh()
        self._add(StepText("move", game=position_record(game)))

    @action
    def move_step(self, index: int, to: int) -> None:
        steps = list(self.text.steps)
        steps.insert(to, steps.pop(index))
        self._change(to, steps=tuple(steps))

    @action
    def delete_step(self, index: int, _of: int) -> None:
        """The number of steps keeps a late second click from deleting the next one."""
        step, steps = self.text.steps[index], self.text.steps
        self._change(steps=(*steps[:index], *steps[index + 1 :]))
        left = self.text

        def undo() -> None:
            if self.text is left:
                self._change(index, steps=(*left.steps[:index], step, *left.steps[index:]))

        self.browser.notices.offer_undo(f"Step {index + 1} is deleted.", undo)

    @action
    def write(self, index: int, field: str, value: str | int | bool) -> None:
        self._change_step(index, (index, field), **{field: tidy(value) if isinstance(value, str) else value})

    @action
    def set_answer(self, index: int, answer: str) -> None:
        """The right choice, or the number."""
        self._change_step(index, right=tuple(filter(None, [tidy(answer)])))

    @action
    def write_answer(self, index: int, place: int, words: str) -> None:
        """A choice, or a wrong answer that is to have a reply. An empty one goes."""
        step, words = self.text.steps[index], tidy(words)
        old, reply = step.replies[place] if place < len(step.replies) else (None, "")
        if words != old and words in step.answers:
            raise InputError(f"“{words}” is there already.")
        replies = (*step.replies[:place], *[(words, reply)] * bool(words), *step.replies[place + 1 :])
        renamed = step.kind == "choices" and step.right == (old,)
        self._change_step(index, replies=replies, right=(words,) * bool(words) if renamed else step.right)

    @action
    def write_reply(self, index: int, answer: str, reply: str) -> None:
        replies = dict(self.text.steps[index].replies) | {answer: tidy(reply)}
        self._change_step(index, (index, "reply", answer), replies=tuple(replies.items()))

    @action
    def set_end(self, index: int, end: int, town: str) -> None:
        ends = [*self.text.steps[index].right, "", ""][:2]
        ends[end] = town
        self._change_step(index, right=tuple(ends))

    def click_town(self, town: str) -> None:
        """The first click is the path's start, the next its end, and a third begins again."""
        assert self.step
        start, end = [*self.step.right, "", ""][:2]
        self._change_step(
            self.index, right=(start, town) if start not in ("", town) and not end else (town, "")
        )

    @action
    def set_move(self, index: int, place: int, words: str) -> None:
        """One of those that count as right. An empty one goes."""
        right = self.text.steps[index].right
        right = tuple(dict.fromkeys(filter(None, (*right[:place], words, *right[place + 1 :]))))
        if len(right) > limits.MOST_ANSWERS:
            raise InputError(f"At most {limits.MOST_ANSWERS} moves can count as right.")
        replies = tuple(reply for reply in self.text.steps[index].replies if reply[0] not in right)
        self._change_step(index, right=right, replies=replies)

    @action
    def remove_move(self, index: int, words: str) -> None:
        self.set_move(index, self.text.steps[index].right.index(words), "")

    def mark_move(self, move: Move) -> None:
        """One that the teacher made on the table."""
        assert self.step
        position = position_of(self.step.game)
        self.set_move(self.index, len(self.step.right), position.find(position.words(move)[0]))
