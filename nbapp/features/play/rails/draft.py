"""A half-made move in a rail game, built up click by click."""

from __future__ import annotations

from functools import cached_property

from traitlets import HasTraits, Int

from nbapp.board.map import Ticket, Track
from nbapp.errors import IllegalMove
from nbapp.formats.serialize import Counts
from nbapp.games.protocol import Move, Pass
from nbapp.games.rails.cards import LOCOMOTIVE
from nbapp.games.rails.moves import (
    Block,
    Claim,
    Draw,
    DrawTickets,
    Keep,
    LeaveTunnel,
    PayTunnel,
    Station,
    Take,
)
from nbapp.games.rails.pairing import Offer, Pair
from nbapp.games.rails.scoring import Result, results, ways_to_finish
from nbapp.games.rails.view import RailView
from nbapp.session.actions import action
from nbapp.session.game_session import GameSession
from nbapp.session.traits import AnyOf


class RailDraft(HasTraits):
    """It belongs to one moment and one viewer; make a new one when either changes."""

    options = AnyOf[tuple[Move, ...]](())
    """The picked route or station with each way to pay, cheapest first."""
    option = Int()
    pointed = AnyOf[Track | None]()
    """The track last clicked, even if it was refused."""
    lit = AnyOf[Ticket | None]()
    focus = AnyOf[tuple[str, ...]](())
    """The cities that the board should bring into view."""
    printed = AnyOf[frozenset[int]](frozenset())
    pairs = AnyOf[tuple[Pair, ...]](())
    red = AnyOf[str | None]()
    blue = AnyOf[str | None]()

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self.session = session
        self.view: RailView = session.view
        if (offer := self.view.offer) and offer.printed_needed == len(offer.printed):
            self.printed = frozenset(range(len(offer.printed)))
        if self.view.tunnel and self.moves and isinstance(self.moves[0], PayTunnel):
            self.options = tuple(session.payments(self.moves[0]))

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

    @cached_property
    def results(self) -> list[Result]:
        """How each seat's score adds up, at the end."""
        view = self.view
        views = [self.session.final_view(seat) for seat in range(len(view.trains))]
        found = results(view.position, [one.tickets for one in views], view.rules)
        for result, total in zip(found, self.session.cursor.events[-1]["totals"], strict=True):
            if "bonus" in view.rules.house.hooks:
                result.parts["house_rules"] = total - result.total
        return found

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

    @property
    def offer(self) -> Offer:
        if self.view.offer is None:
            raise IllegalMove("There are no tickets to choose from now.")
        return self.view.offer

    def can_take(self, track: Track) -> bool:
        """Whether some move claims or blocks it."""
        wanted = track.cities, track.track
        return any(isinstance(m, Claim | Block) and (m.cities, m.track) == wanted for m in self.moves)

    def pick_track(self, track: Track) -> None:
        blocking = self.view.step == "block"
        with self.hold_trait_notifications():
            self.cancel()
            self.pointed = track
            self._pick(
                Block(track.cities, track.track) if blocking else Claim(track.cities, track.track, Counts())
            )

    @action
    def pick_listed_track(self, id: int | None) -> None:
        """It may be out of sight on the board."""
        if id is None:
            self.cancel()
        else:
            self.pick_track(track := self.view.map.tracks[id])
            self.focus = track.cities

    @action
    def pick_city(self, city: str | None) -> None:
        with self.hold_trait_notifications():
            self.cancel()
            if city is not None:
                self._pick(Station(city, Counts()))

    def _pick(self, move: Move) -> None:
        def cost(way: Move) -> tuple[int, int]:
            """Fewest locomotives, and then from the smallest heap, so as not to break up a set."""
            paid = getattr(way, "paid", {})
            return paid.get(LOCOMOTIVE, 0), sum(self.view.hand[card] for card in paid)

        self.options = tuple(sorted(self.session.payments(move), key=cost))

    @action
    def cancel(self) -> None:
        with self.hold_trait_notifications():
            self.pointed = None
            if self.view.step != "tunnel":
                self.options, self.option = (), 0

    @action
    def pick_payment(self, option: int) -> None:
        self.option = option

    @action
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

    def tickets_of(self, seat: int) -> tuple[Ticket, ...]:
        """Another seat's are known only at the end."""
        view: RailView = self.view if seat == self.view.seat else self.session.final_view(seat)
        return view.tickets

    @action
    def light_ticket(self, seat: int, place: int) -> None:
        ticket = self.tickets_of(seat)[place]
        with self.hold_trait_notifications():
            self.lit, self.focus = (None, ()) if ticket == self.lit else (ticket, ticket.cities)

    @action
    def toggle_printed(self, index: int) -> None:
        with self.hold_trait_notifications():
            self.printed, self.lit = self.printed ^ {index}, None

    @action
    def pick_card(self, colour: str, city: str) -> None:
        """Pick up a red or blue card. One of each makes a pair; a paired card leaves its pair."""
        side = ("red", "blue").index(colour)
        with self.hold_trait_notifications():
            self.pairs, self.lit = tuple(pair for pair in self.pairs if pair[side] != city), None
            setattr(self, colour, None if getattr(self, colour) == city else city)
            if self.red and self.blue:
                self.pairs, self.red, self.blue = (*self.pairs, (self.red, self.blue)), None, None

    @action
    def unpair(self, red: str) -> None:
        self.pairs = tuple(pair for pair in self.pairs if pair[0] != red)

    def choose(self, tickets: tuple[Ticket, ...]) -> None:
        """Fill in a whole choice, as an adviser suggests it."""
        printed: set[int] = set()
        for ticket in tickets:
            printed.update(
                [i for i, dealt in enumerate(self.offer.printed) if dealt == ticket and i not in printed][:1]
            )
        with self.hold_trait_notifications():
            self.pairs = tuple(ticket.cities for ticket in tickets if ticket.kind == "random")
            self.printed, self.red, self.blue = frozenset(printed), None, None

    @action
    def confirm(self) -> None:
        if (move := self.move) is None:
            raise IllegalMove(self.session.why_not_act() or "Pick a route on the board first.")
        self.session.play(move)

    @action
    def draw_card(self) -> None:
        self.session.play(Draw())

    @action
    def take_card(self, card: str, place: int) -> None:
        self.session.play(Take(card, place))

    @action
    def draw_tickets(self, deck: str) -> None:
        self.session.play(DrawTickets(deck))

    @action
    def leave_tunnel(self) -> None:
        self.session.play(LeaveTunnel())

    @action
    def pass_turn(self) -> None:
        self.session.play(Pass())


def start_draft(session: GameSession, last: object) -> RailDraft:
    """A ticket stays lit from move to move."""
    draft = RailDraft(session)
    if isinstance(last, RailDraft) and last.session is session and last.lit in draft.view.tickets:
        draft.lit = last.lit
    return draft
