"""Every line of play that a game has had, as a tree, and the state at any point of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from nbapp.errors import InputError
from nbapp.formats.serialize import decode
from nbapp.games.chance import Chance, Seeded
from nbapp.games.house_rules import HouseRuleError
from nbapp.games.protocol import Event, Move, State

LONGEST_COMMENT = 2_000


@dataclass(slots=True, eq=False)
class Node:
    """The deal, or a move with all that followed from it."""

    id: int
    """0 for the deal, then in the order played."""
    parent: Node | None = field(repr=False)
    depth: int
    seat: int | None
    move: Move | None
    chance: list[str]
    events: list[Event]
    children: list[Node] = field(default_factory=list, repr=False)
    comment: str = ""

    def line(self) -> list[Node]:
        """From the deal to here."""
        nodes, node = [self], self
        while node.parent:
            nodes.append(node := node.parent)
        return nodes[::-1]

    def annotate(self, text: str) -> None:
        """Set the comment. Blank text clears it."""
        text = decode(str, text, "A comment").strip()
        if len(text) > LONGEST_COMMENT:
            raise InputError(f"A comment has at most {LONGEST_COMMENT:,} characters, not {len(text):,}.")
        self.comment = text

    def tip(self) -> Node:
        """The end of the first line that goes on from here."""
        node = self
        while node.children:
            node = node.children[0]
        return node


class History:
    """The tree, its head, and the live state at the head."""

    def __init__(self, state: State, seed: int, start: Callable[[Chance], list[Event]] | None = None) -> None:
        """`start` takes the place of the usual deal."""
        self.state, self._chance = state, Seeded(seed)
        events = (start or state.start)(self._chance)
        self.head = Node(0, None, 0, None, None, self._outcomes(), events)
        self.nodes = [self.head]
        self._kept = {self.head: (state.copy(), self._chance.copy())}

    def _outcomes(self) -> list[str]:
        outcomes, self._chance.outcomes = self._chance.outcomes, []
        return outcomes

    def advance(self, move: Move) -> Node:
        """Make a legal move at the head. A move already made there follows its old line."""
        parent, seat = self.head, self.state.steps[-1].seat
        try:
            events = self.state.apply(move, self._chance)
        except BaseException as error:
            if isinstance(error, HouseRuleError):
                error.name_seed(self._chance.seed)
            self.go_to(parent)  # an interrupt or a fault must not leave half a move made
            raise
        outcomes = self._outcomes()
        for child in parent.children:
            if child.move == move:
                self.head = child
                return child
        self.head = Node(len(self.nodes), parent, parent.depth + 1, seat, move, outcomes, events)
        parent.children.append(self.head)
        self.nodes.append(self.head)
        return self.head

    def go_to(self, node: Node) -> None:
        state, chance = self._snapshot(node)
        self.head, self.state, self._chance = node, state.copy(), chance.copy()

    def drop_after(self, id: int) -> None:
        """Forget every move that was made after this one, which becomes the head."""
        self.go_to(self.nodes[id])
        while len(self.nodes) > id + 1:
            node = self.nodes.pop()
            assert node.parent
            node.parent.children.remove(node)
            self._kept.pop(node, None)

    def state_at(self, node: Node) -> State:
        """The state just after a node. It is shared: copy it before changing it."""
        return self._snapshot(node)[0]

    def _snapshot(self, node: Node) -> tuple[State, Seeded]:
        missing = []
        while node not in self._kept:
            missing.append(node)
            assert node.parent
            node = node.parent
        state, chance = self._kept[node]
        for node in reversed(missing):
            assert node.move
            state, chance = state.copy(), chance.copy()
            state.apply(node.move, chance)
            self._kept[node] = state, chance
        return state, chance
