"""The decisions of the rail games."""

from dataclasses import dataclass

from nbapp.board.map import Ticket
from nbapp.formats.serialize import Counts
from nbapp.games.protocol import Move, Pass
from nbapp.games.rails.cards import CARDS, ROW


@dataclass(frozen=True, slots=True)
class Draw(Move):
    """Draw a train card from the deck, unseen."""

    kind = "draw"


@dataclass(frozen=True, slots=True)
class Take(Move):
    """Take the face-up card at a place in the row, from 0."""

    kind = "take"
    card: str
    place: int


@dataclass(frozen=True, slots=True)
class Claim(Move):
    kind = "claim"
    cities: tuple[str, str]
    track: int
    paid: Counts


@dataclass(frozen=True, slots=True)
class PayTunnel(Move):
    """Pay the extra cards that a tunnel asks."""

    kind = "pay_tunnel"
    paid: Counts


@dataclass(frozen=True, slots=True)
class LeaveTunnel(Move):
    """Take the payment back; the turn is over."""

    kind = "leave_tunnel"


@dataclass(frozen=True, slots=True)
class Station(Move):
    kind = "station"
    city: str
    paid: Counts


@dataclass(frozen=True, slots=True)
class DrawTickets(Move):
    """Draw from the `printed` deck, or red and blue cards for `random` tickets."""

    kind = "draw_tickets"
    deck: str


@dataclass(frozen=True, slots=True)
class Keep(Move):
    kind = "keep"
    tickets: tuple[Ticket, ...]


@dataclass(frozen=True, slots=True)
class Block(Move):
    """Where the person puts black's train, when that choice is theirs."""

    kind = "block"
    cities: tuple[str, str]
    track: int


MOVES = (Draw, Take, Claim, PayTunnel, LeaveTunnel, Station, DrawTickets, Keep, Block, Pass)

# The commonest moves, made once.
DRAW = Draw()
TAKES = [{card: Take(card, place) for card in CARDS} for place in range(ROW)]
DRAW_TICKETS = {deck: DrawTickets(deck) for deck in ("printed", "random")}
