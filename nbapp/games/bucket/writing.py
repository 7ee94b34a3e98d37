"""Write a deck as a workbook that explains itself."""

import io
from typing import Any

from nbapp.formats.workbooks import workbook
from nbapp.games.bucket.deck import EFFECTS, LARGEST_AMOUNT, MOST_CARDS, Card, Deck
from nbapp.games.bucket.reading import CARDS, COUNTRIES, NOTES, SHEET_ORDER

HELP = {
    "This workbook": "Type your own cards over these, a row for each. Then upload it on the start screen.",
    "lat, lon": "The capital's position, such as -34.6 or 34.6 S.",
    "item1, item2, item3": "A country's three different items, spelt as on the sheet of cards.",
    "kind": "Pick from the list. A forbidden item bars its holder from travelling.",
    "count": "The number of copies. 0 leaves the card out.",
    "country": "For a passport. Leave its lat and lon empty if that country is in the deck.",
    "effect": "For a special item or an event. Pick the nearest of those below.",
    "amount": f"How many cards or turns, from 1 to {LARGEST_AMOUNT}.",
    "effect: draw": "The player draws cards.",
    "effect: discard": "The player discards cards. With a special item, a chosen rival does.",
    "effect: miss": "The player misses turns. With a special item, a chosen rival does.",
    "effect: pass": "Everyone passes cards to the next player.",
    "effect: none": "Nothing happens.",
    "effect: trap": "The Mouse Trap, a special item: it stops a steal.",
    "effect: exchange": "The Poorly Drawn Map, a special item: it exchanges a country with one from the pile.",
    "effect: shuffle": "Civil Unrest, an event: it shuffles the country pile.",
}


def deck_workbook(deck: Deck) -> bytes:
    """For an owner to edit. The stand-in's name is left out, so that an edited copy takes its file's."""
    cards = sorted(deck.cards.values(), key=lambda card: SHEET_ORDER.index(card.kind))
    bodies = {
        COUNTRIES: [[c.name, c.lat, c.lon, *c.items] for c in deck.countries.values()],
        CARDS: [_card_row(card) for card in cards],
    }
    sheets = {
        table.name: [[column.name for column in table.columns], *rows] for table, rows in bodies.items()
    }
    sheets |= {} if deck.stand_in else {"deck": [["key", "value"], ["name", deck.name]]}
    return _with_drop_downs(workbook(sheets | {NOTES: [["About", "What to type"], *map(list, HELP.items())]}))


def _with_drop_downs(data: bytes) -> bytes:
    """Drop-downs that only suggest, since the reader also takes other spellings."""
    from openpyxl import load_workbook
    from openpyxl.worksheet.datavalidation import DataValidation

    book = load_workbook(io.BytesIO(data))
    effects = dict.fromkeys(effect for effects in EFFECTS.values() for effect in effects)
    for column, words in (("B", SHEET_ORDER), ("D", effects)):
        cells = f"{column}2:{column}{MOST_CARDS + 1}"
        choices = DataValidation(type="list", formula1=f'"{",".join(words)}"', allow_blank=True, sqref=cells)
        book[CARDS.name].add_data_validation(choices)
    book[NOTES].column_dimensions["B"].width = max(map(len, HELP.values()))
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _card_row(card: Card) -> list[Any]:
    effect = [card.effect if card.kind in EFFECTS else None, card.amount or None]
    home = [card.country, card.lat, card.lon] if card.kind == "passport" else [None] * 3
    return [card.name, card.kind, card.count, *effect, *home]
