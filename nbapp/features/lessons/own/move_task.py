"""What is the best move here? The pupil answers by making a move, which is judged and not played."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nbapp.english import listing
from nbapp.errors import InputError
from nbapp.features.lessons.own.moves import QuestionPosition
from nbapp.features.lessons.tasks import Draft, InvalidAnswer, Task, WrongAnswer
from nbapp.games.protocol import Move


@dataclass(kw_only=True)
class MoveTask(Task):
    """The draft holds the move's words."""

    position: QuestionPosition
    right: Sequence[str]
    replies: Mapping[str, str]
    hint: str

    how = "Make the move on the table."
    by_hand = "Write down your move."

    def __post_init__(self) -> None:
        self.answer, self.solution, self.blanks = listing(self.right, "or"), [self.right[0]], ["Move"]

    @property
    def caution(self) -> str:
        several = self.position.view.step in ("discard", "give")
        return " If you must give up several cards, the first that you pick is your answer." * several

    def options(self, draft: Draft) -> Sequence[str]:
        return list(self.position.kinds)

    def pick(self, draft: Draft, item: Any) -> Draft:
        if isinstance(item, Move):
            if reason := self.position.game.why_not(item):
                raise InvalidAnswer(reason)
            return [self.position.words(item)[1]]
        try:
            return [self.position.find(str(item))]
        except InputError as error:
            raise InvalidAnswer(str(error)) from None

    def _plain(self, words: str) -> str:
        return self.position.plain.get(words, words)

    def judge(self, draft: Draft) -> None:
        if not draft:
            raise InvalidAnswer(self.how)
        exact, plain = draft[0], self._plain(draft[0])
        if exact not in self.right and plain not in self.right:
            reply = self.replies.get(exact) or self.replies.get(plain) or f"{self._clue(plain)} {self.hint}"
            raise WrongAnswer(f"You chose: {self.in_words(draft)}. {reply}".strip())

    def _clue(self, plain: str) -> str:
        kinds, best = self.position.kinds, [self._plain(words) for words in self.right]
        if plain in best:
            return "That is the move, but how you pay for it matters."
        if kinds.get(plain) in map(kinds.get, best):
            return "That is the right kind of move, but there is a better one."
        return "Another kind of move is better here."

    def in_words(self, draft: Draft) -> str:
        """With the payment only where that matters."""
        exact, plain = draft[0], self._plain(draft[0])
        matters = any(self._plain(words) == plain != words for words in (*self.right, *self.replies))
        return str(exact if matters else plain)
