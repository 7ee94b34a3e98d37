"""Read a deck from its two tables."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from nbapp.english import listing
from nbapp.errors import InputError
from nbapp.folders import bundled
from nbapp.formats.problems import log_warnings
from nbapp.formats.rows import Row, is_number, key
from nbapp.formats.schema import Column, Table
from nbapp.formats.tables import Source, Tables, read_tables
from nbapp.games.bucket.deck import (
    COUNTED,
    EFFECTS,
    KINDS,
    LARGEST_AMOUNT,
    LONGEST_NAME,
    MOST_CARDS,
    MOST_COUNTRIES,
    Card,
    Country,
    Deck,
)

STAND_INS = {"world-tour": "World Tour (stand-in)", "bucket-list": "Stand-in deck"}
"""The bundled decks' folders, and their names."""
DEFAULT_DECK = "bucket-list"
"""For a program that names no deck. It cannot change, since a seed's deal is fixed."""
NOTES = "notes"
"""The sheet that explains the others, and is not read."""
SHEET_ORDER = ("item", "passport", "forbidden", "special", "event")
KIND_WORDS = {
    spelling: kind
    for kind in (*KINDS, "character")
    for spelling in (kind, f"{kind}s", f"{kind} item", f"{kind} items", f"{kind} card")
}
EFFECT_WORDS = {"miss a turn": "miss", "skip": "miss", "pass cards round": "pass", "pass cards": "pass"}
NAMED_EFFECTS = {"mousetrap": "trap", "poorlydrawnmap": "exchange", "civilunrest": "shuffle"}
"""The three cards whose effects the rules give need only their names."""
ATLAS = re.compile(r"""(\d{1,3}(?:\.\d+)?) ?(?:° ?(?:(\d\d?)['′] ?(?:(\d\d?)["″] ?)?)?)?([NSEW])""")

COUNTRIES = Table(
    "countries",
    (
        Column("name", "country"),
        Column("lat", "latitude", accepts=is_number),
        Column("lon", "longitude long lng", accepts=is_number),
        *(Column(f"item{number}") for number in (1, 2, 3)),
    ),
    synonyms="country",
    most_rows=MOST_COUNTRIES,
)
CARDS = Table(
    "cards",
    (
        Column("name", "card"),
        Column("kind", "type", accepts=lambda cell: cell.casefold() in KIND_WORDS),
        Column("count", "copies quantity qty number", accepts=is_number),
        Column("effect", required=False),
        Column("amount", required=False, accepts=is_number),
        Column("country", required=False),
        Column("lat", "latitude", required=False, accepts=is_number),
        Column("lon", "longitude long lng", required=False, accepts=is_number),
    ),
    synonyms="card",
    most_rows=MOST_CARDS,
)


class DeckReading(NamedTuple):
    deck: Deck
    warnings: list[str]


def load_deck(source: Source | Deck = DEFAULT_DECK) -> Deck:
    """Load a Bucket List deck.

    Whatever is doubtful is logged, which prints it to stderr unless logging is set up otherwise.

    Parameters
    ----------
    source : str, path or dict of DataFrames, optional
        A workbook, a zip or a folder with the tables `countries` and `cards`, or those two by name.
        Or a bundled stand-in: "world-tour", or "bucket-list", which is the default.

    Returns
    -------
    Deck

    Raises
    ------
    InputError
        With every error, each by its file and row.

    Examples
    --------
    >>> import nbapp
    >>> nbapp.load_deck("world-tour").name
    'World Tour (stand-in)'
    """
    if isinstance(source, Deck):
        return source
    if isinstance(source, str) and source in STAND_INS:
        return _stand_in(source)
    deck, warnings = read_deck(source)
    log_warnings(warnings)
    return deck


@cache
def _stand_in(key: str) -> Deck:
    deck = _read(bundled("maps") / key, "utf-8").deck
    return Deck(STAND_INS[key], deck.countries.values(), deck.cards.values(), stand_in=True)


def read_deck(source: Source) -> DeckReading:
    """A deck and what is odd about it. An unchanged copy of a stand-in keeps its name."""
    deck, warnings = _read(source)
    same = (stand_in for stand_in in map(_stand_in, STAND_INS) if stand_in.digest == deck.digest)
    return DeckReading(next(same, deck), warnings)


def is_deck(source: Source) -> bool:
    """Whether it has a deck's two tables, sound or not."""
    try:
        return len(read_tables(source, [COUNTRIES, CARDS], "deck.toml").where) == 2
    except InputError:
        return False


def _read(source: Source, encoding: str = "") -> DeckReading:
    found = read_tables(source, [COUNTRIES, CARDS], "deck.toml", encoding)
    for table in (COUNTRIES, CARDS):
        if table.name not in found.where:
            wanted = "A deck is two tables, countries and cards, in a workbook, a zip or a folder."
            found.problems.error(found.where_all, f"There is no table of {table.name}. {wanted}")
        elif found.rows.get(table.name) == []:
            found.problems.error(found.where[table.name], f"The table of {table.name} is empty.")
    country_rows, card_rows = (found.rows.get(table.name, []) for table in (COUNTRIES, CARDS))
    places = {_folded(row["name"]): row for row in country_rows}
    cards = _distinct((row, _card(row, places)) for row in card_rows)
    spelt = {_folded(card.name): card.name for card in cards if card.kind == "item"}
    countries = _distinct((row, _country(row, spelt)) for row in country_rows)
    if card_rows and all(row.ok for row in card_rows):
        _check_reachable(country_rows, spelt)
    found.problems.warnings = [w for w in found.problems.warnings if f", sheet {NOTES}: " not in w]
    name = _name(found)
    found.problems.raise_errors()
    try:
        deck = Deck(name, countries, cards)
    except InputError as error:
        found.problems.error(found.where_all, str(error))
        found.problems.raise_errors()
    return DeckReading(deck, found.problems.warnings + deck.warnings)


def _folded(name: str) -> str:
    """A name typed twice may differ in case and punctuation."""
    return key(name) or name


def _name(found: Tables) -> str:
    for setting in sorted(found.settings.keys() - {"name"}):
        found.problems.warn(found.settings_where, f"Not read: {setting!r}. Only the deck's name goes here.")
    return str(found.settings.get("name") or found.name or "My deck")[:LONGEST_NAME]


def _distinct(pairs: Iterable[tuple[Row, Any]]) -> list[Any]:
    """The cards or countries of the sound rows. The other rows note why not."""
    first: dict[str, Row] = {}
    kept = []
    for row, value in pairs:
        if not (value and row.ok):
            continue
        if (earlier := first.setdefault(_folded(value.name), row)) is not row:
            row.error(f"{value.name} is also in row {earlier.line}. Give each its own name, or keep one row.")
        elif problem := value.problem():
            row.error(problem)
        else:
            kept.append(value)
    return kept


def _place(row: Row) -> tuple[float, float]:
    return _degrees(row, "lat", "NS", 90), _degrees(row, "lon", "EW", 180)


def _degrees(row: Row, column: str, hemispheres: str, most: int) -> float:
    """A signed number, or as an atlas prints it: 34.6 S or 34°36′S."""
    printed = ATLAS.fullmatch(row[column].upper().replace(",", "."))
    if printed and printed[4] in hemispheres:
        degrees, minutes, seconds = (float(part or 0) for part in printed.groups()[:3])
        if max(minutes, seconds) < 60 and (angle := degrees + minutes / 60 + seconds / 3600) <= most:
            return round(angle if printed[4] == hemispheres[0] else -angle, 6)
    return row.number(column, -most, most)


def _country(row: Row, spelt: dict[str, str]) -> Country:
    a, b, c = (spelt.get(_folded(item), item) for item in (row.text(f"item{n}") for n in (1, 2, 3)))
    return Country(row.text("name"), *_place(row), (a, b, c))


def _check_reachable(rows: list[Row], spelt: dict[str, str]) -> None:
    for row in rows:
        items = [row[f"item{n}"] for n in (1, 2, 3)]
        if row.ok and not spelt.keys() & map(_folded, items):
            near = next(filter(None, (row.problems.near(item, spelt.values()) for item in items)), "")
            row.error(
                f"Nobody could travel to {row['name']}: none of {', '.join(items)} is an item card.{near}"
            )


def _card(row: Row, places: dict[str, Row]) -> Card | None:
    """None for a row that puts no card in the game: a character, or a count of 0."""
    name, kind, copies = row.text("name"), row.choice("kind", KIND_WORDS), row.integer("count", 0, MOST_CARDS)
    if not row.ok or kind == "character" or not copies:
        return None
    effect, amount = _effect(row, kind) if kind in EFFECTS else ("none", 0)
    unread = [] if kind == "passport" else ["country", "lat", "lon"]
    unread += [] if amount else ["amount"]
    if filled := [column for column in unread if row.has(column) and row[column] != "0"]:
        row.warn(f"Not read: the {listing(filled)} of {name}, which such a card does not have.")
    if kind in EFFECTS:
        return Card(name, kind, copies, effect, amount)
    if row.has("effect"):
        row.error(f"Only a special item or an event has an effect, and {name} is of the kind {kind}.")
    return _passport(row, copies, places) if kind == "passport" else Card(name, kind, copies)


def _effect(row: Row, kind: str) -> tuple[str, int]:
    words = {effect: effect for effect in EFFECTS[kind]} | EFFECT_WORDS
    named = NAMED_EFFECTS.get(key(row["name"]))
    effect = named if named and not row.has("effect") else row.choice("effect", words, default="none")
    if not named and not row["effect"]:
        row.warn(f"{row['name']} has no effect, so it does nothing.")
    return effect, row.integer("amount", 1, LARGEST_AMOUNT, default=1) if effect in COUNTED else 0


def _passport(row: Row, copies: int, places: dict[str, Row]) -> Card | None:
    country = row.text("country")
    placed = row if row.has("lat") or row.has("lon") else places.get(_folded(country))
    if placed is None:
        if country and places:
            near = row.problems.near(country, [place["name"] for place in places.values()])
            row.error(f"{country} is not among the countries, so its passport needs a lat and a lon.{near}")
        return None
    lat, lon = _place(placed)
    name = f"Passport ({country})" if key(row["name"]) == "passport" else row["name"]
    return Card(name, "passport", copies, country=country, lat=lat, lon=lon)
