"""Tables that other programs and habits produce are read, or refused with their one cause."""

from itertools import pairwise

import pytest

from nbapp.board.reading import load_map
from tests.board.woods import BODY, CITIES, CLEAN, HEADER, ROUTES, read, refusal


def test_europe_in_the_map_editors_layout_keeps_its_tunnels_ferries_and_long_tickets():
    europe = load_map("europe")
    routes = "From,To,Length,Colour,Type,Wagon style,Locomotives,Bends\n" + "".join(
        f"{r.cities[0]},{r.cities[1]},{r.spaces},{r.colour.title()},{'Boat' if r.kind == 'ferry' else 'Railway'},"
        f"{'Tunnel' * (r.kind == 'tunnel')},{r.locomotives},10|20 30|40\n"
        for r in europe.routes
    )
    tickets = "From,To,Points,Length,Long deck\n" + "".join(
        f"{t.cities[0]},{t.cities[1]},{t.value},{'long' if t.value > 9 else 'short'},{'yes' * t.long}\n"
        for t in europe.tickets
    )

    board, warnings = read(routes, tickets=tickets)

    assert board.digest == europe.digest
    assert warnings == (
        "routes.csv: Not read: the column 'Bends'. Did you mean 'bend'?",
        "tickets.csv: Not read: the column 'Length'.",
    )


def test_a_tickets_length_is_only_a_label():
    board, [warning] = read(tickets="From,To,Points,Length\nAsh,Old Oak,5,long\nElm,Fir,4,short\n")

    assert [ticket.long for ticket in board.tickets] == [False, False]
    assert "'Length'" in warning


def test_a_wagon_style_without_a_rule_is_named_once():
    board, [warning] = read(HEADER.strip() + ",Wagon style\n" + BODY.replace("\n", ",Bridge\n"))

    assert board.routes == ROUTES
    assert "row 2: Not read: the style 'Bridge'" in warning


@pytest.mark.parametrize("table", ["tickets", "cities"])
def test_an_empty_table_is_named(table):
    [warning] = read(**{table: ""}).warnings

    assert warning.startswith(f"{table}.csv: It has no rows")


def test_a_refusal_shows_the_file_that_was_not_read():
    lines = refusal(CLEAN + "Ivy,Yew,1,red\n", boats="from,to,length\nAsh,Ivy,2\n").splitlines()

    assert "Are the other routes in boats.csv, which was not read?" in lines[1]
    assert lines[-1].startswith("Warning: boats.csv: Not read: the routes are in routes.csv.")


def test_the_tickets_do_not_stand_in_for_routes_that_cannot_be_read():
    message = refusal(HEADER + '"' + BODY, tickets="Ash,Elm,2\n")

    assert message.startswith("routes.csv, row 2: a quotation mark")


TOWNS = [f"Town {a}{b}" for a in "ABCDEFGH" for b in "aeiou"]
STEPS = list(pairwise(TOWNS))


@pytest.mark.parametrize(
    ("cause", "text"),
    [
        ("Two cities share a cell", "".join(f"{a}-{b}\t\t(2)\ttrain\tred\t0\n" for a, b in STEPS)),
        (
            "Two cities share a cell",
            "Route,Colour,Length\n" + "".join(f"{a} – {b},red,2\n" for a, b in STEPS),
        ),
        ("Rows 1 to 40 are a list of cities", "\n".join([*TOWNS, "", *(f"{a} 2 RED {b}" for a, b in STEPS)])),
        (
            "39 of its 39 rows have this fault",
            HEADER + "".join(f"{a},{b},{len(a)} km,red\n" for a, b in STEPS),
        ),
    ],
    ids=lambda value: value[:12],
)
def test_a_table_in_another_layout_gets_one_line(cause, text):
    [line] = (line for line in refusal(text).splitlines() if not line.startswith(("Warning", "... and")))

    assert cause in line


def test_hyphens_in_names_and_a_column_of_labels_are_not_two_cities_in_a_cell():
    assert len(read("Saint-Denis,Paris,2,red\nSaint-Malo,Paris,3,red\n").map.cities) == 3
    assert read("Ash,Elm,2,red,Ash-Elm\nElm,Oak,3,red,Elm-Oak\n").map.cities == ("Ash", "Elm", "Oak")


def test_a_city_may_be_called_total():
    board, warnings = read(CLEAN.replace("Fir", "Total"), cities=CITIES.replace("Fir", "Total"))

    assert (board.places["Total"], warnings) == ((0, 4), ())
    assert "Not read: 'Total'" in read(cities=CITIES + "Total,5.5,8\n").warnings[0]


@pytest.mark.parametrize("header", ["", "City\n", "Cities\n"])
def test_a_list_of_cities_is_only_compared_with_the_routes(header):
    board, warnings = read(cities=header + "Ash\nElm\nOld Oak\nFir\n")

    assert (board.places, warnings) == (None, ())
    assert read(cities=header + "Ash\nElm\nOld Oak\nYew\n").warnings == (
        "cities.csv: Left out, since no route reaches there: 'Yew'.",
        "cities.csv: The routes also name 'Fir'.",
    )
