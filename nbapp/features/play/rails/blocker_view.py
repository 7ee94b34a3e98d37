"""Black's blocks in a solo game, as a widget."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

import ipywidgets
from traitlets import observe, validate

from nbapp.analysis.blocks import block_story
from nbapp.errors import InputError
from nbapp.features.play.rails.block_stepper import BlockStepper, blocks_in
from nbapp.figures import marks
from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.games.protocol import Event
from nbapp.session.traits import AnyOf, alias, refusing, set_traits
from nbapp.widgets import Panel, box
from nbapp.widgets.board import BoardView
from nbapp.widgets.validators import as_game, as_number


def _solo_game(value: Any) -> Game:
    with refusing("game"):
        if not getattr((game := as_game(value)).rules, "blocker", False):
            raise InputError(f"Only a solo game has blocks, and this is {game.variant.title}.")
        return game


class BlockerView(Panel, ipywidgets.ValueWidget):
    """Why black blocked what it did, stage by stage on a board.

    Parameters
    ----------
    game : Game
        A `solo` game. It is not changed.
    **traits
        First values for any of the attributes.

    Attributes
    ----------
    game : Game
        After moves made in Python, call `refresh`.
    block_number : int
        From 1, or 0 while there is no block. `value` is the same, for `interact`.
    stage : int
        The stage of the explanation, from 0. Each block opens at the one where its train goes down.
    block : dict or None
        The block's event. Read-only.

    Examples
    --------
    >>> import nbapp
    >>> game = nbapp.play_out(nbapp.new_game("solo", seed=1), "planner")
    >>> blocker = nbapp.BlockerView(game, block_number=3)
    >>> blocker.block == [event for event in game.events if event["type"] == "block"][2]
    True
    """

    game = AnyOf[Game]()
    block_number = AnyOf[int](0)
    value = AnyOf[int](0)
    stage = AnyOf[int](0)
    block = AnyOf[Event | None](read_only=True)

    def __init__(self, game: Game, **traits: Any) -> None:
        game = _solo_game(game)
        super().__init__("bl-blocker-view")
        self.board = BoardView(game.material, notices=self.notices, most_selected=0)
        self.stepper = BlockStepper(self.notices, lambda number: setattr(self, "block_number", number))
        self.hold([self.board, box("bl-stack bl-sheet", self.stepper)])
        self.watch(self.stepper, self._draw, "stage")
        self._node: Node | None = None
        self.game = game
        alias(self, "block_number", "value")
        set_traits(self, traits)

    def refresh(self) -> None:
        """Take in the blocks made since, in Python."""
        blocks = self._blocks()
        self.block_number = min(max(self.block_number, 1), len(blocks))
        node = blocks[self.block_number - 1] if blocks else None
        story = self.stepper.story if node is self._node else block_story(self.game, node) if node else None
        self._node = node
        self.stepper.show(story, self.block_number, len(blocks))
        self._draw()
        self.set_trait("block", node and deepcopy(next(e for e in node.events if e["type"] == "block")))

    def _blocks(self) -> list[Node]:
        return blocks_in(self.game.history.head.line())

    def _draw(self) -> None:
        story, (explained, before) = self.stepper.story, self.stepper.annotation
        position = before or (story.after if story else self.game.view(None).position)
        self.board.show(position.map, [*marks.pieces(position, [self.game.seats[0].colour]), *explained])
        self.stage = self.stepper.stage

    @validate("game")
    def _valid_game(self, proposal: Any) -> Game:
        return _solo_game(proposal.value)

    @validate("block_number", "value")
    def _valid_number(self, proposal: Any) -> int:
        with refusing(proposal.trait.name):
            return as_number(proposal.value, min(1, total := len(self._blocks())), total)

    @validate("stage")
    def _valid_stage(self, proposal: Any) -> int:
        with refusing("stage"):
            story = self.stepper.story
            return as_number(proposal.value, 0, len(story.stages) - 1 if story else 0)

    @observe("game", "block_number")
    def _block_changed(self, _change: object) -> None:
        self.refresh()

    @observe("stage")
    def _stage_changed(self, change: Any) -> None:
        if change.new != self.stepper.stage:
            self.stepper.show_stage(change.new)
