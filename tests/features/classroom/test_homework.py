"""Handing in, and marking."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from nbapp.board.reading import load_map
from nbapp.bots.registry import play_out
from nbapp.cli import main
from nbapp.dashboard import PANELS
from nbapp.features.classroom.hand_in import gather
from nbapp.features.classroom.hand_in_view import HandIn
from nbapp.features.classroom.teacher import TeacherPage
from nbapp.features.lessons.catalogue import offer_lessons
from nbapp.games import record
from nbapp.games.game import new_game
from tests.features.classroom.pages import SPACES, downloaded_rows, pupil_page, stored_bytes, teacher_page
from tests.forging import actions_of, check_forgeries

SAMPLE = Path(__file__).parents[2] / "samples" / "hand-in-v1.json"
DROP = "Drop hand-in files here, or choose them"


def dialog(page):
    panel = HandIn(page.browser)
    page.widget.body.children += (panel,)
    panel.open_dialog()
    return page


def marks(capsys, *words):
    status, (out, err) = main(["marks", *map(str, words)]), capsys.readouterr()
    return status, list(csv.DictReader(out.splitlines())) if "--csv" in words else out, err


def edited(change):
    data = json.loads(SAMPLE.read_bytes())
    change(data)
    return json.dumps(data).encode()


def test_the_files_give_the_live_classs_grid_and_csv(tmp_path, capsys):
    teacher = teacher_page().choose("Lesson", "2. What is a ticket worth?").press("Send everyone to it")
    pages = {
        "Ann": pupil_page("Ann").fill(SPACES, 8),
        "Zoë": pupil_page("Zoë", "c").fill(SPACES, 3).fill(SPACES, 9),
    }
    game = play_out(new_game("solo", "classroom", seed=7), "planner")
    pages["Ann"].browser.open(game)
    assert "Type a nickname" in dialog(pages["Ann"]).press("Download my file").text("dialog")
    assert actions_of(HandIn) - {"HandIn.open_dialog"} <= check_forgeries(pages["Ann"])
    dialog(pages["Zoë"])
    files = dict(
        page.fill("Nickname", name).press("Download my file").downloads[0] for name, page in pages.items()
    )
    assert list(files) == ["hand-in-ann.json", "hand-in-zoë.json"]
    (folder := tmp_path / "in").mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)

    live = teacher.heartbeat().text(".cl-grid, .cl-answers"), downloaded_rows(teacher)
    teacher = (
        teacher.press("Homework").upload(DROP, files).press("Clear").press("Undo").reload(TeacherPage(PANELS))
    )
    assert (teacher.text(".cl-grid, .cl-answers"), downloaded_rows(teacher)) == live
    assert marks(capsys, folder, "--csv")[1] == live[1]
    (row,) = marks(capsys, folder, "--csv", "--games")[1]
    assert (row["nickname"], row["deal"], row["score"]) == ("Ann", "7", str(game.scores()[0]["total"]))
    assert downloaded_rows(teacher.choose("Work to show", "Games (1)")) == [row]
    teacher.press("Delete the class’s data").press("Delete it all")
    assert b"hand-in-ann" not in stored_bytes()


def test_the_sample_of_version_1_is_marked(capsys):
    status, out, err = marks(capsys, SAMPLE)
    assert (status, err) == (0, "")
    assert ["Sam", "✓", "·"] in [line.split()[:3] for line in out.splitlines()]
    assert "Wrong at step 1: 3 (×1)" in out
    assert marks(capsys, SAMPLE, "--csv", "--games")[1][0]["moves"] == "2"


def test_a_false_answer_and_an_edited_game_are_caught(tmp_path, capsys):
    def cheat(data):
        data["lessons"]["2 measure"]["draft"] = ["9"]
        data["lessons"]["other-lesson step"] = {}
        data["games"][0]["record"]["moves"][1]["chance"] = ["gold"]

    (path := tmp_path / "sam.json").write_bytes(edited(cheat))
    _, (row,), err = marks(capsys, path, "--csv")
    assert (row["step_1"], row["done"]) == ("wrong", "0")
    assert "sam.json, game 1: move 2" in err
    assert "'other-lesson', which cannot be marked without its file" in err


def test_a_teachers_own_lesson_is_marked_from_its_file(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("nbapp.features.lessons.catalogue._offered", [])
    (lesson := tmp_path / "sums.toml").write_text('title = "Sums"\n[[step]]\nask = "2 + 2?"\nnumber = 4\n')
    (offered,) = offer_lessons([lesson])
    page = pupil_page("Ann", tab="lessons", lesson=offered.key)
    page.panel.model.progress.pick("4")
    (path := tmp_path / "ann.json").write_bytes(gather(page.browser, "Ann", []).dumps())
    assert marks(capsys, path, "--csv")[1] == []
    (row,) = marks(capsys, path, "--csv", "--lesson", lesson)[1]
    assert (row["lesson"], row["step_1"], row["answer_1"]) == ("Sums", "done", "4")

    def marked_with(text):
        monkeypatch.setattr("nbapp.features.lessons.catalogue._offered", [])
        lesson.write_text(text)
        _, (row,), err = marks(capsys, path, "--csv", "--lesson", lesson)
        return row["done"], "ann.json: answers to another version of" in err

    first = lesson.read_text()
    longer = first + '[[step]]\nask = "3 + 3?"\nnumber = 6\n'
    assert marked_with(longer) == ("1", False)
    assert marked_with(first.replace("2 + 2", "1 + 3")) == ("0", True)


def test_a_map_that_is_not_the_teachers_is_marked_whatever_it_is_called(tmp_path, capsys):
    (board := tmp_path / "town.csv").write_text(
        "from,to,length\n" + "\n".join(f"T{i},T{i + 1},2" for i in range(20))
    )
    game = json.loads(record.dumps(new_game("solo", load_map(board).replace(name="USA"), seed=1)))
    (path := tmp_path / "sam.json").write_bytes(edited(lambda data: data.update(games=[{"record": game}])))
    played = [
        marks(capsys, path, "--csv", "--games", *more)[1][0]["played_with"] for more in ([], ["--map", board])
    ]
    assert played == ["USA (the pupil’s own)", load_map(board).name]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda data: None, "a repeat of"),
        (lambda data: data.update(made=1, games=[]), "later, so that one counts"),
        (lambda data: data.update(version=2), "format version 2"),
        (lambda data: data.update(format="branchline-game"), "a saved game, not a hand-in"),
        (lambda data: data.update(nickname="\u200b"), "its nickname cannot be"),
        (lambda data: data.update(lessons=[]), "lessons should be an object"),
        (lambda data: data.update(games=data["games"] * 21), "the limit is 20"),
        (SAMPLE.read_bytes()[:300], "damaged at line 1"),
        (b"\xff\x00\x01", "not a hand-in file"),
        (b"[" * 100_000, "not a hand-in file"),
        (b"PK\x03\x04", "cannot be unpacked"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_repeated_file_is_named_and_the_rest_are_read(tmp_path, capsys, change, said):
    (bad := tmp_path / "bad.json").write_bytes(change if isinstance(change, bytes) else edited(change))
    status, rows, err = marks(capsys, SAMPLE, bad, "--csv", "--games")
    assert (status, [row["nickname"] for row in rows], err.count("\n")) == (0, ["Sam"], 1)
    assert f"left out: {bad}: " in err
    assert said in err


def test_a_zip_of_folders_is_read_and_namesakes_and_shared_browsers_are_told(tmp_path, capsys):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("a/work.json", b"\xef\xbb\xbf" + SAMPLE.read_bytes())
        archive.writestr("b/work.json", edited(lambda data: data.update(browser="z")))
        archive.writestr("c/work.json", edited(lambda data: data.update(nickname="Al")))
        archive.writestr("__MACOSX/._work.json", b"junk")
    (path := tmp_path / "all.zip").write_bytes(packed.getvalue())
    _, rows, err = marks(capsys, path, "--csv")
    assert [row["nickname"] for row in rows] == ["Al", "Sam", "Sam (2)"]
    assert "a second Sam" in err
    assert "made in one browser" in err
    assert "left out" not in err
    assert marks(capsys, tmp_path / "missing")[0] == 2
