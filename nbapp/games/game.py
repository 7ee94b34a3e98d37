"""A game as users hold it: whose move it is, what is legal, and what has happened."""

from __future__ import annotations

import dataclasses
import secrets
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from nbapp import display
from nbapp.english import count
from nbapp.errors import IllegalMove, InputError, require_int, unknown
from nbapp.formats.serialize import decode
from nbapp.games import catalogue
from nbapp.games.history import History, Node
from nbapp.games.house_rules import HouseRule, HouseRuleError, HouseRules, naming_seed
from nbapp.games.protocol import Event, Move, Variant
from nbapp.games.record_writing import save_game
from nbapp.games.settings import checked, described

if TYPE_CHECKING:
    from nbapp.games.bucket.events import BucketEvent
    from nbapp.games.rails.events import RailEvent


@dataclasses.dataclass(frozen=True)
class Seat:
    """Who sits at a seat. The rules never read this."""

    name: str
    colour: str
    bot: str | None = None


SEAT_COLOURS = ("blue", "red", "green", "yellow", "purple", "black")
NO_POSITION = "The game is over, so it has no position to play on from."


class Game:
    """One game and its history. Get one from `new_game`, `set_up` or `load_game`.

    As a notebook cell's last line, it shows the stepper, on a copy of itself.

    Attributes
    ----------
    name : str
    players, seed, turns : int
    settings : dict
    house_rules : tuple of HouseRule
    seat : int or None
        Who must decide next.
    over, finished : bool
        A game that stops at the turn limit is over, but not finished.
    winners : list of int
    moves : list of Move
    events : list of dict
    comments : dict of int to str

    Examples
    --------
    >>> import nbapp
    >>> game = nbapp.new_game("solo", seed=1)
    >>> while not game.over:
    ...     events = game.play(game.legal_moves()[-1])
    >>> game.finished, events[-1]["type"]
    (True, 'end')
    """

    @naming_seed
    def __init__(
        self,
        variant: Variant,
        material: Any,
        players: int,
        seed: int,
        chosen: Mapping[str, Any],
        house_rules: Iterable[HouseRule] = (),
        position: Mapping[str, Any] | None = None,
    ) -> None:
        low, high = variant.players
        if not low <= players <= high:
            wanted = count(low, "player") if low == high else f"{low} to {high} players"
            raise InputError(f"{variant.name} is for {wanted}, not {players}.")
        abouts = described(variant.settings, variant.offered)
        self.variant, self.material, self.players, self.seed = variant, material, players, seed
        self.rules = variant.resolve_rules(material, checked(abouts, chosen, f"{variant.name} setting"))
        if house := HouseRules.checked(house_rules):
            house.check_used(variant.name, variant.hooks)
            self.rules = dataclasses.replace(self.rules, house=house)
        self.start_position = dict(position or {})
        """The keywords that `set_up` was given, as JSON data. Empty for a game that was dealt."""
        state = variant.state(material, players, self.rules)
        start = partial(variant.positions.place, state, position) if position else None
        self.history = History(state, seed, start)
        self.seats = [Seat(colour.title(), colour) for colour in SEAT_COLOURS[:players]]
        self._seen: dict[int | None, tuple[Node, tuple[Event, ...]]] = {}

    @property
    def name(self) -> str:
        return self.variant.name

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting that this game offers, with the value in force."""
        return {name: getattr(self.rules, name) for name in self.variant.offered}

    @property
    def house_rules(self) -> HouseRules:
        """The house rules in force, as a tuple."""
        house: HouseRules = self.rules.house
        return house

    @property
    def over(self) -> bool:
        return not self.history.state.steps

    @property
    def finished(self) -> bool:
        """Over by the rules, not by the turn limit."""
        return self.history.state.finished

    @property
    def seat(self) -> int | None:
        """The seat that must decide next; None at the end."""
        steps = self.history.state.steps
        return steps[-1].seat if steps else None

    @property
    def turns(self) -> int:
        return self.history.state.turns

    @property
    def moves(self) -> list[Move]:
        """The moves that led here."""
        return [node.move for node in self.history.head.line() if node.move]

    @property
    def events(self) -> list[RailEvent | BucketEvent]:
        """Everything that has happened on this line, hidden facts included."""
        return cast(
            "list[RailEvent | BucketEvent]",
            [event for node in self.history.head.line() for event in node.events],
        )

    @property
    def winners(self) -> list[int]:
        """Empty until the game is finished, and in a game played alone."""
        return self.history.state.winners() if self.finished else []

    @naming_seed
    def scores(self) -> list[dict[str, int]]:
        """For each seat, `total` and its parts, were the game to end now.

        Returns
        -------
        list of dict

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> game.scores()[0]["total"]
        0
        """
        return self.history.state.scores()

    def legal_moves(self) -> list[Move]:
        """Every legal move, each with its cheapest payment.

        Returns
        -------
        list of Move
            Empty only when the game is over.

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> {move.kind for move in game.legal_moves()}
        {'keep'}
        """
        state = self.history.state
        try:  # not `naming_seed`, whose call would slow every move of a simulation
            return state.moves() if state.steps else []
        except HouseRuleError as error:
            error.name_seed(self.seed)
            raise

    @naming_seed
    def payments(self, move: Move) -> list[Move]:
        """The move with each payment that the hand allows, cheapest first.

        Parameters
        ----------
        move : Move

        Returns
        -------
        list of Move
            Empty if no payment would make it legal.

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("bucket", seed=1)
        >>> steal = next(move for move in game.legal_moves() if move.kind == "steal_card")
        >>> len(game.payments(steal)) > 1
        True
        """
        if not isinstance(move, self.variant.moves):
            raise InputError(f"{move!r:.80} is not a move of this game.")
        return [] if self.over else self.history.state.payments(move)

    def move(self, kind: str, /, **fields: Any) -> Move:
        """Build a move, legal or not, from its kind and fields.

        Parameters
        ----------
        kind : str
        **fields
            As the manual lists them for that kind.

        Returns
        -------
        Move

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> game.move("claim", cities=("Denver", "Omaha"), track=0, paid={"pink": 4})
        Claim(cities=('Denver', 'Omaha'), track=0, paid={'pink': 4})
        """
        kinds = {shape.kind: shape for shape in self.variant.moves}
        if not isinstance(kind, str) or kind not in kinds:
            raise unknown("kind of move", kind, kinds)
        names = [field.name for field in dataclasses.fields(kinds[kind])]
        for name in fields.keys() - names:
            raise unknown(f"field of {kind}", name, names)
        return decode(kinds[kind], fields, kind)

    @naming_seed
    def why_not(self, move: Move) -> str | None:
        """Why a move is refused, or None when it is legal.

        Parameters
        ----------
        move : Move

        Returns
        -------
        str or None

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> game.why_not(game.move("draw"))
        'First choose which tickets to keep.'
        """
        state = self.history.state
        if not state.steps:
            return "The game is over."
        if not isinstance(move, self.variant.moves):
            return f"{move!r:.80} is not a move of this game."
        return state.why_not(move)

    def play(self, move: Move) -> list[Event]:
        """Make a move and return its events. An illegal one raises IllegalMove and changes nothing.

        Parameters
        ----------
        move : Move

        Returns
        -------
        list of dict
            With the facts that other seats may not see.

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> [event["type"] for event in game.play(game.legal_moves()[0])]
        ['keep']
        """
        if reason := self.why_not(move):
            raise IllegalMove(reason)
        return list(self.history.advance(move).events)

    def undo(self, moves: int = 1) -> None:
        """Step back. Playing something else from there starts a branch; the old line stays in the record.

        Parameters
        ----------
        moves : int
            How many.

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> _ = game.play(game.legal_moves()[0])
        >>> game.undo()
        >>> game.moves
        []
        """
        line = self.history.head.line()
        if not 0 <= require_int("moves", moves) < len(line):
            raise InputError(f"Cannot undo {count(moves, 'move')}: {len(line) - 1} have been played.")
        self.history.go_to(line[-1 - moves])

    @property
    def comments(self) -> dict[int, str]:
        """The comments on the moves that led here, by move number. The deal is move 0."""
        return {node.depth: node.comment for node in self.history.head.line() if node.comment}

    def annotate(self, text: str, move_number: int | None = None) -> None:
        """Comment on a move. The comment stays with that move when the game branches, and is saved.

        Parameters
        ----------
        text : str
            It replaces any earlier comment, and empty text clears it.
        move_number : int, optional
            One of the moves that led here, or 0 for the deal. By default, the move just made.

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("solo", seed=1)
        >>> game.annotate("Omaha first.")
        >>> game.comments
        {0: 'Omaha first.'}
        """
        (self.history.head if move_number is None else self._node(move_number)).annotate(text)

    def _node(self, move_number: int) -> Node:
        line = self.history.head.line()
        if not 0 <= require_int("move_number", move_number) < len(line):
            raise InputError(f"There is no move {move_number}: this game has moves 0 to {len(line) - 1}.")
        return line[move_number]

    def copy(self) -> Game:
        """The same game, branches and all. Playing on in one does not change the other.

        Returns
        -------
        Game

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> nbapp.play_out(game.copy(), "random").over, game.over
        (True, False)
        """
        return _replayed(*self.__reduce__()[1])

    def at(self, move_number: int) -> Game:
        """A copy, stepped back to just after this many moves.

        Parameters
        ----------
        move_number : int
            0 is the deal.

        Returns
        -------
        Game

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> len(nbapp.play_out(game, "random").at(12).moves)
        12
        """
        node, copy = self._node(move_number), self.copy()
        copy.history.go_to(copy.history.nodes[node.id])
        return copy

    def view(self, seat: int | None) -> Any:
        """What a seat may know now. None is an onlooker.

        Parameters
        ----------
        seat : int or None

        Returns
        -------
        RailView or BucketView

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> sum(game.view(0).hand.values()), sum(game.view(None).hand.values())
        (4, 0)
        """
        if (
            seat is not None
            and not 0 <= (seat if type(seat) is int else require_int("seat", seat)) < self.players
        ):
            raise InputError(f"There is no seat {seat!r}; the seats are 0 to {self.players - 1}.")
        return self.history.state.view(seat, self._events_seen(self.history.head, seat))

    def set_up_arguments(self) -> dict[str, Any]:
        """The keywords that make `set_up` give this position, hidden cards and all. They hold no seed.

        Returns
        -------
        dict
            A view has this method too, for only what its seat knows.

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> nbapp.set_up(**game.set_up_arguments()).view(1).hand == game.view(1).hand
        True
        """
        if self.over:
            raise InputError(NO_POSITION)
        position = self.variant.positions.whole(self.history.state)
        return set_up_arguments(self.variant, self.material, self.players, self.rules, position)

    def view_at(self, node: Node, seat: int | None) -> Any:
        return self.history.state_at(node).view(seat, self._events_seen(node, seat))

    def _events_seen(self, node: Node, seat: int | None) -> tuple[Event, ...]:
        """Extends the last answer for this seat when it can, so that a whole game costs linear time."""
        last, events = self._seen.get(seat, (None, ()))
        fresh, at = [], node
        while at is not last:
            fresh.append(at)
            if at.parent is None:
                events = ()
                break
            at = at.parent
        seen = self.history.state.seen
        events += tuple([seen(event, seat).copy() for at in reversed(fresh) for event in at.events])
        self._seen[seat] = node, events
        return events

    def save(self, path: str | Path) -> None:
        """Write the record: the map or deck, the settings, the seed and every line played.

        Parameters
        ----------
        path : str or path
            A file that is there is replaced.

        Examples
        --------
        >>> import nbapp
        >>> game = nbapp.new_game("classic", seed=1)
        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     game.save(f"{folder}/game.json")
        """
        save_game(self, path)

    def __reduce__(self) -> tuple[Any, ...]:
        deal = self.material, self.players, self.seed, self.settings, self.house_rules, self.start_position
        nodes = [(node.parent and node.parent.id, node.move, node.comment) for node in self.history.nodes]
        return _replayed, (self.name, deal, self.seats, nodes, self.history.head.id)

    def __repr__(self) -> str:
        status = "over" if self.over else f"seat {self.seat} to move"
        return (
            f"<Game {self.name} on {self.material.name}: {count(self.history.head.depth, 'move')}, {status}>"
        )

    def _repr_mimebundle_(self, **_options: Any) -> Any:
        return display.show(self)


def _replayed(name: str, deal: tuple[Any, ...], seats: list[Seat], nodes: list[Any], head: int) -> Game:
    """The reverse of `Game.__reduce__`."""
    game = Game(catalogue.variant(name), *deal)
    game.seats, history = list(seats), game.history
    for parent, move, comment in nodes:
        if move:
            if history.head.id != parent:
                history.go_to(history.nodes[parent])
            history.advance(move)
        history.head.comment = comment
    if history.head.id != head:
        history.go_to(history.nodes[head])
    return game


def new_game(
    game: str,
    map: Any = None,
    *,
    players: int | None = None,
    seed: int | None = None,
    deck: Any = None,
    house_rules: Iterable[HouseRule] = (),
    **settings: Any,
) -> Game:
    """Deal a game.

    Parameters
    ----------
    game : {"classic", "rdt", "solo", "bucket"}
    map : Map, str or path, optional
        For a rail game: anything that `load_map` takes. By default, the USA.
    players : int, optional
        By default, the fewest that the game allows.
    seed : int, optional
        The same seed always deals the same cards. By default, a random one.
    deck : Deck, str or path, optional
        For Bucket List: anything that `load_deck` takes.
    house_rules : list of HouseRule, optional
    **settings
        The game's settings, such as `trains=30`.

    Returns
    -------
    Game

    Examples
    --------
    >>> import nbapp
    >>> nbapp.new_game("rdt", "europe", players=3, seed=7, four_card=True)
    <Game rdt on Europe: 0 moves, seat 0 to move>
    """
    return Game(*dealing_arguments(game, map, players, seed, deck), settings, house_rules)


def dealing_arguments(
    game: str, map: Any, players: int | None, seed: int | None, deck: Any
) -> tuple[Variant, Any, int, int]:
    """The variant, material, players and seed: checked, and with their defaults."""
    variant = catalogue.variant(game)
    given = {"map": map, "deck": deck}
    source = given.pop(variant.material)
    for word, value in given.items():
        if value is not None:
            raise InputError(f"{game} is played with a {variant.material}, not a {word}.")
    material = variant.load(variant.default if source is None else source)
    players = variant.players[0] if players is None else require_int("players", players)
    seed = secrets.randbelow(10**12) if seed is None else require_int("seed", seed)
    return variant, material, players, seed


def set_up_arguments(
    variant: Variant, material: Any, players: int, rules: Any, position: Mapping[str, Any]
) -> dict[str, Any]:
    return {
        "game": variant.name,
        variant.material: material,
        "players": players,
        "house_rules": list(rules.house),
        "settings": {name: getattr(rules, name) for name in variant.offered},
        **{name: value for name, value in position.items() if value != {}},
    }
