"""What one seat may know."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.rules import BucketRules, cards_in_play
from nbapp.games.protocol import Event

SECRETS = {"deal": "cards", "draw": "card", "stolen_card": "card", "give": "card", "receive": "cards"}
"""The fact that each of these events shows only to the seats that took part."""


class Steal(NamedTuple):
    """A steal that waits for its victim's answer. Without a country, it is of a card."""

    thief: int
    country: str | None


@dataclass(frozen=True, slots=True)
class BucketView:
    """The table from one seat. Whatever has an entry for each player is in seat order."""

    seat: int | None
    """Whose view it is; None for an onlooker, who holds no cards."""
    to_move: int | None
    step: str | None
    """What is wanted of `to_move`: `turn`, `answer`, `discard` or `give`. None at the end."""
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
    """The latest last."""
    aside: tuple[str, ...]
    """This turn's events and special items, which join the discards when it ends."""
    misses: tuple[int, ...]
    """The turns that each player has yet to miss."""
    turns: int
    winners: tuple[int, ...]
    deck: Deck = field(repr=False)
    rules: BucketRules = field(repr=False)
    events: Sequence[Event] = field(repr=False)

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

    def owner(self, country: object) -> int | None:
        """The seat that has a country, if any has."""
        return next((seat for seat, held in enumerate(self.countries) if country in held), None)


def seen(event: Event, seat: int | None) -> Event:
    secret = SECRETS.get(event["type"])
    if secret is None or (seat is not None and seat in (event["seat"], event.get("victim"))):
        return event
    return event | {secret: None}
