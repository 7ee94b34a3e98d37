"""The steps that are played as one of Learn to play's guided games."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nbapp.features.lessons.tasks import Draft, InvalidAnswer, MultipleChoice, Task
from nbapp.games import record
from nbapp.games.game import Game

PLAYED = "The game has been played."


@dataclass(kw_only=True)
class GuidedGameTask(Task):
    """A finished draft holds the list of the learner's entries.

    A draft of text is the record of a freely played game, which is how the first release stored this step.
    Such a game goes on until every kind of move in `to_try` has been made.
    """

    game: str
    to_try: Mapping[str, str] = field(default_factory=dict)
    """Kinds of move, and the words that ask for each."""

    repeatable = True
    by_hand = "Play on the computer."

    @staticmethod
    def is_free_game(draft: Draft) -> bool:
        return bool(draft) and isinstance(draft[0], str)

    @staticmethod
    def free_game(draft: Draft) -> Game:
        return record.loads(draft[0], "Your lesson game")

    def untried(self, game: Game) -> list[str]:
        made = {node.move.kind for node in game.history.head.line() if node.move and node.seat == 0}
        return [words for kind, words in self.to_try.items() if kind not in made]

    def pick(self, draft: Draft, item: Any) -> Draft:
        if isinstance(item, Game) and item.name == self.game:
            return [record.dumps(item)]
        if isinstance(item, list):
            return [item]
        raise InvalidAnswer("Play this step on the lesson’s own table.")

    def complete(self, draft: Draft) -> bool:
        from nbapp.features.play.learn.guided_game import GuidedGame
        from nbapp.features.play.learn.scripts import SCRIPTS

        if self.is_free_game(draft):
            return not self.untried(self.free_game(draft))
        return (
            bool(draft) and isinstance(draft[0], list) and GuidedGame(SCRIPTS[self.game], draft[0]).game.over
        )


@dataclass(kw_only=True)
class ChoiceAfterGame(MultipleChoice):
    """A question that the page asks once a guided game has been played, or skipped."""

    game: str

    by_hand = "Tick one, after the game on the computer."

    def complete(self, draft: Draft) -> bool:
        return draft != [PLAYED]


def guided_game(task: Task, draft: Draft) -> str:
    """The name of the game that a step is now at, if it is at one."""
    if isinstance(task, GuidedGameTask) or (isinstance(task, ChoiceAfterGame) and not draft):
        return task.game
    return ""
