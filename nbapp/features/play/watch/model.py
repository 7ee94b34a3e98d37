"""A solo game that the planner has played, as a row of steps: its turn, then each stage of black's block."""

from __future__ import annotations

from typing import NamedTuple

from traitlets import Bool, HasTraits, Int

from nbapp.analysis.blocks import Stage, block_story
from nbapp.bots.registry import play_out
from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.games.rails.position import Position
from nbapp.games.rails.view import RailView
from nbapp.session.actions import action
from nbapp.session.bests import dealt_again

PLAYER = "The planner"
_TOLD = ("keep", "take", "draw", "claim", "leave_tunnel", "station", "pass")


class WatchStep(NamedTuple):
    stage: Stage
    position: Position


class WatchModel(HasTraits):
    turn = Int()
    """From 0, which is the choice of tickets if there is one."""
    step = Int()
    playing = Bool(True)
    every_stage = Bool(True)
    """Otherwise playing goes from one of the planner's turns to the next."""

    def __init__(self, deal: Game) -> None:
        super().__init__()
        self.game = play_out(dealt_again(deal), "planner")
        self.turns: list[list[Node]] = [[]]
        """The moves of each. The last of them holds black's answer."""
        for node in self.game.history.head.line()[1:]:
            self.turns[-1].append(node)
            if self.game.history.state_at(node).view(0, ()).step == "turn":
                self.turns.append([])
        self._steps: dict[int, list[WatchStep]] = {}

    @property
    def view(self) -> RailView:
        """At the end of the turn."""
        view: RailView = self.game.history.state_at(self.turns[self.turn][-1]).view(0, ())
        return view

    @property
    def steps(self) -> list[WatchStep]:
        return self._steps_of(self.turn)

    @property
    def at_end(self) -> bool:
        return (self.turn, self.step) == (len(self.turns) - 1, len(self.steps) - 1)

    def _steps_of(self, turn: int) -> list[WatchStep]:
        if turn not in self._steps:
            game, nodes = self.game, self.turns[turn]
            events = [event for node in nodes for event in node.events]
            after = game.history.state_at(nodes[-1]).view(0, ()).position
            story = block_story(game, nodes[-1]) if any(e["type"] == "block" for e in events) else None
            deeds = enumerate(event for event in events if event["type"] in _TOLD)
            told = " ".join(game.variant.describe(event, ["Then it" if i else PLAYER]) for i, event in deeds)
            built = [game.material.track(e["cities"]).link for e in events if e["type"] == "claim"]
            kept = [city for e in events if e["type"] == "keep" for t in e["tickets"] for city in t["cities"]]
            own = Stage("Your side.", told, kept, detour=built)
            steps = [WatchStep(own, story.before if story else after)]
            if story:
                steps += [
                    WatchStep(stage, story.before if i < story.chosen else after)
                    for i, stage in enumerate(story.stages)
                ]
            if nodes[-1] is game.history.head:
                steps.append(
                    WatchStep(Stage("The end.", f"{PLAYER} scores {game.scores()[0]['total']}."), after)
                )
            self._steps[turn] = steps
        return self._steps[turn]

    def go(self, turn: int, step: int, playing: bool = False) -> None:
        """As near as there is such a step."""
        with self.hold_trait_notifications():
            self.turn = max(0, min(turn, len(self.turns) - 1))
            self.step = max(0, min(step, len(self.steps) - 1))
            self.playing = playing and not self.at_end

    def _go_on(self, playing: bool) -> None:
        if self.step + 1 < len(self.steps) or self.at_end:
            self.go(self.turn, self.step + 1, playing)
        else:
            self.go(self.turn + 1, 0, playing)

    @action
    def forward(self) -> None:
        self._go_on(False)

    @action
    def back(self) -> None:
        if self.step or not self.turn:
            self.go(self.turn, self.step - 1)
        else:
            self.go(self.turn - 1, len(self._steps_of(self.turn - 1)) - 1)

    @action
    def skip(self, turns: int) -> None:
        """To another turn's last step."""
        turn = max(0, min(self.turn + turns, len(self.turns) - 1))
        self.go(turn, len(self._steps_of(turn)) - 1)

    @action
    def show_step(self, step: int) -> None:
        self.go(self.turn, step)

    @action
    def advance(self) -> None:
        if self.every_stage or self.turn == len(self.turns) - 1:
            self._go_on(True)
        else:
            self.go(self.turn + 1, 0, True)

    @action
    def autoplay(self, playing: bool) -> None:
        """From the end, it starts again."""
        self.go(*((0, 0) if self.at_end else (self.turn, self.step)), playing)

    @action
    def choose_pace(self, every_stage: bool) -> None:
        self.every_stage = every_stage

    def taken_over(self) -> Game:
        """The game at the end of this turn, with a person in the planner's seat."""
        game = dealt_again(self.game)
        for move in self.game.moves[: self.turns[self.turn][-1].depth]:
            game.play(move)
        return game
