"""Card faces. The drawings are in art.svg, and any deck gets one for every card."""

import re
import zlib
from functools import cache, lru_cache

from markupsafe import Markup

from nbapp.board.rows import key
from nbapp.games.bucket.deck import Card, Country, Deck
from nbapp.games.bucket.words import card_text
from nbapp.widgets.kit import join, tag
from nbapp.widgets.kit.surface import source

ART = Markup(source(__file__, "art.svg"))
DRAWN = frozenset(re.findall(r'id="bk-(\w+)"', ART))
KIND_NAMES = {
    "item": "Item",
    "passport": "Passport",
    "forbidden": "Forbidden",
    "special": "Special",
    "event": "Event",
}
CLIMATES = ((2, "savanna"), (24, "tropics"), (33, "desert"), (40, "meadow"), (48, "alpine"), (56, "meadow"))
"""The scenery up to each latitude, north or south; beyond the last it is polar."""


def drawing(name: str, *over: Markup, **attributes: str) -> Markup:
    return tag(
        "svg.bk-art",
        tag("use", href=f"#bk-{name}"),
        over,
        viewBox="0 0 48 48",
        aria_hidden=True,
        **attributes,
    )


@lru_cache(maxsize=2048)
def picture(card: Card) -> Markup:
    """Its own drawing, or its effect's or kind's. An item that has none is a bag with its initials."""
    name = next(name for name in (key(card.name), card.effect, card.kind) if name in DRAWN)
    if name != "item":
        return drawing(name)
    words = card.name.split()
    initials = words[0][0] + words[1][0] if len(words) > 1 else card.name[:2]
    hue = zlib.crc32(card.name.encode()) % 360
    return drawing(name, tag("text", initials, x=24, y=32), style=f"color: hsl({hue} 50% 78%)")


def summary(card: Card) -> str:
    """For a tooltip or a screen reader."""
    return f"{card.name}: {card_text(card)}" if card.kind not in ("item", "passport") else card.name


@lru_cache(maxsize=2048)
def face(card: Card) -> Markup:
    """The inside of an element with the classes `bk-card` and `bk-<kind>`."""
    return join(
        tag("span.bk-kind", KIND_NAMES[card.kind]),
        picture(card),
        tag("strong", card.name),
        card.kind not in ("item", "passport") and tag("small", card_text(card)),
    )


@cache
def back() -> Markup:
    return drawing("compass")


def scenery(country: Country) -> Markup:
    """From its latitude or its skiing, and mirrored in the west so that neighbours in a row differ."""
    name = next((name for limit, name in CLIMATES if abs(country.lat) <= limit), "polar")
    if name != "polar" and "Skis" in country.items:
        name = "alpine"
    view = tag("use", href=f"#bk-{name}", transform="matrix(-1 0 0 1 120 0)" if country.lon < 0 else None)
    return tag(
        "svg.bk-scenery", view, viewBox="0 0 120 72", preserveAspectRatio="xMidYMid slice", aria_hidden=True
    )


def _needs(deck: Deck, country: Country, hand: tuple[str, ...], named: bool) -> Markup:
    def one(item: str) -> Markup:
        card = deck.cards.get(item) or Card(item, "item")
        return tag(
            "span.bk-need",
            picture(card),
            named and tag("span", item),
            cls="bk-held" if item in hand else None,
        )

    return tag("span.bk-needs", map(one, country.items))


def country_face(deck: Deck, name: str, hand: tuple[str, ...]) -> Markup:
    """The inside of a `bk-country`. Items that are in the hand are marked."""
    country = deck.countries[name]
    place = f"{abs(country.lat):.0f}°{'SN'[country.lat >= 0]} {abs(country.lon):.0f}°{'WE'[country.lon >= 0]}"
    return join(
        scenery(country), tag("span.bk-place", place), tag("strong", name), _needs(deck, country, hand, True)
    )


@lru_cache(maxsize=2048)
def stamp_face(deck: Deck, name: str, held: tuple[str, ...]) -> Markup:
    """The inside of a `bk-stamp`: a country in small."""
    country = deck.countries[name]
    return join(scenery(country), tag("strong", name), _needs(deck, country, held, False))
