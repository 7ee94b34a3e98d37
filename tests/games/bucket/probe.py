"""What the shared random-play suite needs to know about Bucket List."""

from collections import Counter

from nbapp.games.bucket.moves import (
    Allow,
    Discard,
    DrawCard,
    Give,
    Recycle,
    StealCard,
    StealCountry,
    Travel,
    Use,
)
from nbapp.games.bucket.rules import cards_in_play
from nbapp.games.protocol import Pass


def check_conserved(state):
    deck = state.deck
    dealt = deck.of_kind(cards_in_play(deck, state.rules), "item", "forbidden", "special", "event")
    held = [card for cards in (*state.hands, *state.giving) for card in cards]
    assert Counter(held + state.draw_pile + state.discards + state.aside) == Counter(
        [*dealt, *state.passports]
    )
    assert not deck.of_kind(held, "event")
    owned = [country for countries in state.countries for country in countries]
    assert sorted(owned + state.unvisited + [state.top] * bool(state.top)) == list(deck.countries)
    assert state.top or not state.unvisited
    assert all(bag == sorted(bag) for bag in (*state.hands, state.draw_pile, state.unvisited))
    if not state.steps or state.steps[-1].kind != "discard":
        assert max(map(len, state.hands)) <= state.rules.hand_limit


def candidates(state, rng):
    hand = state.hands[state.steps[-1].seat]
    owned = [country for countries in state.countries for country in countries]

    def card():
        return rng.choice(rng.choice([hand or ["Yak"], hand or [None], list(state.deck.cards)]))

    def country():
        return rng.choice(rng.choice([owned or ["Atlantis"], list(state.deck.countries)]))

    def seat():
        return rng.randrange(-1, state.players + 1)

    def pay(cost):
        return tuple(card() for _ in range(rng.choice([cost] * 6 + [0, 3])))

    found = [DrawCard(), Allow(), Pass(), Travel(pay=None), Recycle([], pay="ab"), StealCard("1", pay=pay(1))]
    for _ in range(3):
        found += [
            Travel(pay=pay(1)),
            StealCountry(country(), pay=pay(2)),
            Recycle(rng.choice([*state.discards, card()]), pay=pay(2)),
            StealCard(seat(), pay=pay(1)),
            Use(card(), rng.choice([None, seat()]), rng.choice([None, None, country()])),
            Discard(card()),
            Give(card()),
        ]
    return found


def disguise(state, seat, rng):
    twin = state.copy()
    hidden = [cards for piles in (twin.hands, twin.giving) for i, cards in enumerate(piles) if i != seat]
    pool = [card for cards in (*hidden, twin.draw_pile) for card in cards]
    events = twin.deck.of_kind(pool, "event")
    pool = [card for card in pool if card not in events]
    rng.shuffle(pool)
    for cards in hidden:
        cards[:] = sorted(pool.pop() for _ in cards)
    twin.draw_pile = sorted(pool + events)
    return twin
