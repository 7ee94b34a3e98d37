"""A deck: the countries, and the cards that reach them."""

from __future__ import annotations

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any

from nbapp.english import count, listing
from nbapp.errors import InputError, suggestion
from nbapp.formats.serialize import decode, encode

KINDS = ("forbidden", "item", "special", "passport", "event")
"""In the order in which a player would rather part with them."""
COUNTED = ("draw", "discard", "pass", "miss")
"""The effects that take an amount."""
EFFECTS = {"special": (*COUNTED, "none", "trap", "exchange"), "event": (*COUNTED, "none", "shuffle")}
MOST_CARDS, MOST_COUNTRIES, LARGEST_AMOUNT, LONGEST_NAME = 1_000, 250, 7, 60
EARTH_RADIUS_KM, NEAR_KM = 6371.0, 500
MOST_SUGGESTIONS = 10


@dataclass(frozen=True, slots=True)
class Country:
    """A country card. Its position is its capital's."""

    name: str
    lat: float
    lon: float
    items: tuple[str, str, str]

    def problem(self) -> str | None:
        if len(set(self.items)) < 3:
            return f"{self.name} needs three different items, not {listing(self.items)}."
        return _misnamed(self.name, *self.items) or _misplaced(self.name, self.lat, self.lon)


@dataclass(frozen=True, slots=True)
class Card:
    """A card and its number of copies. Only a passport has a country and a position."""

    name: str
    kind: str
    count: int = 1
    effect: str = "none"
    amount: int = 0
    country: str = ""
    lat: float = 0.0
    lon: float = 0.0

    def problem(self) -> str | None:
        if self.kind not in KINDS:
            return f"The kind of {self.name} must be {listing(KINDS, 'or')}, not {self.kind!r}."
        if not 1 <= self.count <= MOST_CARDS:
            return f"The count of {self.name} must be from 1 to {MOST_CARDS:,}, not {self.count}."
        if self.effect not in (effects := EFFECTS.get(self.kind, ("none",))):
            return f"The effect of {self.name} must be {listing(effects, 'or')}, not {self.effect!r}."
        if self.effect in COUNTED and not 1 <= self.amount <= LARGEST_AMOUNT:
            return f"The amount of {self.name} must be from 1 to {LARGEST_AMOUNT}, not {self.amount}."
        if self.kind == "passport" and not self.country:
            return f"{self.name} is a passport, so it needs a country."
        return _misnamed(self.name) or _misplaced(self.name, self.lat, self.lon)


def _misnamed(*names: str) -> str | None:
    for name in names:
        if not 0 < len(name) <= LONGEST_NAME:
            return f"A name has 1 to {LONGEST_NAME} characters; {name[:LONGEST_NAME]!r} has {len(name)}."
    return None


def _misplaced(name: str, lat: float, lon: float) -> str | None:
    if abs(lat) <= 90 and abs(lon) <= 180:
        return None
    return f"{name} is not on the globe at lat {lat:g}, lon {lon:g}: lat is within ±90 and lon within ±180."


def distance(a: Card | Country, b: Card | Country) -> float:
    """Kilometres along the great circle, rounded to metres so that a tie is one on every platform."""
    north, east = math.radians(b.lat - a.lat), math.radians(b.lon - a.lon)
    shrink = math.cos(math.radians(a.lat)) * math.cos(math.radians(b.lat))
    haversine = math.sin(north / 2) ** 2 + shrink * math.sin(east / 2) ** 2
    return round(2 * EARTH_RADIUS_KM * math.asin(min(1.0, math.sqrt(haversine))), 3)


@dataclass(frozen=True)
class _StoredDeck:
    name: str
    countries: tuple[Country, ...]
    cards: tuple[Card, ...]
    stand_in: bool


class Deck:
    """Countries and cards by name. It never changes, and two players can always finish a game with it.

    Get one from `load_deck`.

    Parameters
    ----------
    name : str
    countries : iterable of Country
    cards : iterable of Card
    stand_in : bool
        Whether it is a bundled deck.

    Examples
    --------
    >>> import nbapp
    >>> deck = nbapp.load_deck()
    >>> deck.cards["Mouse Trap"].kind, deck.warnings
    ('special', [])
    """

    def __init__(
        self, name: str, countries: Iterable[Country], cards: Iterable[Card], *, stand_in: bool = False
    ) -> None:
        self.name, self.stand_in = name, stand_in
        self._stored = stored = _StoredDeck(
            name,
            tuple(sorted(countries, key=lambda country: country.name)),
            tuple(sorted(cards, key=lambda card: card.name)),
            stand_in,
        )
        self.countries = MappingProxyType({country.name: country for country in stored.countries})
        self.cards = MappingProxyType({card.name: card for card in stored.cards})
        if problem := next(self._problems(), None) or self.why_not_for(2, self.copies(), 3):
            raise InputError(problem)

    def _problems(self) -> Iterator[str | None]:
        if not 0 < len(self.countries) <= MOST_COUNTRIES:
            yield f"A deck has 1 to {MOST_COUNTRIES} countries, not {len(self.countries)}."
        for rows in (self._stored.countries, self._stored.cards):
            yield from filter(None, (row.problem() for row in rows))
            names = Counter(row.name for row in rows)
            yield from (f"{name} is listed {times} times." for name, times in names.items() if times > 1)
        if (total := sum(card.count for card in self.cards.values())) > MOST_CARDS:
            yield f"A deck has at most {MOST_CARDS:,} cards, not {total:,}."
        for country in self.countries.values():
            if not self.items_for(country.name):
                wanted = listing(country.items, "or")
                yield f"Nobody could travel to {country.name}: the deck has no item called {wanted}."

    def items_for(self, country: str) -> list[str]:
        """Those of a country's three items that the deck has."""
        wanted = self.countries[country].items
        return [item for item in wanted if item in self.cards and self.cards[item].kind == "item"]

    def copies(self) -> list[str]:
        """Every card's name, once for each copy."""
        return [card.name for card in self.cards.values() for _ in range(card.count)]

    def of_kind(self, names: Iterable[str], *kinds: str) -> list[str]:
        return [name for name in names if self.cards[name].kind in kinds]

    def why_not_for(self, players: int, cards: list[str], starting_hand: int) -> str | None:
        """Why so many players could not finish a game with these of its cards."""
        if (passports := len(self.of_kind(cards, "passport"))) < players:
            return f"{players} players need {players} passports, and the deck has {passports}."
        dealt = len(self.of_kind(cards, "item", "forbidden", "special"))
        if dealt < players * starting_hand:
            return (
                f"Dealing to {players} players takes {players * starting_hand} cards, "
                f"and the deck has {dealt} in play besides passports and events."
            )
        can_tie = len(self.countries) > 1 and (players > 2 or len(self.countries) % 2 == 0)
        if can_tie and all(len(self.items_for(country)) < 2 for country in self.countries):
            return "A tie could never be broken: stealing a country takes two of its items, and none has two."
        return None

    @property
    def warnings(self) -> list[str]:
        """What is playable but probably a mistake."""
        needed = {item for country in self.countries.values() for item in country.items}
        items = self.of_kind(self.cards, "item")
        missing = sorted(needed.difference(items))
        near = {item: suggestion(item, items) for item in missing[:MOST_SUGGESTIONS]}
        found = [
            f"{country.name} needs {item}, which is not an item of this deck.{near.get(item, '')}"
            for country in self.countries.values()
            for item in country.items
            if item in missing
        ]
        found += [f"No country needs {item}." for item in items if item not in needed]
        return [*found, *self._misplaced_passports(), *self._odd_counts()]

    def _misplaced_passports(self) -> Iterator[str]:
        """A passport whose country was retyped, and its position left as it was."""
        named = {name.casefold(): country for name, country in self.countries.items()}
        placed = {(country.lat, country.lon): name for name, country in self.countries.items()}
        for card in (self.cards[name] for name in self.of_kind(self.cards, "passport")):
            home, other = named.get(card.country.casefold()), placed.get((card.lat, card.lon))
            if home and (km := distance(card, home)) > NEAR_KM:
                yield f"{card.name} lies {km:,.0f} km from {home.name}. Empty its lat and lon to put it there."
            elif other and not home:
                yield f"{card.name} is from {card.country}, but has the lat and lon of {other}."

    def _odd_counts(self) -> Iterator[str]:
        kinds = Counter(self.cards[name].kind for name in self.copies())
        for kind in ("forbidden", "special", "event"):
            if kinds[kind] > kinds["item"]:
                cards = (card for card in self.cards.values() if card.kind == kind)
                most = max(cards, key=lambda card: card.count)
                yield (
                    f"{kinds[kind]} {kind} cards outnumber the {count(kinds['item'], 'item')}, "
                    f"so a game may drag or never end. {most.name} has a count of {most.count}."
                )
        if (passports := kinds["passport"]) < 6:
            yield f"With {passports} passports, at most {passports} can play."

    def to_data(self) -> dict[str, Any]:
        """The whole deck as plain data, as a record holds it."""
        return dict(encode(self._stored))

    to_record = to_data

    @staticmethod
    def from_data(data: Any) -> Deck:
        stored = decode(_StoredDeck, data, "deck")
        return Deck(stored.name, stored.countries, stored.cards, stand_in=stored.stand_in)

    @cached_property
    def digest(self) -> str:
        """The same for decks that play the same, whatever they are called."""
        played = json.dumps(encode([self._stored.countries, self._stored.cards]))
        return hashlib.blake2b(played.encode(), digest_size=16).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._stored == other._stored

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[Any, ...]:
        return Deck.from_data, (self.to_data(),)

    def __repr__(self) -> str:
        countries = count(len(self.countries), "country", "countries")
        return f"<Deck {self.name}: {countries}, {len(self.copies())} cards>"
