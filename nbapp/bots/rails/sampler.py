"""Filling in what a seat cannot see: whole states that agree with its view.

`view.sample` is the public way. This one guesses tickets from routes, and is quick enough for roll-outs.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable

from nbapp.board.map import Ticket
from nbapp.bots.rails.belief import Belief
from nbapp.bots.rails.network import LinkCosts
from nbapp.bots.rails.policy import plan_for
from nbapp.games.chance import Sampled
from nbapp.games.protocol import Step
from nbapp.games.rails.cards import FULL_DECK, TrainCards, no_cards
from nbapp.games.rails.pairing import formed_pairs
from nbapp.games.rails.state import RailState
from nbapp.games.rails.supply import Supply
from nbapp.games.rails.view import RailView


class StateSampler:
    """For the view of the seat that is to move. Each `state()` is a fresh guess."""

    def __init__(self, view: RailView, rng: random.Random) -> None:
        assert view.seat is not None
        assert view.seat == view.to_move
        self.view, self.seat, self.rng = view, view.seat, rng
        players = len(view.hand_sizes)
        self.rivals = [seat for seat in range(players) if seat != view.seat]
        self._undecided = view.opening[-2:0:-1]
        """The seats that have yet to choose from their first deal."""
        stats = plan_for(view).link_costs.stats
        self._beliefs = {seat: Belief(LinkCosts(stats, view.position, seat), rng) for seat in self.rivals}
        self._shown = {seat: _cards_shown(view, seat) for seat in self.rivals}
        self._unseen = self._unseen_cards()
        self._pairs = self._pairs_held()
        self._returned = _returned(view)
        self._blank = RailState(view.map, players, view.rules)

    def state(self) -> RailState:
        view, state = self.view, self._blank.copy()
        state.position, state.turns, state.turns_left = view.position, view.turns, view.turns_left
        state.passes = view.passes
        self._deal_cards(state)
        state.tickets[self.seat] = view.tickets
        if view.supply:
            state.supply = view.supply.copy()
        else:
            self._deal_tickets(state)
        state.formed = [formed_pairs(tickets) for tickets in state.tickets]
        state.steps = self._steps(state.supply)
        if not view.supply:
            self._settle_deck(state.supply)
        return state

    def _unseen_cards(self) -> list[str]:
        view = self.view
        unseen = Counter(FULL_DECK)
        table = (view.tunnel.paid, view.tunnel.shown) if view.tunnel else ()
        for cards in (view.hand, view.row, view.discards, *table, *self._shown.values()):
            unseen.subtract(cards)
        return list(unseen.elements())

    def _deal_cards(self, state: RailState) -> None:
        view, unseen = self.view, self._unseen.copy()
        state.hands[self.seat] = view.hand.copy()
        for seat, shown in self._shown.items():
            hand = state.hands[seat] = shown.copy()
            for _ in range(view.hand_sizes[seat] - sum(shown.values())):
                hand[unseen.pop(int(self.rng.random() * len(unseen)))] += 1
        state.cards = TrainCards(
            no_cards() | Counter(unseen), view.discards.copy(), list(view.row), view.shuffled
        )

    def _pairs_held(self) -> Counter[int]:
        """How many of each rival's tickets are random ones. The red deck's size gives their total."""
        view, rules = self.view, self.view.rules
        pairs: Counter[int] = Counter()
        if rules.uses_random and self.rivals:
            mine = sum(t.kind == "random" for t in view.tickets) + len(view.offer.red if view.offer else ())
            out = (
                len(view.map.cities) - view.tickets_left["random"] - rules.first_cards * len(self._undecided)
            )
            for _ in range(out - mine):
                pairs[max(self.rivals, key=lambda seat: view.ticket_counts[seat] - pairs[seat])] += 1
        return pairs

    def _deal_tickets(self, state: RailState) -> None:
        view, supply, board = self.view, state.supply, self.view.map
        _remove(supply, view.tickets)
        if view.offer:
            _remove(supply, view.offer.printed, view.offer.red, view.offer.blue)
        for seat in self.rivals:
            printed = view.ticket_counts[seat] - self._pairs[seat]
            cards = supply.printed.bag + supply.long.bag * view.rules.long_dealt
            deck = [supply.cards.tickets[card] for card in cards]
            unreturned = [ticket for ticket in deck if ticket.cities not in self._returned]
            reds, blues = ([board.cities[card] for card in pile.bag] for pile in (supply.red, supply.blue))
            deck = unreturned if len(unreturned) >= printed else deck
            held = self._beliefs[seat].guess(printed, self._pairs[seat], deck, reds, blues)
            state.tickets[seat] = tuple(held)
            _remove(supply, held)

    def _settle_deck(self, supply: Supply) -> None:
        """Leave as many printed tickets as the view counts, with those that the seat gave back at the bottom."""
        pile, tickets = supply.printed, self.view.map.tickets
        cards = self.rng.sample(pile.bag, len(pile.bag))
        cards.sort(key=lambda card: tickets[card].cities in self._returned)
        cards = cards[: self.view.tickets_left["printed"]]
        pile.bag = sorted(card for card in cards if tickets[card].cities not in self._returned)
        pile.under = [card for card in cards if tickets[card].cities in self._returned]

    def _steps(self, supply: Supply) -> list[Step]:
        view = self.view
        assert view.step
        steps = [Step(view.step, self.seat, view.offer or view.tunnel or view.aim)]
        if view.offer and view.offer.first:
            offers = ((seat, supply.first_deal(seat, Sampled(self.rng), [])) for seat in self._undecided)
            steps += [Step("keep", seat, offer) for seat, offer in offers if offer.printed or offer.red]
            steps.append(Step("turn", view.opening[0]))
        return steps[::-1]


def _cards_shown(view: RailView, seat: int) -> dict[str, int]:
    """The cards that a seat took face up and cannot have spent since."""
    shown = no_cards()
    for event in view.events:
        if event.get("seat") == seat:
            if event["type"] == "take":
                shown[event["card"]] += 1
            elif event["type"] in ("claim", "station"):
                for card, number in event["paid"].items():
                    shown[card] = max(0, shown[card] - number)
    return shown


def _returned(view: RailView) -> set[tuple[str, ...]]:
    """The printed tickets that the seat has been offered. Those that it does not hold, it gave back."""
    offers = (event for event in view.events if event["type"] == "offer" and event["seat"] == view.seat)
    return {tuple(ticket["cities"]) for offer in offers for ticket in offer["printed"]}


def _remove(
    supply: Supply, tickets: Iterable[Ticket], reds: Iterable[str] = (), blues: Iterable[str] = ()
) -> None:
    board, reds, blues = supply.map, list(reds), list(blues)
    for ticket in tickets:
        if ticket.kind == "random":
            reds.append(ticket.cities[0])
            blues.append(ticket.cities[1])
        else:
            bag = (supply.long if ticket.long else supply.printed).bag
            bag.remove(next(card for card in bag if supply.cards.tickets[card] == ticket))
    for pile, cities in ((supply.red, reds), (supply.blue, blues)):
        for city in cities:
            pile.bag.remove(board.number[city])
