"""Red and blue cards, dealt or entered, and every legal way to pair them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from nbapp.board.map import Map, Ticket
from nbapp.errors import refuse
from nbapp.features.companion.mode import CompanionMode, Tap, cities_of
from nbapp.features.companion.tickets import withdraw
from nbapp.games.chance import Chance, Seeded
from nbapp.games.protocol import Event
from nbapp.games.rails.pairing import Offer, formed_pairs
from nbapp.games.rails.supply import Pile, Supply

COLOURS = ("red", "blue")


@dataclass
class PairingHand:
    """One player's kept tickets, and the deal in front of them."""

    kept: tuple[Ticket, ...] = ()
    first: bool = True
    cards: dict[str, list[str]] = field(default_factory=lambda: {colour: [] for colour in COLOURS})
    offer: Offer | None = None
    """Set once all the cards are there."""
    dead: bool = False
    """The entered cards must be discarded, and others drawn."""
    redeals: int = 0
    """Dead deals that the companion threw in before this one."""

    @property
    def begun(self) -> bool:
        return any(self.cards.values())

    def ways(self) -> list[tuple[Ticket, ...]]:
        """Every legal set of tickets to keep: the most tickets first, then the most points."""
        found = self.offer.pairings() if self.offer and not self.dead else ()
        return sorted(found, key=lambda way: (-len(way), -worth(way), way))


def worth(tickets: tuple[Ticket, ...]) -> int:
    """What they score if all that can be are completed."""
    return sum(ticket.value if ticket.valid else -ticket.value for ticket in tickets)


def keep_tap(seat: int, tickets: tuple[Ticket, ...]) -> Tap:
    return Tap("keep", seat, tuple(city for ticket in tickets for city in ticket.cities))


class Pairing(CompanionMode):
    games = ("rdt",)
    setting_names = ("three_ticket", "four_card", "value", "dead_deal")

    @classmethod
    def player_counts(cls, board: Map, game: str) -> range:
        """Those who share this phone, who may be fewer than those at the table."""
        return range(1, board.players[1] + 1)

    def _start(self) -> None:
        # Printed tickets come from the box.
        self.supply = Supply.full(self.board, replace(self.rules, tickets="random"))
        self.hands = [PairingHand() for _ in self.seats]

    def pile(self, colour: str) -> Pile:
        return self.supply.red if colour == "red" else self.supply.blue

    def unseen(self, colour: str) -> list[str]:
        """The cities whose card of a colour could be drawn."""
        return [self.board.cities[card] for card in self.pile(colour).cards()]

    def missing(self, seat: int, colour: str) -> int:
        """How many more cards of a colour this seat has to enter."""
        hand = self.hands[seat]
        dealt = self.rules.first_cards if hand.first else self.rules.later_cards
        return 0 if hand.offer else min(dealt - len(hand.cards[colour]), len(self.pile(colour)))

    def check_same_history(self, old: CompanionMode) -> None:
        assert isinstance(old, Pairing)
        same = all(new.cards == hand.cards for new, hand in zip(self.hands, old.hands, strict=False))
        refuse(None if same else "Other cards would have been dealt.")

    def _deal(self, supply: Supply, seat: int, chance: Chance) -> tuple[Offer, int]:
        """The offer, and how many dead deals came before it."""
        hand = self.hands[seat]
        events: list[Event] = []
        if hand.first:
            offer = supply.first_deal(seat, chance, events)
        else:
            offer = supply.later_deal("random", seat, formed_pairs(hand.kept), chance, events)
        return offer, sum(event["type"] == "dead_deal" for event in events)

    def _on_deal(self, tap: Tap) -> None:
        hand = self.hands[tap.seat]
        refuse("First pair the cards that you have, or undo them." if hand.begun else None)
        refuse(self.supply.why_not_draw("random", formed_pairs(hand.kept)))
        hand.offer, hand.redeals = self._deal(self.supply, tap.seat, self.chance)
        hand.cards = {"red": list(hand.offer.red), "blue": list(hand.offer.blue)}

    def _on_red(self, tap: Tap) -> None:
        hand, colour, (city,) = self.hands[tap.seat], tap.kind, cities_of(tap, 1)
        refuse(None if self.missing(tap.seat, colour) else f"You have all your {colour} cards.")
        if city not in self.unseen(colour):
            refuse(f"There is one {colour} {city} card, and it is already in a hand or a ticket.")
        hand.cards[colour].append(city)
        withdraw(self.pile(colour), self.board.city(city))
        if not any(self.missing(tap.seat, colour) for colour in COLOURS):
            self._judge(tap.seat)

    _on_blue = _on_red

    def _judge(self, seat: int) -> None:
        """Have the rules deal these very cards, from decks stacked with them."""
        hand, stacked = self.hands[seat], self.supply.copy()
        for colour, pile in zip(COLOURS, (stacked.red, stacked.blue), strict=True):
            pile.bag, pile.under, pile.discards = (
                [],
                [*map(self.board.city, hand.cards[colour])],
                pile.cards(),
            )
        offer, redeals = self._deal(stacked, seat, Seeded(0))
        hand.offer = offer._replace(red=tuple(hand.cards["red"]), blue=tuple(hand.cards["blue"]))
        hand.dead = redeals > 0

    def _on_keep(self, tap: Tap) -> None:
        """With no cities, this throws in a dead deal."""
        hand = self.hands[tap.seat]
        refuse(None if hand.offer else "First deal your cards, or enter them.")
        assert hand.offer
        kept = hand.offer.tickets((), zip(tap.cities[::2], tap.cities[1::2], strict=False))
        if hand.dead:
            refuse("This deal is dead: discard it and draw again." if kept else None)
        else:
            refuse(hand.offer.why_not(kept))
        self.supply.take_back(hand.offer, kept)
        self.hands[tap.seat] = PairingHand(hand.kept + kept, hand.first and hand.dead)

    def _on_later(self, tap: Tap) -> None:
        """For someone who picks the companion up in the middle of a game."""
        hand = self.hands[tap.seat]
        refuse("First pair the cards that you have, or undo them." if hand.begun else None)
        hand.first = False
