"""A position in words, for a worksheet: what the seat to move can see, and nothing more."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from nbapp.english import count, listing, pair
from nbapp.features.lessons.own.moves import QuestionPosition
from nbapp.formats.problems import short_listing
from nbapp.games.bucket.words import card_text
from nbapp.games.rails.payment import cards_in_words

if TYPE_CHECKING:
    from nbapp.games.bucket.view import BucketView
    from nbapp.games.rails.view import RailView

MOST_LISTED = 30


def seat_names(position: QuestionPosition) -> list[str]:
    return ["You" if seat == position.game.seat else name for seat, name in enumerate(position.names)]


def facts(position: QuestionPosition) -> list[str]:
    game, moves = position.game, list(position.kinds)
    told = (_rails if game.variant.engine == "rails" else _bucket)(position.view, seat_names(position))
    listed = [f"Your moves: {'; '.join(moves)}."] * (len(moves) <= MOST_LISTED)
    return [f"The game: {game.variant.title}, {game.material.name}.", *told, *listed]


def _rails(view: RailView, names: Sequence[str]) -> Iterator[str]:
    yield f"Your cards: {cards_in_words({card: n for card, n in view.hand.items() if n}) or 'none'}."
    yield f"Your tickets: {listing(f'{pair(t.cities)} ({t.value})' for t in view.tickets) or 'none'}."
    yield f"Face up: {listing(view.row) or 'nothing'}."
    yield f"Trains left: {listing(f'{name} {n}' for name, n in zip(names, view.trains, strict=True))}."
    for name, cities in zip(names, view.position.stations, strict=False):
        yield from [f"{name}: a station in {listing(cities)}."] * bool(cities)
    if view.turns_left is not None:
        yield "This is the last round."
    if (offer := view.offer) and offer.printed:
        yield f"On offer: {listing(f'{pair(t.cities)} ({t.value})' for t in offer.printed)}."
    if offer and offer.red:
        yield f"Red cards: {listing(offer.red)}. Blue cards: {listing(offer.blue)}."
    if tunnel := view.tunnel:
        paid, shown = cards_in_words(tunnel.paid), listing(tunnel.shown)
        yield f"You laid {paid} for the tunnel {pair(tunnel.track.cities)}, and the deck showed {shown}."
    if view.aim and view.aim.ticket:
        yield f"Black has drawn {pair(view.aim.ticket)}."


def _bucket(view: BucketView, names: Sequence[str]) -> Iterator[str]:
    def country(name: str) -> str:
        return f"{name} ({', '.join(sorted(view.deck.items_for(name)))})"

    def card(name: str) -> str:
        text = card_text(view.deck.cards[name])
        return f"{name} ({text})" if text else name

    yield f"Your cards: {listing(map(card, view.hand)) or 'none'}."
    if view.top:
        yield f"The top country, of {view.countries_left}, and its items: {country(view.top)}."
    for name, held, cards in zip(names, view.countries, view.hand_sizes, strict=True):
        yield f"{name}: {count(cards, 'card')}; {listing(map(country, held)) or 'no country'}."
    yield f"Discards: {short_listing(list(dict.fromkeys(view.discards)), MOST_LISTED) or 'none'}."
    if steal := view.steal:
        yield f"{names[steal.thief]} is stealing {steal.country or 'a card'}."
