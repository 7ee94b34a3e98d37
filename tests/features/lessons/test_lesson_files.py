import io
import json
import random
import re
import shutil
import zipfile
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest
from pypdf import PdfReader

import nbapp
from nbapp.cli import main
from nbapp.errors import InputError
from nbapp.features.lessons.handouts import handout
from nbapp.features.lessons.own.authoring import EXAMPLE
from nbapp.features.lessons.own.building import build_lesson
from nbapp.features.lessons.own.moves import position_of, position_record
from nbapp.features.lessons.own.numbers import read_number
from nbapp.features.lessons.own.on_paper import facts
from nbapp.features.lessons.own.reading import read_lesson
from nbapp.features.lessons.own.text import LessonText, StepText
from nbapp.features.lessons.own.writing import lesson_file
from nbapp.features.lessons.progress import reply_to
from nbapp.formats.archives import Upload

SAMPLE = Path(__file__).parents[2] / "samples" / "lesson-v1"
HEAD = 'title = "T"\nmap = "classroom"\n[[step]]\nask = "Fine?"\nnumber = 1\n[[step]]\n'
POSITION = Upload("position.json", (EXAMPLE / "position.json").read_bytes())


def read(toml, *others):
    return read_lesson([Upload("mine.toml", toml.encode() if isinstance(toml, str) else toml), *others])[0]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return [Upload("mine.zip", data.getvalue())]


def test_the_first_format_opens_and_replies_to_each_try():
    check = nbapp.lesson(SAMPLE).check
    assert [check(1, n).right for n in (2 / 3, "0,67", "4/6", "66%", 0.65)] == [True] * 4 + [False]
    assert check(1, "2/6").text == "Ash has two neighbours."
    assert check(1, 2).text == "2 is too high. Count them."
    assert [check(2, c).text for c in ("Yes", "No", "Sometimes")] == [
        "Right.",
        "It has towns and links.",
        "It is not “Sometimes”.",
    ]
    assert check(3, ["Ash", "Elm", "Oak"]).right
    assert check(3, ["Ash", "Oak"]).text.startswith("That path is 4; there is a shorter one.")
    assert check(4, "draw").right
    assert check(4, nbapp.new_game("solo").move("draw")).right


def test_the_names_that_progress_is_stored_under_never_change():
    names = [step.name for step in build_lesson(read_lesson(SAMPLE)[0]).steps]
    assert names == ["743b4072f3f8-1", "1f3deb496528-1", "b4568a8ef755-1", "28d13771c615-1"]


def test_a_position_holds_no_later_move_or_comment():
    game = read_lesson(SAMPLE)[0].steps[3].game
    assert len(json.loads(game)["moves"]) == 1
    assert "secret" not in game


def test_what_the_example_says_is_true():
    text, warnings = read_lesson(EXAMPLE)
    graph = nbapp.load_map("classroom").graph.copy()

    def far(*towns):
        return sum(nx.shortest_path_length(graph, *ends, "spaces") for ends in pairwise(towns))

    assert (far("Ash", "Larch"), far("Ash", "Fir"), far("Gorse", "Larch"), warnings) == (10, 4, 5, [])
    assert far("Ivy", "Hazel") == far("Ivy", "Fir", "Gorse", "Hazel")
    assert far("Gorse", "Hazel", "Larch") == far("Gorse", "Kapok", "Larch")
    graph.remove_edge("Fir", "Gorse")
    assert far("Ash", "Larch") == far("Ash", "Fir", "Juniper", "Larch") == 13
    assert far("Ash", "Birch", "Cedar", "Larch") == far("Ash", "Ivy", "Larch") == 14
    view = position_of(text.steps[3].game).view
    assert [view.owner(("Fir", "Gorse"), track) for track in (0, 1)] == [-1, None]


@pytest.mark.parametrize("source", [SAMPLE, EXAMPLE])
def test_a_download_reads_back_the_same(source):
    text = read_lesson(source)[0]
    text = replace(text, topic='"Quotes" \\ <b> 😀 [[step]]')
    back = read_lesson([Upload(*lesson_file(text))])[0]
    assert replace(back, map="") == replace(text, map="")
    assert back.board.digest == text.board.digest


def test_files_as_people_save_them_read_alike():
    files = {file.name: file.read_bytes() for file in SAMPLE.iterdir()}
    toml, clean = files.pop("lesson.toml").decode(), read_lesson(SAMPLE / "lesson.toml")[0]
    others = [Upload(*file) for file in files.items()]
    typed = toml.replace("ask", "Ask").replace('"Oak"', '" oak"').replace("Draw from the deck", "DRAW")
    curly = re.sub('"(.*?)"', r"“\1”", toml)
    for data in (curly, toml.encode("utf-16"), toml.replace("\n", "\r\n").encode("utf-8-sig"), typed):
        assert read(data, *others) == clean
    inside = {f"My lesson/{name.upper()}": data for name, data in {**files, "a.toml.txt": toml}.items()}
    assert read_lesson(zipped(inside | {"__MACOSX/._a.toml": "x"}))[0].steps == clean.steps
    in_folder = {"l.toml": toml.replace("fork.csv", "map"), "map/routes.csv": files.pop("fork.csv"), **files}
    assert read_lesson(zipped(in_folder))[0].board.digest == clean.board.digest


def test_curly_marks_inside_the_words_stay():
    lines = ['tell = """\n“Go”\n"""', "ask = “Is “A” best?” # “so”", 'choices = [“It’s A”, "“B”, “C”"]']
    step = read(HEAD + "\n".join([*lines, 'right = "it\'s a"'])).steps[1]
    assert (step.tell, step.ask) == ("“Go”", "Is “A” best?")
    assert (step.answers, step.right) == (["It’s A", "“B”, “C”"], ("It’s A",))


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('ask = "?"', "needs one of choices, number, path or game, and has none"),
        ('ask = "?"\nnumber = 1\npath = []', "and has number and path"),
        ('aks = "?"\nnumber = 1', "Did you mean 'ask'"),
        ("number = 1", "needs a question"),
        ('ask = "?"\nnumber = "ten"', "'ten' is not a number"),
        ('ask = "?"\nnumber = nan', "'NaN' is not a number"),
        ('ask = "?"\nnumber = 1\nreplies."1.0" = "No"', "counts as right"),
        ('ask = "?"\nnumber = 1\nreplies = { 2.5 = "No" }', "replies should read like"),
        ('ask = "?"\nnumber = 1\nmap = "usa"', "above the first [[step]]"),
        ('ask = "?"\nnumber = 1\nminutes = 0', "from 1 to 60"),
        (f'ask = "{"x" * 601}"\nnumber = 1', "at most 600 characters"),
        ('ask = "?"\nchoices = ["a", "b"]', "which choice is right"),
        ('ask = "?"\nchoices = ["a", "a"]\nright = "a"', "there twice"),
        ('ask = "?"\nchoices = ["Oak", "Elm"]\nright = "Oaks"', "Did you mean 'Oak'"),
        ('ask = "?"\nchoices = ["a", "b"]\nright = "a"\nreplies.c = "No"', "not a choice"),
        ('path = ["Ash", "Lurch"]', "Did you mean 'Larch'"),
        ('path = ["Ash", "Elm", "Fir"]', "just the two towns"),
        ('game = "other.json"\nright = "draw"', "No file called 'other.json'"),
        ('game = "position.json"', "at least one move"),
        ('game = "position.json"\nright = "claim Ivy-Elm"', "not a legal move"),
        ('game = "position.json"\nright = "take"', "could mean"),
        ('game = "position.json"\nright = "draw"\nafter = 3', "from 0 to 0"),
        ("ask = ‘Why?’", "straight quotation marks"),
        ('ask = "?"\nnumber = 2/3', 'quotation marks: "2/3"'),
        ('question = "?"\nnumber = 1', "Did you mean 'ask'?"),
        ('ask = "?"\nanswer = 1', "Did you mean 'right' or 'number'?"),
        ('path = "Ash-Larch"', "a list of two towns"),
        ("ask = Why", "line 7"),
    ],
    ids=lambda words: words[:30],
)
def test_a_mistake_is_told_by_step_and_cause(step, cause):
    with pytest.raises(InputError) as error:
        read(HEAD + step, POSITION)
    assert "mine.toml, step 2: " in str(error.value)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("version = 2\nwho = 1", "Upgrade"),
        ('title = "T"\nmap = "clasroom"', "Did you mean 'classroom'"),
        ('title = "T"', "at least one step"),
        ('title = "T"\n' + '[[step]]\nask = "?"\nnumber = 1\n' * 31, "at most 30 steps"),
        ('title = "T"\n[[step]]\npath = ["Ash", "Elm"]', "to have a map"),
        ("title = " + "[" * 5000, "mine.toml: "),
    ],
    ids=range(6),
)
def test_a_mistake_in_the_whole_is_told(toml, cause):
    with pytest.raises(InputError, match=cause):
        read(toml)


def test_a_lesson_can_name_only_the_files_that_came_with_it(tmp_path, monkeypatch):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    (inner := tmp_path / "inner").mkdir()
    for key, file in (("map", "fork.csv"), ("game", "game.json")):
        (inner / file).symlink_to(tmp_path / file)
        for name in (file, f"../{file}", (tmp_path / file).as_posix()):
            toml = f'title = "T"\n{"[[step]]" * (key == "game")}\n{key} = "{name}"'
            (inner / "lesson.toml").write_text(toml)
            for source in (
                inner / "lesson.toml",
                [Upload("lesson.toml", toml.encode())],
                zipped({"l.toml": toml}),
            ):
                with pytest.raises(InputError, match="No file called"):
                    read_lesson(source)


@pytest.mark.parametrize(
    ("typed", "number"),
    [("1,200", 1200), ("0,250", 0.25), ("−3", -3), (".5", 0.5), ("3 / 4", 0.75), ("10 trains", 10)]
    + [(junk, None) for junk in ("", "-", "1/0", "1e99", "1.2.3", "ten", "1 2", "9" * 40)],
)
def test_numbers_are_read_as_pupils_type_them(typed, number):
    assert read_number(typed) == number


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "board"), [("classic", "europe"), ("rdt", "classroom"), ("solo", "classroom"), ("bucket", None)]
)
def test_in_any_position_just_the_chosen_move_is_right(name, board):
    more = {"segment": "player"} if name == "solo" else {}
    game, rng, steps = nbapp.new_game(name, board, seed=5, **more), random.Random(1), set()
    for turn in range(200):
        if game.over:
            break
        legal = game.legal_moves()
        kind = rng.choice(sorted({move.kind for move in legal}))
        move = rng.choice([move for move in legal if move.kind == kind])
        if game.view(game.seat).step not in steps or turn % 25 == 0:
            steps.add(game.view(game.seat).step)
            record = position_record(game)
            position = position_of(record)
            plain, exact = position.words(move)
            assert [position.find(words.lower().replace("–", "-")) for words in (plain, exact)] == [
                plain,
                exact,
            ]
            assert plain in facts(position)[-1] or len(position.kinds) > 30
            text = LessonText("T", "t", steps=(StepText("move", game=record, right=(plain,)),))
            task = build_lesson(text).steps[0].build({})
            for other in legal:
                assert reply_to(task, other).right == (essence(other) == essence(move))
        game.play(move)
    assert len(steps) > 1


def essence(move):
    """Without how it is paid for, or which of two like things is taken."""
    kept = sorted(sorted(ticket.cities) for ticket in getattr(move, "tickets", ()))
    return kept, [
        getattr(move, part, None) for part in ("kind", "cities", "card", "city", "deck", "victim", "country")
    ]


def test_tickets_may_be_named_in_any_order_but_not_paired_otherwise():
    game = nbapp.new_game("solo", "classroom", seed=1)
    find, (a, b, c) = (
        position_of(position_record(game)).find,
        (t.cities for t in game.legal_moves()[0].tickets),
    )
    assert find(f"keep {c[1]}-{c[0]}, {a[0]}-{a[1]} and {b[1]}-{b[0]}").startswith("Keep")
    with pytest.raises(InputError, match="not a legal move"):
        find(f"keep {c[0]}-{a[0]}, {a[1]}-{b[0]} and {b[1]}-{c[1]}")


def test_a_payment_can_be_part_of_the_answer():
    game = nbapp.set_up(
        "solo", "classroom", hands={0: {"red": 2, "blue": 1, "locomotive": 1}}, tickets={0: []}
    )
    step = 'game = "g.json"\nright = "claim Fir-Birch with 2 red"'
    task = (
        build_lesson(read(HEAD + step, Upload("g.json", position_record(game).encode()))).steps[1].build({})
    )

    def reply(cities, **paid):
        return reply_to(task, game.move("claim", cities=cities, track=0, paid=paid))

    assert reply(("Birch", "Fir"), red=2).right
    assert reply(("Birch", "Fir"), locomotive=1, blue=1).text == (
        "You chose: Claim Birch–Fir with 1 blue and 1 locomotive. That is the move, but how you pay for it matters."
    )
    assert "right kind of move" in reply(("Gorse", "Kapok"), red=2).text
    assert "Another kind" in reply_to(task, "draw").text


def test_check_reads_a_lesson_and_still_a_map_with_a_stray_toml(tmp_path, capsys):
    name, data = lesson_file(read_lesson(SAMPLE)[0])
    (tmp_path / name).write_bytes(data)
    for path in (tmp_path / name, SAMPLE, SAMPLE / "lesson.toml"):
        assert not main(["check", str(path), "--json"])
        assert json.loads(capsys.readouterr().out)["steps"] == 4
    (tmp_path / "bad.toml").write_text(HEAD + "number = 1\n[[step]]\npath = 3")
    assert main(["check", str(tmp_path / "bad.toml")]) == 2
    told = capsys.readouterr().err
    assert all(f"bad.toml, step {n}: " in told for n in (2, 3))
    (folder := tmp_path / "map").mkdir()
    shutil.copy(SAMPLE / "fork.csv", folder / "routes.csv")
    (folder / "notes.toml").write_text("a = 1")
    assert not main(["check", str(folder), "--json"])
    assert json.loads(capsys.readouterr().out)["cities"] == 3


def pages(data):
    return ["".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


@pytest.mark.slow
def test_the_worksheet_has_the_position_and_only_the_teachers_copy_the_answers(tmp_path):
    assert not main(["worksheets", str(EXAMPLE), "--out", str(tmp_path)])
    pupil, teacher = (
        "".join(pages((tmp_path / f"lesson-two-ways-round-{whose}.pdf").read_bytes()))
        for whose in ("worksheet", "answers")
    )
    assert "Yourtickets:Ash–Larch(10)" in pupil
    for step in read_lesson(EXAMPLE)[0].steps:
        assert "".join(step.why.split()) in teacher
        assert "".join(step.why.split()) not in pupil


@pytest.mark.slow
def test_the_longest_step_stays_on_the_paper():
    words = "word " * 120
    choices = tuple((f"{i} {words[:195]}", "") for i in range(8))
    step = StepText("choices", words, words[:60], words, why=words, right=(choices[0][0],), replies=choices)
    bucket = StepText(
        "move", game=position_record(nbapp.new_game("bucket", players=4)), right=("Draw a card",)
    )
    lesson = build_lesson(
        LessonText(words[:60], "t", goals=(words[:200],) * 6, map="usa", steps=(step, bucket))
    )
    heights = []
    for page in PdfReader(io.BytesIO(handout(lesson, False)[1])).pages:
        page.extract_text(visitor_text=lambda text, _cm, tm, *_: text.strip() and heights.append(tm[5]))
    assert len(heights) > 50
    assert min(heights) > 20
