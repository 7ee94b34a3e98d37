"""A half-made move in a rail game, built up click by click."""

from __future__ import annotations

from functools import cached_property

from nbapp.board.map import Ticket, Track
from nbapp.errors import IllegalMove
from nbapp.formats.serialize import Counts
from nbapp.games.protocol import Move
from nbapp.games.rails.cards import LOCOMOTIVE
from nbapp.games.rails.moves import Block, Claim, Keep, PayTunnel, Station
from nbapp.games.rails.pairing import Offer, Pair
from nbapp.games.rails.scoring import ways_to_finish
from nbapp.games.rails.view import View
from nbapp.session.game_session import GameSession


class RailDraft:
    """It belongs to one moment and one viewer; make a new one when either changes."""

    def __init__(self, session: GameSession) -> None:
        self.session = session
        self.view: View = session.view
        self.options: list[Move] = []
        """The picked route or station with each way to pay, cheapest first."""
        self.option = 0
        self.pointed: Track | None = None
        """The track last clicked, even if it was refused."""
        self.lit: Ticket | None = None
        self.pairs: list[Pair] = []
        self.red: str | None = None
        self.blue: str | None = None
        offer = self.view.offer
        forced = offer is not None and offer.printed_needed == len(offer.printed)
        self.printed: set[int] = set(range(len(offer.printed))) if offer and forced else set()
        if self.view.tunnel and self.moves and isinstance(self.moves[0], PayTunnel):
            self.options = session.payments(self.moves[0])

    @property
    def move(self) -> Move | None:
        """What confirming would play."""
        if self.view.offer:
            offer = self.view.offer
            return Keep(offer.tickets([offer.printed[i] for i in self.printed], self.pairs))
        return self.options[self.option] if self.options else None

    @property
    def track(self) -> Track | None:
        move = self.move
        if isinstance(move, Claim | Block):
            return self.view.map.track(move.cities, move.track)
        return self.view.tunnel.track if self.view.tunnel else None

    @property
    def open_seats(self) -> list[int]:
        """The seats whose tickets are on show. All are at the end, unless others still play this deal."""
        if self.view.step is None and not self.session.locked:
            return list(range(self.session.game.players))
        return [] if self.view.seat is None else [self.view.seat]

    @cached_property
    def moves(self) -> list[Move]:
        return self.session.moves()

    @cached_property
    def ways(self) -> list[tuple[int, list[int]] | None]:
        """For each ticket held: the trains that it still needs, and the links of that way."""
        view = self.view
        return [] if view.seat is None else ways_to_finish(view.position, view.seat, view.tickets)

    def way(self, ticket: Ticket) -> list[int]:
        """The links of the viewer's cheapest way for a ticket held or on offer."""
        view = self.view
        if ticket in view.tickets:
            found = self.ways[view.tickets.index(ticket)]
        elif view.offer and view.seat is not None:
            found = ways_to_finish(view.position, view.seat, [ticket])[0]
        else:
            return []
        return found[1] if found else []

    def prospect(self, colour: str, city: str) -> str:
        """What this card would make with the card of the other colour that is in hand."""
        red, blue = (city, self.blue) if colour == "red" else (self.red, city)
        if red is None or blue is None:
            return ""
        ((ticket, reason),) = self.offer.appraise([(red, blue)])
        return "invalid" if reason else f"worth {ticket.value}"

    def pick_track(self, track: Track) -> None:
        blocking, self.pointed = self.view.step == "block", track
        self._pick(
            Block(track.cities, track.track) if blocking else Claim(track.cities, track.track, Counts())
        )

    def pick_city(self, city: str) -> None:
        self._pick(Station(city, Counts()))

    def _pick(self, move: Move) -> None:
        def cost(way: Move) -> tuple[int, int]:
            """Fewest locomotives, and then from the smallest heap, so as not to break up a set."""
            paid = getattr(way, "paid", {})
            return paid.get(LOCOMOTIVE, 0), sum(self.view.hand[card] for card in paid)

        self.options, self.option = sorted(self.session.payments(move), key=cost), 0

    def cancel(self) -> None:
        self.pointed = None
        if self.view.step != "tunnel":
            self.options, self.option = [], 0

    def pay_with(self, card: str) -> None:
        """Switch to the next payment that uses more of a card."""
        uses = [getattr(move, "paid", {}).get(card, 0) for move in self.options]
        if not self.options:
            raise IllegalMove(
                self.session.why_not_act() or "Pick a route on the board first, then the cards to pay with."
            )
        if not any(uses):
            raise IllegalMove(f"You cannot pay for this with {card} cards.")
        order = [*range(self.option + 1, len(uses)), *range(self.option + 1)]
        self.option = next(i for i in order if uses[i])

    def light(self, ticket: Ticket) -> None:
        self.lit = None if ticket == self.lit else ticket

    @property
    def offer(self) -> Offer:
        if self.view.offer is None:
            raise IllegalMove("There are no tickets to choose from now.")
        return self.view.offer

    def toggle_printed(self, index: int) -> None:
        self.printed ^= {range(len(self.offer.printed))[index]}
        self.lit = None

    def pick_card(self, colour: str, city: str) -> None:
        """Pick up a red or blue card. One of each makes a pair; a paired card leaves its pair."""
        side = ("red", "blue").index(colour)
        if city not in (self.offer.red, self.offer.blue)[side]:
            return
        self.pairs = [pair for pair in self.pairs if pair[side] != city]
        setattr(self, colour, None if getattr(self, colour) == city else city)
        if self.red and self.blue:
            self.pairs.append((self.red, self.blue))
            self.red = self.blue = None
        self.lit = None

    def unpair(self, red: str) -> None:
        self.pairs = [pair for pair in self.pairs if pair[0] != red]

    def choose(self, tickets: tuple[Ticket, ...]) -> None:
        """Fill in a whole choice, as an adviser suggests it."""
        self.pairs = [ticket.cities for ticket in tickets if ticket.kind == "random"]
        self.printed, self.red, self.blue = set(), None, None
        for ticket in tickets:
            places = [
                i for i, dealt in enumerate(self.offer.printed) if dealt == ticket and i not in self.printed
            ]
            self.printed.update(places[:1])

    def confirm(self) -> None:
        if (move := self.move) is None:
            raise IllegalMove(self.session.why_not_act() or "Pick a route on the board first.")
        self.session.play(move)
