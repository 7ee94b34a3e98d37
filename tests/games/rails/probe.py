"""What the shared random-play suite needs to know about the rail games."""

from collections import Counter

from nbapp.games.protocol import Pass
from nbapp.games.rails.cards import CARDS, FULL_DECK, TrainCards, no_cards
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
from nbapp.games.rails.payment import payment


def check_conserved(state):
    rules, position, supply, board = state.rules, state.position, state.supply, state.position.map
    heaps = [*state.hands, state.cards.deck, state.cards.discards, Counter(state.cards.row)]
    heaps += [
        heap
        for step in state.steps
        if step.kind == "tunnel"
        for heap in (step.data.paid, Counter(step.data.shown))
    ]
    assert {card: sum(heap.get(card, 0) for heap in heaps) for card in CARDS} == FULL_DECK
    assert min(min(heap.values(), default=0) for heap in heaps) >= 0
    for seat, trains in enumerate(position.trains):
        assert trains == rules.trains - sum(track.spaces for track in position.tracks(seat)) >= 0
    owners = [*position.held, position.black]
    assert sum(mask.bit_count() for mask in owners) == sum(owners).bit_count()

    offers = [step.data for step in state.steps if step.kind == "keep"]
    held = [ticket for tickets in state.tickets for ticket in tickets]
    printed = [board.tickets[card] for card in supply.printed.cards() + supply.long.cards()] + supply.boxed
    printed += [t for t in held if t.kind == "printed"] + [t for offer in offers for t in offer.printed]
    assert sorted(printed) == list(board.tickets) * rules.uses_printed
    for side, pile in enumerate((supply.red, supply.blue)):
        cities = [board.cities[card] for card in pile.cards()] + [
            t.cities[side] for t in held if t.kind == "random"
        ]
        cities += [city for offer in offers for city in (offer.red, offer.blue)[side]]
        assert sorted(cities) == list(board.cities) * rules.uses_random


def candidates(state, rng):
    board, step = state.position.map, state.steps[-1]

    def paid(cards):
        wild = rng.choice([0, 0, rng.randint(0, cards)])
        return payment(rng.choice([card for card in CARDS if card != "locomotive"]), cards - wild, wild)

    found = [Draw(), Pass(), LeaveTunnel(), PayTunnel(paid(rng.randint(1, 3))), Keep(())]
    found += [DrawTickets(deck) for deck in ("printed", "random", "long")]
    found += [Take(rng.choice(state.cards.row or CARDS), place) for place in range(-1, 6)]
    found += [Station(rng.choice([*board.cities, "Atlantis"]), paid(rng.randint(1, 3))) for _ in range(2)]
    for track in rng.sample(board.tracks, min(8, len(board.tracks))):
        place = track.track + rng.choice([0, 0, 0, 0, 1, -1])
        found += [Claim(track.cities, place, paid(track.spaces)), Block(track.cities, place)]
    if step.kind == "keep":
        offer = step.data
        for _ in range(12):
            size = rng.randint(0, min(len(offer.red), len(offer.blue)))
            pairs = zip(rng.sample(offer.red, size), rng.choices(offer.blue, k=size), strict=True)
            found.append(
                Keep(offer.tickets(rng.sample(offer.printed, rng.randint(0, len(offer.printed))), pairs))
            )
    return found


def disguise(state, seat, rng):
    """Deal again every card that the seat cannot see."""
    twin, others = state.copy(), [other for other in range(state.players) if other != seat]
    heaps = [*(twin.hands[other] for other in others), twin.cards.deck]
    cards = [card for heap in heaps for card in Counter(heap).elements()]
    rng.shuffle(cards)
    for heap in heaps:
        heap.update(no_cards() | Counter(cards.pop() for _ in range(sum(heap.values()))))
    twin.cards = TrainCards(twin.cards.deck, twin.cards.discards, twin.cards.row, twin.cards.shuffled)
    if others:
        board = state.position.map
        anything = [*board.tickets, *(ticket for tickets in state.tickets for ticket in tickets)]
        for other in others:
            twin.tickets[other] = tuple(rng.choice(anything) for _ in twin.tickets[other])
        for pile in (twin.supply.printed, twin.supply.red, twin.supply.blue):
            pile.bag = sorted(rng.sample(range(len(pile.names)), len(pile.bag)))
        twin.steps = [
            step._replace(data=step.data._replace(printed=(), red=(), blue=()))
            if step.kind == "keep" and step.seat != seat
            else step
            for step in twin.steps
        ]
    return twin
