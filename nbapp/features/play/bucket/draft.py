"""A half-made move in Bucket List, built up click by click."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from traitlets import HasTraits

from nbapp.errors import IllegalMove, refuse
from nbapp.games.bucket import legal
from nbapp.games.bucket.moves import (
    ACTIONS,
    MOVES,
    Discard,
    Give,
    Paid,
    Recycle,
    StealCard,
    StealCountry,
    Travel,
    Use,
)
from nbapp.games.bucket.view import BucketView, seen
from nbapp.games.house_rules import NO_HOUSE_RULES
from nbapp.games.protocol import Event, Move, Pass
from nbapp.session.actions import action
from nbapp.session.game_session import GameSession
from nbapp.session.traits import AnyOf


class BucketDraft(HasTraits):
    """It belongs to one moment and one viewer; make a new one when either changes.

    A click that cannot lead to a legal move raises the reason and changes nothing.
    """

    options = AnyOf[tuple[Move, ...]](())
    """The legal moves that the clicks so far leave open. One is left when the target is known."""
    picked = AnyOf[tuple[int, ...]](())
    """The places in the hand of the cards to be paid, played or given up, the earliest picked first."""

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self.session = session
        self.view: BucketView = session.view
        self.legal = session.moves()

    @property
    def shape(self) -> type[Move] | None:
        return type(self.options[0]) if self.options else None

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(self.view.hand[place] for place in self.picked)

    @cached_property
    def to_give_up(self) -> tuple[int, int]:
        """How many cards must now be discarded or passed on, and how many may be chosen at once.

        The two differ when a full hand has more cards to draw: each will cost another discard.
        """
        view = self.view
        if view.step not in ("discard", "give"):
            return 0, 0
        now, *later = reversed(view.pending)
        if view.cause:
            owed = min(len(view.hand), 1 + len(list(takewhile(lambda step: step == now, later))))
            return owed, owed
        draws = takewhile(lambda step: step[:2] == ("draw", view.seat), later)
        excess = len(view.hand) - view.rules.hand_limit
        return excess, min(len(view.hand), excess + len(list(draws)))

    @property
    def cards_owed(self) -> int:
        if self.shape in (Discard, Give):
            return max(0, self.to_give_up[0] - len(self.picked))
        return self.view.rules.costs.get(self.shape, 1) - len(self.picked) if self.shape else 0

    @property
    def move(self) -> Move | None:
        """What confirming would play."""
        if len(self.options) != 1 or self.cards_owed:
            return None
        move = self.options[0]
        return replace(move, pay=self.cards) if isinstance(move, Paid) else move

    @cached_property
    def news(self) -> list[Event]:
        """What the viewer has seen since their last action; when stepping through, only the move at the cursor."""
        session, seat = self.session, self.view.seat
        nodes = [session.cursor]
        while session.live and seat in session.people and (node := nodes[-1]).parent:
            if node.seat == seat and isinstance(node.move, ACTIONS):
                break
            nodes.append(node.parent)
        return [seen(event, seat) for node in reversed(nodes) for event in node.events]

    def new_cards(self) -> set[int]:
        """The places in the hand of the cards that came with the news."""
        own = [event for event in self.news if event.get("seat") == self.view.seat]
        came = [event["card"] for event in own if event["type"] in ("draw", "recycle", "stolen_card")]
        came += [card for event in own if event["type"] == "receive" for card in event["cards"]]
        return set(self._places(came))

    def _places(self, cards: Iterable[str]) -> list[int]:
        """Where those of some cards that are in the hand lie."""
        places: list[int] = []
        for card in cards:
            places += [i for i, held in enumerate(self.view.hand) if held == card and i not in places][:1]
        return places

    def targets(self, field: str) -> set[Any]:
        """The seats (`victim`), countries or discards (`card`) that the move is, or could be, aimed at."""
        return {getattr(move, field, None) for move in self.options} - {None}

    def idle_cards(self) -> set[str]:
        """Those in the hand that cannot pay for the action picked."""
        if self.shape not in (Travel, StealCountry):
            return set()
        ways = (way for move in self.options for way in self.session.payments(move))
        return set(self.view.hand) - {card for way in ways if isinstance(way, Paid) for card in way.pay}

    def why_not(self, shape: type[Move]) -> str | None:
        if reason := self.session.why_not_act() or legal.why_not_action(self.view, shape):
            return reason
        if not self.view.rules.house or shape is Use or any(isinstance(move, shape) for move in self.legal):
            return None
        return self._ban(shape)

    def _ban(self, shape: type[Move], field: str = "kind", target: object = None) -> str:
        """Why a house rule leaves no such move."""
        plain = replace(self.view, rules=replace(self.view.rules, house=NO_HOUSE_RULES))
        alike = (
            m for m in legal.moves(plain) if isinstance(m, shape) and target in (None, getattr(m, field))
        )
        return next(filter(None, map(self.session.why_not, alike)), "A house rule does not allow that.")

    @action
    def pick_action(self, kind: str) -> None:
        """An action with nothing to choose is played at once."""
        shape = next(shape for shape in MOVES if shape.kind == kind)
        refuse(self.why_not(shape))
        options = [move for move in self.legal if isinstance(move, shape)]
        if shape not in self.view.rules.costs:
            self.session.play(options[0])
        elif shape is not self.shape:
            self._open(options)

    @action
    def pick_discard(self, card: str) -> None:
        refuse(self.why_not(Recycle) or legal.why_not_recycle(self.view, card))
        self._aim(Recycle, "card", card)

    @action
    def pick_rival(self, seat: int) -> None:
        if self.shape is Use and self.targets("victim"):
            refuse(legal.why_not_aim(self.view, self.cards[0], seat))
            self.options = (Use(self.cards[0], seat),)
        else:
            refuse(self.why_not(StealCard) or legal.why_not_steal_from(self.view, seat))
            self._aim(StealCard, "victim", seat)

    @action
    def pick_country(self, country: str) -> None:
        if self.shape is Use and self.targets("country"):
            refuse(self.session.why_not(Use(self.cards[0], country=country)))
            self.options = (Use(self.cards[0], country=country),)
        else:
            refuse(self.why_not(Use) or legal.why_not_steal_country(self.view, country))
            refuse(self.why_not(StealCountry))
            self._aim(StealCountry, "country", country)

    @action
    def pick_card(self, place: int) -> None:
        """A card in the hand: a payment for the action picked or, with none, what that card is for."""
        view = self.view
        refuse(self.session.why_not_act())
        card = view.hand[place]
        if self.shape in self.view.rules.costs:
            self._pay_with(place)
            return
        if view.step in ("discard", "give"):
            self._give_up(place)
            return
        if place in self.picked:
            self.cancel()
            return
        options: list[Move]
        if view.step == "answer" or view.deck.cards[card].kind == "special":
            refuse(legal.why_not_use(view, card))
            options = [move for move in self.legal if isinstance(move, Use) and move.card == card]
        elif view.top and card in view.deck.items_for(view.top):
            refuse(self.why_not(Travel))
            options = [Travel(pay=(card,))]
        else:
            raise IllegalMove(f"Choose an action first. {card} can then pay for it.")
        if not options:
            raise IllegalMove(self._ban(Use, "card", card))
        self._choose(options, [place])

    def _give_up(self, place: int) -> None:
        """When no more can be picked, the new card replaces the one picked earliest."""
        shape = Discard if self.view.step == "discard" else Give
        picked = [other for other in self.picked if other != place]
        if place not in self.picked:
            refuse(self.session.why_not(shape(self.view.hand[place])))
            picked = [*picked, place][-self.to_give_up[1] :]
        self._choose([shape(self.view.hand[first]) for first in picked[:1]], picked)

    def _pay_with(self, place: int) -> None:
        """When the price is already met, the new card replaces the one picked earliest."""
        if place in self.picked:
            self.picked = tuple(other for other in self.picked if other != place)
            return
        picked = (*self.picked[0 if self.cards_owed else 1 :], place)
        if self.shape is StealCountry and len(self.options) > 1:
            raise IllegalMove("Choose the country first.")
        if country := self.view.top if self.shape is Travel else getattr(self.options[0], "country", None):
            refuse(legal.why_not_spend(self.view, tuple(self.view.hand[i] for i in picked), country))
        self.picked = picked

    def _aim(self, shape: type[Move], field: str, target: object) -> None:
        options = [move for move in self.legal if isinstance(move, shape) and getattr(move, field) == target]
        if not options:
            raise IllegalMove(self._ban(shape, field, target))
        if shape is self.shape and shape is not StealCountry:
            self.options = tuple(options)
        else:
            self._open(options)

    def _open(self, options: list[Move]) -> None:
        """Offer the cheapest payment, if it is the same whichever target is then chosen."""
        pays = {getattr(move, "pay", ()) for move in options}
        self._choose(options, self._places(pays.pop() if len(pays) == 1 else ()))

    def _choose(self, options: Iterable[Move], picked: Iterable[int]) -> None:
        with self.hold_trait_notifications():
            self.options, self.picked = tuple(options), tuple(picked)

    @action
    def pass_turn(self) -> None:
        self.session.play(Pass())

    @action
    def spring_trap(self, card: str) -> None:
        self.session.play(Use(card))

    @action
    def cancel(self) -> None:
        self._choose((), ())

    @action
    def confirm(self) -> None:
        if (move := self.move) is None:
            raise IllegalMove(self.session.why_not_act() or "Finish choosing your move first.")
        session = self.session
        more = (
            [replace(move, card=card) for card in self.cards[1:]] if isinstance(move, Discard | Give) else []
        )
        session.play(move)
        for move in more:
            if not self._still_giving_up() or session.why_not(move):
                break
            session.mid_decision.add(session.cursor)
            session.play(move)

    def _still_giving_up(self) -> bool:
        """A card that is drawn in between may be an event, which ends the run of discards."""
        view = self.session.view
        same = (view.to_move, view.step, view.cause) == (self.view.seat, self.view.step, self.view.cause)
        return same and view.turns == self.view.turns


def start_draft(session: GameSession, _last: object) -> BucketDraft:
    return BucketDraft(session)
