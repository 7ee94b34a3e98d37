"""A Bucket List deck's cards to cut out, with the drawings that they have on screen."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

from nbapp.formats.rows import key
from nbapp.games.bucket.deck import Card, Country, Deck, distance
from nbapp.games.bucket.reading import SHEET_ORDER
from nbapp.games.bucket.words import card_text
from nbapp.printing.cards import slots
from nbapp.printing.paper import INK, SOFT, WHITE, Box, Paper

_BANDS = {
    "item": (125, 100, 50),
    "passport": (45, 74, 120),
    "forbidden": (168, 42, 30),
    "special": (29, 107, 60),
    "event": (95, 71, 150),
    "country": (11, 110, 117),
}
_PEN = 'stroke="#3a322b" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"'


@cache
def _drawings() -> dict[str, str]:
    art = ElementTree.fromstring(files("nbapp").joinpath("figures/bucket_art.svg").read_bytes())
    return {
        group.attrib["id"].removeprefix("bk-"): ElementTree.tostring(group, "unicode").replace(
            "currentColor", "#f3e7c9"
        )
        for group in art
    }


def _draw_picture(paper: Paper, card: Card, box: Box) -> None:
    """Its own drawing, or its effect's or its kind's."""
    name = next(name for name in (key(card.name), card.effect, card.kind) if name in _drawings())
    paper.svg(f"<g {_PEN}>{_drawings()[name]}</g>", 48, box)


def _face(paper: Paper, deck: Deck, slot: Box, kind: str) -> Box:
    """Draw what every card has, and give the room that is left."""
    band, rest = slot.inset(2).split(6)
    paper.pen(0.3, INK, _BANDS[kind])
    paper.rect(*band, "F", round_corners=True, corner_radius=1.5)
    paper.fit(kind.upper(), band, 9, "bold", WHITE)
    rest, foot = rest.split(rest.h - 3)
    paper.fit(deck.name, foot, 6, colour=SOFT)
    return rest


def draw_cards(paper: Paper, deck: Deck) -> None:
    cards = sorted(
        (deck.cards[name] for name in deck.copies()), key=lambda card: SHEET_ORDER.index(card.kind)
    )
    for card, slot in zip(cards, slots(paper, deck.name, len(cards), wide=False), strict=True):
        name, rest = _face(paper, deck, slot, card.kind).split(12)
        picture, words = rest.split(27)
        paper.fit(card.name, name.inset(0.5), 13, "bold")
        _draw_picture(paper, card, Box(-13, -13, 26, 26).moved(picture.centre))
        paper.fit(card_text(card), words, 10)


def draw_countries(paper: Paper, deck: Deck) -> None:
    places = slots(paper, f"{deck.name}: countries", len(deck.countries), wide=False)
    for country, slot in zip(deck.countries.values(), places, strict=True):
        name, rest = _face(paper, deck, slot, "country").split(10)
        paper.fit(country.name, name.inset(0.5), 14, "bold")
        for item in country.items:
            row, rest = rest.split(9.5)
            _draw_picture(paper, Card(item, "item"), Box(row.x + 1, row.y, 9, 9))
            paper.fit(item, row._replace(x=row.x + 12, w=row.w - 12), 11, align=0)
        paper.fit(f"Nearest passports: {_nearest(deck, country)}", rest.inset(0.3), 6.5, colour=SOFT)


def _nearest(deck: Deck, country: Country) -> str:
    """The passports' countries by distance, which settles who starts. A card has room for eight."""
    passports = (card for card in deck.cards.values() if card.kind == "passport")
    homes = dict.fromkeys(
        card.country for card in sorted(passports, key=lambda card: distance(card, country))
    )
    return ", ".join(list(homes)[:8])
