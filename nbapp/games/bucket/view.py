"""What one seat may know."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nbapp.games import positions
from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.rules import BucketRules, cards_in_play
from nbapp.games.game import Game
from nbapp.games.protocol import Event, Step

SECRETS = {"deal": "cards", "draw": "card", "stolen_card": "card", "give": "card", "receive": "cards"}
"""The fact that each of these events shows only to the seats that took part."""


class Steal(NamedTuple):
    """A steal that waits for its victim's answer. Without a country, it is of a card."""

    thief: int
    country: str | None


@dataclass(frozen=True, slots=True)
class BucketView:
    """What one seat may know of Bucket List. Get one from `Game.view`; a bot is given its own.

    Attributes
    ----------
    seat, to_move : int or None
        Whose view it is, with None for an onlooker, and who must decide.
    step : str or None
        What is being decided: `turn`, `answer`, `discard` or `give`. None at the end.
    hand, discards : tuple of str
        Cards by name. The latest discard is last.
    hand_sizes, countries, scores : tuple
        For each seat.
    top : str or None
        The country that can be travelled to.
    countries_left, draw_pile : int
    steal : Steal or None
        At an `answer` step, the `thief` and the `country`, which is None for a card.
    deck : Deck
    events : sequence of dict
        Those that this seat saw.

    Examples
    --------
    >>> import nbapp
    >>> view = nbapp.new_game("bucket", seed=1).view(0)
    >>> view.step, view.hand_sizes, view.countries_left
    ('turn', (4, 4), 13)
    """

    seat: int | None
    to_move: int | None
    step: str | None
    steal: Steal | None
    cause: str | None
    """The card behind a `discard` or `give` step. None for the hand limit."""
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    passports: tuple[str, ...]
    """The passport that each player was dealt, wherever it is now."""
    countries: tuple[tuple[str, ...], ...]
    top: str | None
    countries_left: int
    """In the pile, the top one included."""
    draw_pile: int
    discards: tuple[str, ...]
    aside: tuple[str, ...]
    """This turn's events and special items, which join the discards when it ends."""
    misses: tuple[int, ...]
    """The turns that each player has yet to miss."""
    turns: int
    winners: tuple[int, ...]
    deck: Deck = field(repr=False)
    rules: BucketRules = field(repr=False)
    events: Sequence[Event] = field(repr=False)
    pending: tuple[Step, ...] = field(repr=False)
    """What is left of this turn, the next step last."""
    shuffled: tuple[str, ...] | None = field(repr=False)
    """The cards that the draw pile was last made from. None until a set-up position's first reshuffle."""

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self.countries))

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(len(self.countries)) if seat != self.seat]

    @property
    def cards_in_play(self) -> list[str]:
        """Every card of this game, wherever it is now."""
        kept = cards_in_play(self.deck, self.rules)
        return [*self.passports, *(name for name in kept if self.deck.cards[name].kind != "passport")]

    def sample(self, rng: random.Random) -> Game:
        """A game at this position that fits what this seat knows. The hidden cards are a guess.

        Parameters
        ----------
        rng : random.Random
            The guess, and the new game's seed, come from this and the view alone.

        Returns
        -------
        Game
            The position is its move 0.

        Examples
        --------
        >>> import nbapp, random
        >>> view = nbapp.new_game("bucket", seed=1).view(0)
        >>> view.sample(random.Random(0)).view(0).hand == view.hand
        True
        """
        return positions.sample("bucket", self.deck, self, rng)

    def set_up_arguments(self) -> dict[str, Any]:
        """The keywords that make `set_up` give this position. What this seat cannot know is left to the seed."""
        return positions.seen_arguments("bucket", self.deck, self, random.Random(0))

    def owner(self, country: object) -> int | None:
        """The seat that has a country, if any has."""
        return next((seat for seat, held in enumerate(self.countries) if country in held), None)


def seen(event: Event, seat: int | None) -> Event:
    secret = SECRETS.get(event["type"])
    if secret is None or (seat is not None and seat in (event["seat"], event.get("victim"))):
        return event
    return event | {secret: None}
