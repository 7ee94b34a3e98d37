import io
import re
from collections import Counter
from itertools import combinations, pairwise

import pymupdf_fonts
import pytest
from pypdf import PdfReader

from nbapp.alphabet import alphabetical
from nbapp.board.map import COLOURS, Map, Route, Ticket
from nbapp.board.reading import load_map
from nbapp.cli import main
from nbapp.errors import InputError
from nbapp.printing.boards import fitted
from nbapp.printing.cards import PALE_BLUE, RED
from nbapp.printing.paper import Box, Paper
from nbapp.printing.printout import printout, usual_parts
from nbapp.printing.values import ValueTable

MM = 72 / 25.4


def line_of(names, tickets=(), tall=False):
    places = {name: (i % 2, i) if tall else (i, i % 2) for i, name in enumerate(names)}
    return Map("Line", [Route(cities, 2) for cities in pairwise(names)], tickets, places)


def pages(made):
    return PdfReader(io.BytesIO(made.data)).pages


def words(page):
    return page.extract_text().splitlines()


@pytest.fixture(scope="module")
def europe():
    return printout(load_map("europe"))


def test_each_deck_has_every_city_once_and_starts_a_page(europe):
    cities = load_map("europe").cities
    for colour in ("red", "blue"):
        text = " ".join(pages(europe)[number - 1].extract_text() for number in europe.pages[colour])
        found = Counter(re.findall(r"\w+", text))
        assert [found[city] for city in cities] == [1] * 47
        assert found[colour.upper()] == 47
    assert europe.contents() == (
        "11 pages: the red deck (1–3), the blue deck (4–6), the printed tickets (7–9) "
        "and the table of values (10–11)"
    )
    assert europe.warnings == []


def test_tickets_have_their_cities_and_points_and_long_ones_say_so(europe):
    text = " ".join(" ".join(pages(europe)[n - 1].extract_text().split()) for n in europe.pages["tickets"])
    for ticket in load_map("europe").tickets:
        assert re.search(rf"{ticket.value} ?{' '.join(ticket.cities)} {'LONG ' * ticket.long}TICKET", text)


def test_every_font_is_embedded(europe):
    fonts = [font.get_object() for page in pages(europe) for font in page["/Resources"]["/Font"].values()]
    assert len({font["/BaseFont"] for font in fonts}) == 3
    assert all("/FontFile2" in font["/DescendantFonts"][0].get_object()["/FontDescriptor"] for font in fonts)


@pytest.mark.parametrize("value", ["spaces", "links"])
def test_the_table_holds_every_value(value):
    usa = load_map("usa")
    (page,) = pages(printout(usa, ["values"], value=value))
    rows = [
        [int(n) for n in line.split()[-36:]] for line in words(page) if len(re.findall(r"\d+", line)) == 36
    ]
    cities = alphabetical(usa.cities)
    assert rows == [[usa.distance(a, b, value) for b in cities] for a in cities]


def test_a_large_table_holds_each_pair_under_its_earlier_name():
    table = ValueTable(line_of([f"T{i:03}" for i in range(130)]))
    held = {(a, b) for rows, columns in table.tiles for a in rows for b in columns}
    assert held >= set(combinations(range(130), 2))
    assert len(held) < 0.8 * 130**2


def test_a_table_of_hundreds_of_pages_is_left_out_with_a_warning():
    parts, warnings = usual_parts(line_of([f"T{i:03}" for i in range(1000)]))
    assert parts == ["red", "blue"]
    assert "--parts values" in warnings[0]


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize("tall", [False, True])
def test_cut_marks_make_cards_of_63_by_41_and_keep_off_the_edge(paper, size, tall):
    (page,) = pages(printout(line_of([f"T{i}" for i in range(18)], tall=tall), ["red"], paper))
    width, height = float(page.mediabox.width) / MM, float(page.mediabox.height) / MM
    assert sorted((width, height)) == pytest.approx(size, abs=0.1)
    found = re.findall(rb"(\S+) (\S+) m (\S+) (\S+) l S", page.get_contents().get_data())
    lines = [[float(n) / MM for n in line] for line in found]
    assert all(5 < x < width - 5 and 5 < y < height - 5 for line in lines for x, y in (line[:2], line[2:]))
    across = sorted({a for a, b, _, d in lines if abs(abs(b - d) - 5) < 0.02})
    down = sorted({b for a, b, c, _ in lines if abs(abs(a - c) - 5) < 0.02})
    gaps = [[round(b - a) for a, b in pairwise(marks)] for marks in (across, down)]
    assert (gaps[::-1] if tall else gaps) == [[63] * 3, [41] * 6]


def test_the_train_cards_are_the_whole_deck():
    made = printout(load_map("classroom"), ["trains"], "a3")
    found = Counter(re.findall(r"[A-Z][a-z]+", " ".join(page.extract_text() for page in pages(made))))
    assert [found[card.capitalize()] for card in (*COLOURS, "locomotive")] == [12] * 8 + [14]
    assert made.contents() == "4 pages: the train cards (1–4)"


def test_cities_keep_their_bearings_inside_the_picture():
    at = fitted(load_map("usa"), Box(10, 20, 60, 25))
    assert at["Seattle"].real < at["Denver"].real < at["Miami"].real
    assert at["Seattle"].imag < at["Denver"].imag < at["Miami"].imag
    assert all(9.99 < p.real < 70.01 and 19.99 < p.imag < 45.01 for p in at.values())


def test_red_is_dark_and_blue_is_pale_in_black_and_white():
    def grey(colour):
        return sum(weight * part for weight, part in zip((0.3, 0.59, 0.11), colour, strict=True))

    assert grey(PALE_BLUE) - grey(RED) > 128


def test_names_in_other_alphabets_and_markup_print_as_written():
    names = ["Санкт-Петербург", "Łódź", "Αθήνα", "Hà Nội", "Київ", "<b>x</b>", "**a** (b) \\", "{nb}"]
    made = printout(line_of(names, [Ticket(("Łódź", "Київ"), 6)]), ["red", "tickets", "values", "board"])
    assert made.warnings == []
    assert all(name in pages(made)[0].extract_text() for name in names)
    assert "Київ" in pages(made)[1].extract_text()


def test_what_cannot_be_printed_is_reported():
    lacking, backwards = printout(line_of(["Ash", "東京 East", "תל אביב"]), ["blue"]).warnings
    assert "東 (U+6771)" in lacking
    assert "in 東京 East" in lacking
    assert "תל אביב" in backwards


def test_another_font_can_be_given(tmp_path):
    font = tmp_path / "symbols.ttf"
    font.write_bytes(pymupdf_fonts.myfont("cascadia"))
    board = line_of(["Ash", "Elm", "Oak ░"])
    assert "U+2591" in printout(board, ["red"]).warnings[0]
    assert printout(board, ["red"], font=font).warnings == []
    font.write_text("not a font")
    with pytest.raises(InputError, match=r"symbols\.ttf: cannot be read"):
        printout(board, ["red"], font=font)


@pytest.mark.parametrize(
    "name", ["Ash", "W" * 80, "Saint-Remy-en-Bouzemont-Saint-Genest", "Sault St. Marie " * 4]
)
def test_any_name_fits_its_box_whole(name, monkeypatch):
    paper, drawn = Paper("Test"), []
    paper.add_page()
    monkeypatch.setattr(paper, "text", lambda x, y, text: drawn.append((x, y, text)))
    paper.fit(name, Box(10, 10, 36, 8), 15, "bold")
    assert "".join(text for *_, text in drawn).replace(" ", "") == name.replace(" ", "")
    for x, y, text in drawn:
        assert 9.99 <= x < x + paper.get_string_width(text) <= 46.01
        assert 10 < y < 18
    assert paper.font_size_pt > 4


def test_names_are_looked_up_without_regard_to_case_or_accents():
    assert alphabetical(["Zurich", "Łódź", "de Wijk", "Évora", "Essen"]) == [
        "de Wijk",
        "Essen",
        "Évora",
        "Łódź",
        "Zurich",
    ]


def test_the_command_writes_the_chosen_parts(tmp_path, capsys):
    out = tmp_path / "cards.pdf"
    assert main(["cards", "classroom", "--out", str(out), "--paper", "Letter", "--parts", "board,red"]) == 0
    assert len(PdfReader(out).pages) == 2
    assert "2 pages: the red deck (1) and the board (2)" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["usa", "--parts", "valeus"], "Did you mean 'values'?"),
        (["usa", "--parts", ""], "at least one part"),
        (["italy", "--parts", "tickets"], "Italy has no printed tickets"),
        (["usa", "--font", "absent.ttf"], "absent.ttf: there is no such font file"),
        (["usa", "--poster"], "need --parts full-board"),
        (["usa", "--parts", "full-board", "--space", "20"], "as in 20x9, not '20'"),
        (["usa", "--parts", "full-board", "--space", "2x0.9"], "length is from 10 to 50 mm, not 2."),
        (["usa", "--parts", "full-board", "--space", "20x90"], "width is from 5 to 25 mm, not 90."),
        (["europe", "--parts", "full-board", "--space", "50x25"], "The limit is 3 square metres"),
        (["bucket-list", "--parts", "red"], "countries"),
        (["eurpoe"], "Did you mean 'europe'?"),
    ],
)
def test_the_command_refuses_and_writes_nothing(arguments, message, tmp_path, capsys):
    assert main(["cards", *arguments, "--out", str(tmp_path / "cards.pdf")]) == 2
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
