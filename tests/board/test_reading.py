"""A file as people really save it gives the same map as a clean one, or says why not."""

import random

import pytest

from nbapp.board.map import Ticket
from nbapp.board.reading import load_map
from nbapp.errors import InputError
from tests.board.woods import BODY, CITIES, CLEAN, HEADER, ROUTES, read, refusal


def each_row(change, text=CLEAN):
    return "".join(",".join(change(line.split(","))) + "\n" for line in text.splitlines())


def double_as(row):
    return CLEAN.replace("Ash,Elm,2,red\nAsh,Elm,2,blue", row)


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "a dash between the cities": each_row(lambda c: [c[0], "-", *c[1:]], BODY),
    "colons": CLEAN.replace(",", ":"),
    "bars and decimal commas": CLEAN.replace(",", "|").replace("|2|", "|2,0|").replace("|3|", "|3,0|"),
    "spaces": CLEAN.replace(",", "  ").replace("Old Oak", '"Old Oak"'),
    "declared separator": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "title": "My map, version 2\n,,,\n" + CLEAN,
    "title with commas over semicolons": "Woods, hills, and dales\n" + CLEAN.replace(",", ";"),
    "title and no header": "My map\n\n" + BODY,
    "comments": "# made by hand\n" + CLEAN.replace("Fir,Ash", "# the west\nFir,Ash"),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "no header": BODY,
    "no header, colour first": each_row(lambda c: [c[0], c[1], c[3], c[2]], BODY),
    "no header, cities last": each_row(lambda cells: cells[::-1], BODY),
    "other headers": "From,To,Distance (trains),Color\n" + BODY,
    "City twice": "City,City,Spaces,Colour\n" + BODY,
    "other order": each_row(lambda cells: cells[::-1]),
    "header repeated": CLEAN.replace("Fir,Ash", HEADER + "Fir,Ash"),
    "empty first column and trailing commas": each_row(lambda cells: ["", *cells, "", ""]),
    "quoted": each_row(lambda cells: [f'"{cell}"' for cell in cells]),
    "all in one column": each_row(lambda cells: ['"' + ",".join(cells) + '"']),
    "case and spaces": CLEAN.replace("Elm,Old Oak", " ELM ,old\xa0 oak\u200b"),
    "other colour words": CLEAN.replace("grey", "Gray").replace("pink", "PURPLE"),
    "grey left empty": CLEAN.replace("grey", ""),
    "letters": each_row(lambda c: [*c[:3], {"grey": "X", "black": "K"}.get(c[3], c[3][0])], BODY),
    "lengths as decimals": CLEAN.replace(",2,", ",2.0,"),
    "double in one cell": double_as("Elm,Ash,2,Red / Blue"),
    "double in a fifth field": double_as("Ash,Elm,2,red,blue"),
    "double in a fifth field, no header": double_as("Ash, Elm, 2, red, blue").removeprefix(HEADER),
    "double in a second column": double_as("Ash,Elm,2,red,blue").replace("colour", "Color 1,Color 2"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_file_as_people_save_it_gives_the_same_map_and_no_warning(text):
    board, warnings = read(text)

    assert (board.routes, warnings) == (ROUTES, ())


DOUBTFUL = {
    "Read 'Mistä' as city_a": "Mistä,Mihin,Pituus,Väri\n" + BODY,
    "row 7: Not read: 'Total'": CLEAN + "Total,,12\n",
    "row 7: Not read: 'Drawn in May'": CLEAN + "Drawn in May\n",
    "row 7: Not read: '# Ash'": CLEAN + "# Ash,Old Oak,6,red\n",
    "row 1: Not read, because it is above the header": "Ash,Old Oak,6,red\n" + CLEAN,
    "listed in both directions": CLEAN + each_row(lambda c: [c[1], c[0], *c[2:]], BODY),
    "'Old-Oak' is read as 'Old Oak'": CLEAN.replace("Old Oak,Fir", "Old-Oak,Fir"),
    "column 5, which has no header ('new' in row 2)": CLEAN.replace("red", "red,new"),
    "column 1, which has no header ('0'": "".join(f"{i},{row}\n" for i, row in enumerate(BODY.splitlines())),
    "column 2, which has no header ('new' in row 2)": each_row(
        lambda c: [c[0], "new" * (c[0] == "Ash"), *c[1:]]
    ),
    "Not read: the column '1910'": HEADER.strip() + ",1910\n" + BODY,
    "Not read: the columns 'owner' and 'year'": HEADER.strip()
    + ",owner,year\n"
    + BODY.replace("\n", ",red,1\n"),
    "the column 'Tunel'. Did you mean 'tunnel'?": HEADER.strip() + ",Tunel\n" + BODY.replace("\n", ",yes\n"),
    "the columns after the first 100": CLEAN.replace("red", "red" + "," * 100 + "far"),
    "rows 1 to 4, which are above the table": "Ash\nElm\nFir\nOld Oak\n" + CLEAN,
    "row 3: The ditto mark 〃 is read as the cell above it, here 'Ash'": double_as(
        "Ash,Elm,2,red\n〃,Elm,2,blue"
    ),
    'row 3: The ditto mark " is read': double_as('Ash,Elm,2,red\nAsh,"""",2,blue'),
}


@pytest.mark.parametrize(("words", "text"), DOUBTFUL.items(), ids=DOUBTFUL)
def test_a_guess_is_never_silent(words, text):
    board, [warning] = read(text)

    assert board.routes == ROUTES
    assert words in warning


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("all routes are grey", "Source,Target,Carriages\nAsh,Elm,2\nElm,Oak,3\n"),
        ("row 2: B could be blue or black", HEADER + "Ash,Elm,2,B\n"),
        ("row 7: The tracks of Ash–Fir differ in length: 4 and 5", CLEAN + "Ash,Fir,5,red\n"),
        ("Is a row repeated?", CLEAN + "Fir,Ash,4,black\n"),
        ("row 7: A route of 12 cannot be played", CLEAN + "Elm,Fir,12,red\n"),
        ("row 7: Is 'Old Oaks' the same city as 'Old Oak'?", CLEAN + "Ash,Old Oaks,2,red\n"),
        ("row 7: '?' has no letter or digit", CLEAN + "Elm,?,2,red\n"),
        ("row 7: No colour is given", CLEAN + "Elm,Fir,2,\n"),
    ],
)
def test_what_may_be_a_slip_is_pointed_out(words, text):
    [warning] = read(text).warnings

    assert words in warning


def test_b_is_black_where_u_is_blue():
    board, warnings = read(HEADER + "Ash,Elm,2,B\nElm,Oak,2,U\n")

    assert ([route.colour for route in board.routes], warnings) == (["black", "blue"], ())


def test_cities_may_be_called_a_and_b_or_be_numbers():
    assert read("A,B,1\nB,C,2\n").map.distance("A", "C") == 3
    assert read("1,2,4,red\n2,3,5,red\n3,4,6,red\n").map.distance("1", "4") == 15


def test_names_that_a_route_joins_are_different_cities():
    assert read(HEADER + "Leon,León,2,red\n").map.cities == ("Leon", "León")


@pytest.mark.parametrize(
    "text",
    [
        "a,b,length,kind,locomotives\nAsh,Elm,3,Ferry,2\nElm,Oak,2,tunnel,\nOak,Ash,1,,0\n",
        "name1,name2,length,isTunnel,locos\nAsh,Elm,3,FALSE,2\nElm,Oak,2,TRUE,0\nOak,Ash,1,FALSE,0\n",
        "from,to,length,tunnel,ferry\nAsh,Elm,3,,2\nElm,Oak,2,x,\nOak,Ash,1,,0\n",
        "Ash,Elm,3,grey,ferry,2\nElm,Oak,2,grey,tunnel,0\nOak,Ash,1,grey,plain,0\n",
    ],
)
def test_ferries_and_tunnels_in_their_usual_layouts(text):
    kinds = [(route.kind, route.locomotives) for route in read(text).map.routes]

    assert kinds == [("ferry", 2), ("plain", 0), ("tunnel", 0)]


def test_a_double_column_gives_a_second_track():
    board = read("from,to,length,colour,double\nAsh,Elm,2,grey,yes\nElm,Oak,1,red,no\n").map

    assert [len(link.tracks) for link in board.links] == [2, 1]


def test_all_errors_are_listed_at_once_with_their_rows_and_near_names():
    message = refusal(
        "My map\n\n" + CLEAN + "Ash,Ash,1,red\nElm,Fir,two,gren\nElm,,1,red\n",
        cities=CITIES.replace("Old Oak", "Old Oat"),
        tickets="city_a,city_b,points\nAsh,Firr,5\nElm,Fir,-1\n",
        about="players = 9",
    )

    assert message.splitlines()[0] == "9 problems:"
    for line in (
        "map.toml: players should be the fewest and the most",
        "routes.csv, row 9: A route cannot join Ash to itself.",
        "routes.csv, row 10: length should be a whole number from 1 to 99, not 'two'.",
        "routes.csv, row 10: 'gren' is not a colour. Did you mean 'green'?",
        "routes.csv, row 11: city_b is empty",
        "routes.csv, row 6: 'Old Oak' is not in cities.csv. Did you mean 'Old Oat'?",
        "cities.csv, row 4: No route reaches 'Old Oat'. Did you mean 'Old Oak'?",
        "tickets.csv, row 2: No route reaches 'Firr'. Did you mean 'Fir'?",
        "tickets.csv, row 3: points should be a whole number",
    ):
        assert line in message


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("no routes in it", ""),
        ("no routes in it", HEADER),
        ("If it is 'alpha' or 'beta', rename that", "from,to,alpha,beta\nAsh,Elm,1,2\n"),
        ("More than one column is headed 'length'", "from,to,length,length\nAsh,Elm,1,2\n"),
        ("Two columns hold numbers", "Ash,Elm,2,1\nElm,Oak,3,2\n"),
        ("no routes, only tickets", "city_a,city_b,points\nAsh,Elm,1\n"),
        ("not '1.000'", HEADER + "Ash,Elm,1.000,red\n"),
        ("not '2.5'", HEADER + "Ash,Elm,2.5,red\n"),
        ("row 1: length", "Ash,Elm,two,red\n" + BODY),
        ("row 2: a quotation mark", HEADER + '"' + BODY),
        ("If it is a ditto mark", HEADER + 'Ash,Elm,2,red\n",Oak,1,red\n",Fir,1,red\n'),
        ("row 2: The ditto mark '' has no row above", HEADER + "'',Elm,2,red\n"),
        ("both a tunnel and a ferry", "from,to,length,kind,locomotives\nAsh,Elm,2,tunnel,1\n"),
        ("from 0 to 2, not '3'", "from,to,length,locomotives\nAsh,Elm,2,3\n"),
    ],
)
def test_a_refusal_names_the_cause(words, text):
    assert words in refusal(text)


def test_a_map_in_pieces_is_refused_with_the_pieces_named():
    message = refusal(CLEAN + "Ivy,Yew,1,red\n")

    assert "not connected: it is in 2 pieces. The largest has Ash, Elm, Fir and Old Oak." in message
    assert "row 7: No route joins the piece with Ivy and Yew" in message


@pytest.mark.slow
def test_the_limits_are_a_thousand_cities_and_five_thousand_tracks():
    def chain(cities):
        return "".join(f"c{i},c{i + 1},1,grey\n" for i in range(cities - 1))

    assert len(read(chain(1000)).map.cities) == 1000
    assert len(read(chain(626) * 8).map.tracks) == 5000
    assert "1,001 cities" in refusal(chain(1001))
    assert "limit of 5,000 rows" in refusal(chain(626) * 8 + chain(2))
    assert "5,008 tracks" in refusal(chain(627).replace("grey", "grey/grey") * 4)


@pytest.mark.parametrize(
    "text",
    [
        CITIES,
        *(CITIES.replace(",", mark).replace(".", ",") for mark in ";:|\t"),
        each_row(lambda c: c[::-1], CITIES.upper()),
    ],
)
def test_positions_are_read_as_given(text):
    assert read(cities=text).map.places == {"Ash": (0, 0), "Elm": (2.5, 0), "Fir": (0, 4), "Old Oak": (3, 4)}


@pytest.mark.parametrize(("west", "east"), [(10, 12), (179, -179), (-1, 1)])
def test_latitude_and_longitude_put_north_up_and_keep_shapes(west, east):
    rows = f"Ash,{west},60.5\nElm,{east},60.5\nOld Oak,{east},59.5\nFir,{west},59.5\n"

    places = read(cities="Name,Longitude,Latitude\n" + rows).map.places

    assert places == {"Ash": (0, 0), "Elm": (100, 0), "Fir": (0, 100), "Old Oak": (100, 100)}


def test_cities_without_a_header_or_without_positions_say_so():
    assert "not as lat and lon" in read(cities=CITIES.removeprefix("city,x,y\n")).warnings[0]
    board, [warning] = read(cities="city,x,y\nAsh\nElm\nFir\nOld Oak\n")
    assert board.places is None
    assert "laid out for you" in warning


def test_a_comma_that_could_mark_thousands_is_pointed_out():
    board, [warning] = read(cities=CITIES.replace("2.5", '"2,500"'))

    assert (board.places["Elm"], "decimal point" in warning) == ((2.5, 0), True)


def test_another_separator_inside_one_cell_does_not_split_a_short_file():
    assert len(read(tickets="from,to,points\nAsh,Old\tOak,5\nElm,Fir,4\n").map.tickets) == 2


def test_keywords_in_full_width_letters():
    assert read("ｆｒｏｍ,ｔｏ,length,kind\nAsh,Elm,2,ｔｕｎｎｅｌ").map.routes[0].kind == "tunnel"


def test_map_toml_with_old_mac_lines_and_hard_spaces():
    assert read(about='name\xa0= "Woods"\rtrains = 12\r').map.settings == {"trains": 12}


def test_tickets_and_long_tickets():
    board = read(tickets="From,To,Value,Deck\nold oak,Ash,5,long\nElm,Fir,4,regular\n").map

    assert board.tickets == (Ticket(("Ash", "Old Oak"), 5, long=True), Ticket(("Elm", "Fir"), 4))


@pytest.mark.parametrize("points", ["points = [3, 5]", "[points]\n1 = 3\n2 = 5"])
def test_map_toml(points):
    board = read(about=f'name = "Woods"\ncredit = "Us"\nplayers = "2-3"\ntrains = 12\n{points}').map

    assert (board.name, board.credit, board.players, board.settings) == (
        "Woods",
        "Us",
        (2, 3),
        {"trains": 12},
    )
    assert [board.points[length] for length in (1, 2, 3)] == [3, 5, 4]


def test_extends_takes_only_what_is_lacking():
    europe = load_map("europe")

    board = read(None, about='extends = "europe"\ntrains = 30', tickets="from,to,points\nwien,ROMA,6\n").map

    assert (board.routes, board.places) == (europe.routes, europe.places)
    assert board.tickets == (Ticket(("Roma", "Wien"), 6),)
    assert board.settings == {"stations": 3, "trains": 30}
    assert "Did you mean 'europe'?" in refusal(about='extends = "europa"')


def test_own_routes_keep_the_inherited_tickets_that_fit():
    board, [warning] = read(HEADER + "Denver,El Paso,4,red\n", about='extends = "usa"')

    assert board.tickets == (Ticket(("Denver", "El Paso"), 4),)
    assert set(board.places) == {"Denver", "El Paso"}
    assert "29 tickets" in warning


@pytest.mark.slow
def test_damaged_tables_give_a_map_or_a_refusal_and_never_a_crash():
    rng, outcomes = random.Random(1), set()
    scraps = ["", ",", "\n", '"', ";", "nan", "1e99", "-", "#", "\0", "city", "=", "[", "x,y", "é", "9" * 400]
    for _ in range(600):
        tables = {"routes": rng.choice([*SAME.values()]), "cities": CITIES, "about": "points = [1]"}
        name = rng.choice([*tables, "routes"])
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(tables[name]) + 1)
            tables[name] = (
                tables[name][:at] + rng.choice(scraps) + tables[name][at + rng.choice([0, 3, 40]) :]
            )
        try:
            read(**tables)
            outcomes.add("map")
        except InputError:
            outcomes.add("refusal")

    assert outcomes == {"map", "refusal"}
