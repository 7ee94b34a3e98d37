"""A guide that follows a real game. It forbids nothing: it reads the moves, and says what to try next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

from nbapp.bots import registry
from nbapp.features.lessons.tasks import Draft, InvalidAnswer, Task
from nbapp.games import record
from nbapp.games.game import Game, new_game
from nbapp.games.history import Node

PUPIL = 0


class Goal(NamedTuple):
    ask: str
    wanted: Callable[[Any, Any], bool]
    """Given the pupil's view and a move."""
    learnt: str
    miss: str = ""
    """The reply to another move, when a wanted one could have been made."""
    hint: Callable[[Any, list[Any]], str] = lambda view, wanted: ""
    """Given the view and the wanted moves that are legal now, if any."""


class Guidance(NamedTuple):
    met: int
    """How many goals."""
    said: str
    missed: bool
    ask: str


@dataclass(kw_only=True)
class GuidedGameTask(Task):
    """The draft holds the game's record."""

    game: str
    material: dict[str, Any]
    goals: Sequence[Goal]

    repeatable = True
    by_hand = "Play on the computer."

    def open(self, draft: Draft) -> Game:
        """The game so far, or the first deal that lets the pupil start with the first goal."""
        if draft:
            return record.loads(draft[0], "Your lesson game")
        deals = (new_game(self.game, seed=seed, **self.material) for seed in count(1))
        game = next(g for g in deals if g.seat == PUPIL and self._wanted(g, g.history.head, self.goals[0]))
        gentle = next(iter(registry.levels(game.variant.engine).values()))
        game.seats = [seat if i == PUPIL else replace(seat, bot=gentle) for i, seat in enumerate(game.seats)]
        return game

    @staticmethod
    def _wanted(game: Game, node: Node, goal: Goal) -> list[Any]:
        state, view = game.history.state_at(node), game.view_at(node, PUPIL)
        return [move for move in state.moves() if goal.wanted(view, move)] if view.to_move == PUPIL else []

    def follow(self, game: Game) -> Guidance:
        met, said, missed = 0, self.tell, False
        for node in game.history.head.line():
            if node.seat != PUPIL or node.parent is None or met == len(self.goals):
                continue
            goal = self.goals[met]
            if goal.wanted(game.view_at(node.parent, PUPIL), node.move):
                met, said, missed = met + 1, goal.learnt, False
            elif self._wanted(game, node.parent, goal):
                names = ["You", *(seat.name for seat in game.seats[1:])]
                said, missed = f"{game.variant.describe(node.events[0], names)} {goal.miss}", True
            elif missed:
                said, missed = "", False
        if met == len(self.goals):
            return Guidance(met, said, False, "")
        if game.over:
            return Guidance(
                met, "The game ended before you had tried everything.", True, "Press Start again."
            )
        goal, view = self.goals[met], game.view(PUPIL)
        wanted = self._wanted(game, game.history.head, goal)
        hint = goal.hint(view, wanted)
        if view.step != "turn" and not wanted:
            hint = "First finish what the table asks for."
        return Guidance(met, said, missed, f"{goal.ask} {hint}".strip())

    def pick(self, draft: Draft, item: Any) -> Draft:
        if not isinstance(item, Game):
            raise InvalidAnswer("Play this step on the lesson’s own table.")
        return [record.dumps(item)]

    def complete(self, draft: Draft) -> bool:
        return self.follow(self.open(draft)).met == len(self.goals)
