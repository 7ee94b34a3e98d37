"""A map's three tables, with the headers and words that people use in them."""

import re
import unicodedata

from nbapp.board.map import COLOURS, GREY, MOST_CITIES, MOST_TRACKS
from nbapp.board.table_checks import why_not_pairs
from nbapp.formats.rows import is_number
from nbapp.formats.schema import Column, Table


def _meanings(**spellings: str) -> dict[str, str]:
    return {word: name for name, words in spellings.items() for word in (name, *words.split())}


COLOUR_WORDS = {colour: colour for colour in COLOURS} | _meanings(
    black="k blk bk schwarz noir nero negro",
    blue="u blu blau bleu azul",
    green="grn grün vert verde",
    orange="o arancione naranja",
    pink="p purple violet magenta lila rose rosa viola",
    red="r rot rouge rosso rojo",
    white="w weiss blanc bianco blanco",
    yellow="y gelb jaune giallo amarillo",
    grey="x gray any none wild neutral blank colourless colorless grau gris grigio * – — na null",
)
# Letters that two colours could claim: the usual meaning, then the other.
SHARED_LETTERS = {"b": ("blue", "black"), "g": ("green", GREY)}
KIND_WORDS = _meanings(
    plain="normal regular standard land rail railway railroad train track route road",
    ferry="sea boat ship fähre",
    tunnel="mountain",
)
LONG_WORDS = _meanings(long="", regular="short normal standard")


def colour_words(cell: str) -> list[str]:
    """'Red / Blue' is a double."""
    words = re.findall(
        r"[^\s.,;/|&+\[\]()'\"-]+", unicodedata.normalize("NFKC", cell).casefold().replace("n/a", "na")
    )
    return [word for word in words if word not in ("and", "or")]


def _is_colour(cell: str) -> bool:
    return all(word in COLOUR_WORDS or word in SHARED_LETTERS for word in colour_words(cell))


def _end(name: str, marks: str, words: str) -> Column:
    places = ("city", "town", "station", "name", "node", "place", "destination", "stadt", "ville", "ciudad")
    numbered = " ".join(place + mark for place in places for mark in marks.split())
    either = " ".join(f"{word} {word}_city city_{word}" for word in words.split())
    return Column(name, f"{numbered} {either} {marks.split()[0]} city")


ENDS = (
    _end("city_a", "a 1 one", "from source src start origin departure first von de da откуда"),
    _end("city_b", "b 2 two", "to target dst dest destination end finish arrival second nach ziel à куда"),
)
ROUTES = Table(
    "routes",
    (
        *ENDS,
        Column(
            "length",
            "spaces len route_length track_length trains carriages cars wagons train_cars segments distance "
            "dist cost weight size länge laenge longueur lunghezza longitud длина",
            accepts=is_number,
            unless="cities",
        ),
        Column(
            "colour",
            "color colours colors colour1 color1 colour_a color_a route_colour route_color track_colour "
            "track_color farbe couleur colore kleur цвет",
            False,
            _is_colour,
        ),
        Column(
            "colour2", "color2 colour_b color_b second_colour second_color colour color", False, _is_colour
        ),
        Column("colour3", "color3 third_colour third_color colour color", False, _is_colour),
        Column("kind", "type route_type track_type", False, lambda cell: cell.casefold() in KIND_WORDS),
        Column("style", "wagon_style", False),
        Column(
            "locomotives",
            "locomotive ferry_locomotives locos loco engines engine wilds jokers",
            False,
            is_number,
        ),
        Column("tunnel", "is_tunnel tunnels", False),
        Column("ferry", "is_ferry ferries", False),
        Column("double", "is_double double_route", False),
        Column("tracks", "lanes", False),
        Column("bend", "", False),
    ),
    "route tracks track links edges connections",
    MOST_TRACKS,
    why_not=lambda lines: why_not_pairs(lines, _is_colour),
)
CITIES = Table(
    "cities",
    (
        Column(
            "city", "name cities city_name town place station node stop label stadt ville città ciudad город"
        ),
        Column("x", "pos_x x_pos x_coord x_coordinate", False, is_number),
        Column("y", "pos_y y_pos y_coord y_coordinate", False, is_number),
        Column("lat", "latitude breite широта", False),
        Column("lon", "longitude long lng länge долгота", False),
        Column("label_x", "", False),
        Column("label_y", "", False),
    ),
    "city towns places stops nodes locations positions coordinates",
    MOST_CITIES,
)
TICKETS = Table(
    "tickets",
    (
        *ENDS,
        Column("points", "point value score pts worth punkte punti puntos очки", accepts=is_number),
        Column(
            "long",
            "is_long long_deck long_route long_ticket",
            False,
            lambda cell: cell.casefold() in LONG_WORDS,
        ),
    ),
    "ticket destinations",
    labels="length",
    why_not=lambda lines: why_not_pairs(lines, _is_colour),
)
TABLES = (ROUTES, CITIES, TICKETS)
