"""The decisions of Bucket List. Cards and countries go by name, and players by seat."""

from dataclasses import dataclass, field

from nbapp.games.protocol import Move, Pass


@dataclass(frozen=True, slots=True)
class Paid(Move):
    """An action that costs cards. Their order does not matter."""

    pay: tuple[str, ...] = field(kw_only=True)

    def __post_init__(self) -> None:
        if isinstance(self.pay, tuple | list):
            object.__setattr__(self, "pay", tuple(sorted(self.pay, key=str)))


@dataclass(frozen=True, slots=True)
class DrawCard(Move):
    """Take a card from the draw pile."""

    kind = "draw"


@dataclass(frozen=True, slots=True)
class Recycle(Paid):
    """Pay any cards, and take one from the discards."""

    kind = "recycle"
    card: str


@dataclass(frozen=True, slots=True)
class StealCard(Paid):
    """Pay any cards, and take one at random from another hand."""

    kind = "steal_card"
    victim: int


@dataclass(frozen=True, slots=True)
class StealCountry(Paid):
    """Pay different items of a country, and take it from whoever has it."""

    kind = "steal_country"
    country: str


@dataclass(frozen=True, slots=True)
class Travel(Paid):
    """Pay items of the top country, and take that country and a bonus card."""

    kind = "travel"


@dataclass(frozen=True, slots=True)
class Use(Move):
    """Play a special item: before the turn's action or, for a Mouse Trap, in answer to a steal."""

    kind = "use"
    card: str
    victim: int | None = None
    country: str | None = None


@dataclass(frozen=True, slots=True)
class Allow(Move):
    """Let a steal go ahead."""

    kind = "allow"


@dataclass(frozen=True, slots=True)
class Discard(Move):
    """Give up a card, to the hand limit or to another card's effect."""

    kind = "discard"
    card: str


@dataclass(frozen=True, slots=True)
class Give(Move):
    """Choose a card for the next player, when cards are passed round."""

    kind = "give"
    card: str


ACTIONS: tuple[type[Move], ...] = (Travel, StealCountry, DrawCard, Recycle, StealCard)
MOVES: tuple[type[Move], ...] = (*ACTIONS, Use, Allow, Discard, Give, Pass)
COSTS: dict[type[Move], int] = {Travel: 1, StealCountry: 2, Recycle: 2, StealCard: 1}
"""The usual ones. A game's own are `rules.costs`."""
