"""A place in a game: the line of play on show, and the move on it."""

from traitlets import Bool, HasTraits, Instance, Tuple

from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.games.protocol import State
from nbapp.session.actions import action


class GameCursor(HasTraits):
    cursor = Instance(Node)
    line = Tuple()
    """The nodes from the deal, through the cursor, to the end of its line."""
    playing = Bool()
    """Whether the line is being stepped through by itself."""
    comments = Tuple()
    """(node id, text) for each comment in the game, on any line."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.follow(game.history.head)
        self._read_comments()

    def _read_comments(self) -> None:
        self.comments = tuple((node.id, node.comment) for node in self.game.history.nodes if node.comment)

    @property
    def move_number(self) -> int:
        return self.cursor.depth

    @property
    def last_move_number(self) -> int:
        return len(self.line) - 1

    @property
    def live(self) -> bool:
        """Whether the cursor is at the end of its line."""
        return self.cursor is self.line[-1]

    @property
    def ended(self) -> bool:
        """Whether this line has been played to the end, wherever the cursor is."""
        return self.seat_to_move(self.line[-1]) is None

    @property
    def to_move(self) -> int | None:
        return self.seat_to_move(self.cursor)

    def seat_to_move(self, node: Node) -> int | None:
        steps = self._state(node).steps
        return steps[-1].seat if steps else None

    def _state(self, node: Node | None = None) -> State:
        """Hidden cards and all: the page is given views instead."""
        return self.game.history.state_at(node or self.cursor)

    def follow(self, node: Node) -> None:
        """Show a node, and the line that goes on from it."""
        with self.hold_trait_notifications():
            self.cursor, self.line, self.playing = node, tuple(node.tip().line()), False

    def follow_head(self) -> None:
        """Show moves that were made elsewhere. Someone who is looking back stays where they are."""
        live, shown, playing = self.live, self.move_number, self.playing
        with self.hold_trait_notifications():
            self.follow(self.game.history.head)
            if not live:
                self.go(shown, playing)

    @action
    def go(self, move_number: int, playing: bool = False) -> None:
        """Move along the line, as far as it goes."""
        with self.hold_trait_notifications():
            self.cursor = self.line[max(0, min(move_number, self.last_move_number))]
            self.playing = playing and not self.live

    @action
    def step(self, moves: int) -> None:
        self.go(self.move_number + moves)

    @action
    def go_to_latest(self) -> None:
        self.go(self.last_move_number)

    @action
    def advance(self) -> None:
        """One step of autoplay."""
        if self.playing:
            self.go(self.move_number + 1, playing=True)

    @action
    def autoplay(self, playing: bool) -> None:
        """From the end, it starts again at the deal."""
        self.go(0 if playing and self.live else self.move_number, playing)
