"""Folders, zips, workbooks and encodings."""

import io
import random
import zipfile

import pytest
from openpyxl import Workbook

from nbapp.board.reading import load_map, read_map
from nbapp.board.writing import as_workbook, as_zip
from nbapp.errors import InputError
from nbapp.formats.tables import Upload

FILES = {
    "routes.csv": "city_a,city_b,length,colour\nAsh,Elm,2,red\nElm,Oak,3,grey\n",
    "tickets.csv": "city_a,city_b,points\nAsh,Oak,5\n",
    "map.toml": 'name = "Woods"\ntrains = 12\n',
}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return Upload("woods.zip", data.getvalue())


def book(sheets):
    workbook, data = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(data)
    return Upload("woods.xlsx", data.getvalue())


WORKBOOK = book(
    {
        "Routes": [
            ["Woods"],
            [],
            [None, "From", "To", "Length", "Color"],
            [None, "Ash", "Elm", 2.0, "red"],
            [None, "Elm", "Oak", "3", "gray"],
        ],
        "Destinations": [["City A", "City B", "Points"], ["Ash", "Oak", 5]],
        "Map": [["Name", "Woods"], ["trains", 12]],
    }
)
FORMS = {
    "zip": zipped(FILES),
    "zipped folder with litter": zipped(
        {f"Woods/{name}": text for name, text in FILES.items()}
        | {"__MACOSX/Woods/._routes.csv": "\0", "Woods/README.txt": "Hello", "Woods/Thumbs.db": "x"}
    ),
    "exported sheets": zipped(
        {name.replace("routes", "Ticket to Ride Woods - Routes"): text for name, text in FILES.items()}
    ),
    "workbook": WORKBOOK,
    "zipped workbook": zipped({"woods.xlsx": WORKBOOK.data}),
}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize("upload", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_folders_map_by_path_or_upload(upload, folder):
    woods = load_map(folder)
    (path := folder / upload.name).write_bytes(upload.data)

    assert (woods.name, len(woods.tickets), woods.settings) == ("Woods", 1, {"trains": 12})
    assert read_map(upload) == read_map(str(path)) == (woods, ())


def test_a_lone_file_is_named_after_itself_and_read_afresh(tmp_path):
    path = tmp_path / "Woods.txt"
    for length in (2, 3):
        path.write_text(f"Ash,Elm,{length}")
        assert (load_map(path).name, load_map(path).distance("Ash", "Elm")) == ("Woods", length)


@pytest.mark.parametrize(
    ("encoding", "cities"),
    [
        *((name, ("Łódź", "Москва")) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        ("cp1252", ("København", "Zürich")),
        ("cp1252", ("Forlì", "L’Aquila")),
        ("cp1252", ("Montréal", "Évora")),
        ("cp1251", ("Москва", "Нижний Новгород")),
        ("cp1250", ("Kraków", "Łódź")),
        ("cp1250", ("Plzeň", "České Budějovice")),
        ("cp1253", ("Αθήνα", "Θεσσαλονίκη")),
        ("cp1254", ("Eskişehir", "İstanbul")),
        ("mac_roman", ("Genève", "Zürich")),
        ("cp850", ("Köln", "München")),
    ],
)
def test_encodings_and_a_warning_where_one_is_guessed(encoding, cities):
    text = "from,to,length,colour\n{},{},2,red\n".format(*cities)

    board, warnings = read_map(Upload("routes.csv", text.encode(encoding)))

    assert board.cities == cities
    assert len(warnings) == (not encoding.startswith("utf"))


@pytest.mark.parametrize(
    ("words", "upload"),
    [
        ("limit of 5 MB", Upload("big.csv", b"a" * 5_000_001)),
        ("limit of 5 MB", zipped({"routes.csv": "a" * 5_000_001})),
        ("limit of 5 MB", Upload("big.xlsx", zipped({"xl/workbook.xml": "a" * 5_000_001}).data)),
        ("damaged", Upload("cut.zip", zipped(FILES).data[:90])),
        ("not a workbook", Upload("odd.xlsx", zipped(FILES).data)),
        ("Save it as .xlsx", Upload("old.xls", b"\xd0\xcf\x11\xe0")),
        ("board: Not read: it is not text, but image/png", Upload("board", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")),
        ("There are no routes", zipped({})),
        ("notes.md: Not read: it is a .md file", zipped({"notes.md": "Hello"})),
        ("^board.pdf: Not read: it is a PDF[^\n]*$", Upload("board.pdf", b"%PDF-1.4")),
        ("^woods.docx: Not read: it is a document", Upload("woods.docx", zipped({"a.xml": ""}).data)),
        ("^woods.yaml: Not read: it is YAML", Upload("woods.yaml", b"- from: Ash\n  length: 2")),
        (
            "^routes.ods: Not read: it is a spreadsheet",
            zipped({"routes.ods": "", "map.toml": "", "tickets.csv": ""}),
        ),
        ("^a.json: Not read: it is JSON, but not a list of rows", Upload("a.json", b'{"moves": []}')),
        ("^a.json: Not read: it is not valid JSON", Upload("a.json", b"[{")),
        ("^a.gml: Not read: it is not valid GML", Upload("a.gml", b"graph [")),
        ("^a.graphml: Not read: it is not valid GraphML", Upload("a.graphml", b"<graphml>")),
        ("also holds routes", zipped(FILES | {"old/routes.csv": FILES["routes.csv"]})),
        ("map.toml: Invalid value", zipped(FILES | {"map.toml": "name = Woods"})),
        ("woods.xlsx, sheet routes, row 3: length", book({"routes": [["A", "B", 1], [], ["B", "C", 0]]})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(words, upload):
    with pytest.raises(InputError, match=words):
        read_map(upload)


def test_a_missing_map_suggests_the_near_name(tmp_path):
    with pytest.raises(InputError, match="Did you mean 'europe'"):
        load_map("europa")
    with pytest.raises(InputError, match=r"gone\.csv: cannot be read"):
        load_map(tmp_path / "gone.csv")


def test_a_sheet_that_is_not_read_is_mentioned():
    [warning] = read_map(zipped(FILES | {"tikets.csv": "Ash,Oak,5"})).warnings

    assert warning.startswith("tikets.csv: Not read")


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("board.png", "x", "it is a picture"),
        ("cities.ods", "x", "it is a spreadsheet of another kind"),
        ("game.json", '{"version": 1}', "it is JSON, but not a list of rows"),
        ("routes.json", '[["Ash", "Yew", 1]]', "the routes are in routes.csv"),
        ("huge.json", " " * 5_000_001, "it is over the limit"),
        ("FerryRoutes.csv", "from,to,length\nAsh,Yew,1", "the routes are in routes.csv"),
        ("blank.csv", "", "it is empty"),
        ("old/routes.csv", "", "it is a folder inside another"),
    ],
    ids=lambda value: value[:20],
)
def test_any_other_file_of_a_folder_is_named_and_changes_nothing(folder, name, text, why):
    woods = load_map(folder)
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text)

    board, [warning] = read_map(folder)

    assert board == woods
    assert warning.startswith(f"{name.removesuffix('routes.csv')}: Not read: {why}")


def test_a_cell_merged_over_rows_belongs_to_each_but_a_merged_title_stays_one_cell():
    workbook, data = Workbook(), io.BytesIO()
    rows = [
        ["Woods"],
        ["From", "To", "Length", "Colour"],
        ["Ash", "Elm", 1, "red"],
        [None, "Oak", 2],
        ["Oak", "Yew", 3],
    ]
    for row in rows:
        workbook.active.append(row)
    for cells in ("A1:D1", "A3:A4", "D3:D9"):
        workbook.active.merge_cells(cells)
    workbook.save(data)

    board, warnings = read_map(Upload("woods.xlsx", data.getvalue()))

    assert ([route.colour for route in board.routes], warnings) == (["red"] * 3, ())
    assert board.distance("Ash", "Oak") == 2


def test_a_setting_without_a_value_and_an_empty_sheet_are_named():
    upload = book({"routes": [["Ash", "Elm", 2, "red"]], "tickets": [], "map": [["trains"]]})

    assert read_map(upload).warnings == (
        "woods.xlsx, sheet map, row 1: Not read: 'trains' has no value beside it.",
        "woods.xlsx, sheet tickets: Not read: it is empty.",
    )


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (["Route 66.csv"], "Route 66"),
        (["Wales - Routes (2).csv", "Wales - Tickets.csv"], "Wales"),
        (["routes.csv", "tickets_v1.2.csv"], "v1.2"),
        (["routes.csv", "tickets.csv"], "My map"),
    ],
)
def test_uploads_are_named_after_their_files(files, name):
    uploads = [Upload(file, text.encode()) for file, text in zip(files, FILES.values(), strict=False)]

    assert read_map(uploads).map.name == name


def test_a_folder_keeps_the_dot_in_its_name(tmp_path):
    (folder := tmp_path / "St. Ives").mkdir()
    (folder / "routes.csv").write_text(FILES["routes.csv"])

    assert load_map(folder).name == "St. Ives"


def test_a_table_that_only_its_header_identifies_is_mentioned():
    board, [warning] = read_map(zipped({"a.csv": FILES["routes.csv"], "b.csv": FILES["tickets.csv"]}))

    assert (len(board.tickets), warning) == (1, "b.csv: Read as the tickets, going by its header.")


def test_loading_a_doubtful_map_is_not_silent(tmp_path, caplog):
    (tmp_path / "routes.csv").write_text("Ash,Elm,2")

    load_map(tmp_path)

    assert "all routes are grey" in caplog.text


def test_a_formula_that_was_never_computed_is_its_own_text():
    assert read_map(book({"Map": [["=1+1", "Elm", 2, "red"]]})).map.cities == ("=1+1", "Elm")


@pytest.mark.parametrize("write", [as_zip, as_workbook])
def test_damaged_archives_never_crash(write):
    rng, whole, refused = random.Random(1), write(load_map("classroom")), 0
    for _ in range(60):
        data = bytearray(whole)
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            read_map(Upload("map", bytes(data)))
        except InputError:
            refused += 1

    assert refused > 30
