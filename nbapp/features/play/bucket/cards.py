"""Card faces. The drawings are in figures/bucket_art.svg, and any deck gets one for every card."""

import re
from functools import lru_cache
from itertools import chain, count

from markupsafe import Markup

from nbapp.figures import style
from nbapp.formats.rows import key
from nbapp.games.bucket.deck import Card, Country, Deck
from nbapp.games.bucket.words import card_text
from nbapp.widgets import Html, join, tag
from nbapp.widgets.assets import source

ART = Markup(source(style.__file__, "bucket_art.svg"))
DRAWN = frozenset(re.findall(r'id="bk-(\w+)"', ART))
STAND_IN_NOTE = "The real cards are not published, so these are our own."
KIND_NAMES = {
    "item": "Item",
    "passport": "Passport",
    "forbidden": "Forbidden",
    "special": "Special",
    "event": "Event",
}
CLIMATES = ((2, "savanna"), (24, "tropics"), (33, "desert"), (40, "meadow"), (48, "alpine"), (56, "meadow"))
"""The scenery up to each latitude, north or south; beyond the last it is polar."""
MOUNTAINOUS = ("bhutan", "bolivia", "canada", "chile", "nepal", "tibet")


def drawing(name: str, *over: Markup, **attributes: str) -> Markup:
    return tag(
        "svg.bk-art",
        tag("use", href=f"#bk-{name}"),
        over,
        viewBox="0 0 48 48",
        aria_hidden=True,
        **attributes,
    )


@lru_cache(maxsize=16)
def short_names(deck: Deck) -> dict[str, str]:
    """A different label for each item: its first four letters, or three and one that sets it apart."""
    needed = (item for country in deck.countries.values() for item in country.items)
    letters = {name: name.replace(" ", "") for name in sorted({*needed, *deck.of_kind(deck.cards, "item")})}
    taken: dict[str, str] = {}
    for name, word in letters.items():
        alike = [other for other in letters.values() if other[:4] == word[:4]]
        telling = [c for i, c in enumerate(word) if any(other[i : i + 1] != c for other in alike)]
        labels = chain((word[:3] + c for c in telling), [word[:4]], (f"{word[:2]}{n}" for n in count(2)))
        taken[next(label for label in labels if label not in taken)] = name
    return {name: label for label, name in taken.items()}


@lru_cache(maxsize=2048)
def picture(deck: Deck, card: Card) -> Markup:
    """Its own drawing, or its effect's or kind's. An item that has none is a labelled bag."""
    name = next(name for name in (key(card.name), card.effect, card.kind) if name in DRAWN)
    if name != "item" or card.kind != "item":
        return drawing(name)
    labels = short_names(deck)
    label = labels[card.name]
    fitted = {"textLength": 43, "lengthAdjust": "spacingAndGlyphs"} if len(label) > 3 else {}
    hue = 170 + list(labels).index(card.name) * 95 % 250  # never green, which marks an item in the hand
    text = tag("text", label, x=24, y=32, **fitted)
    return drawing(name, text, cls="bk-bag", style=f"color: hsl({hue} 55% 82%)")


def summary(card: Card) -> str:
    """For a tooltip or a screen reader."""
    return f"{card.name}: {card_text(card)}" if card.kind not in ("item", "passport") else card.name


@lru_cache(maxsize=2048)
def face(deck: Deck, card: Card) -> Markup:
    """The inside of an element with the classes `bk-card` and `bk-<kind>`."""
    return join(
        tag("span.bk-kind", KIND_NAMES[card.kind]),
        picture(deck, card),
        tag("strong", card.name),
        card.kind not in ("item", "passport") and tag("small", card_text(card)),
    )


def scenery(country: Country) -> Markup:
    """From its latitude or its name, and mirrored in the west so that neighbours in a row differ."""
    name = next((name for limit, name in CLIMATES if abs(country.lat) <= limit), "polar")
    if key(country.name) in MOUNTAINOUS:
        name = "alpine"
    view = tag("use", href=f"#bk-{name}", transform="matrix(-1 0 0 1 120 0)" if country.lon < 0 else None)
    return tag(
        "svg.bk-scenery", view, viewBox="0 0 120 72", preserveAspectRatio="xMidYMid slice", aria_hidden=True
    )


def _needs(deck: Deck, country: Country, hand: tuple[str, ...], named: bool) -> Markup:
    def one(item: str) -> Markup:
        return tag(
            "span.bk-need",
            picture(deck, Card(item, "item")),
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


def deck_label(deck: Deck) -> Html:
    return tag("p.bk-label", deck.name, title=STAND_IN_NOTE if deck.stand_in else None)
