"""No command overwrites a file that it reads."""

import shutil
import sys
from pathlib import Path

import pymupdf_fonts
import pytest

import nbapp
from nbapp.cli import main
from nbapp.folders import bundled
from nbapp.formats.files import write_bytes

PLAY = "play solo --seed 1 --set trains=8"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    shutil.copytree(bundled("maps") / "classroom", "folder")
    shutil.copy("folder/routes.csv", "map.csv")
    shutil.make_archive("map", "zip", "folder")
    shutil.copytree(bundled("maps") / "bucket-list", "deck")
    nbapp.new_game("solo", "classroom", seed=1).save("game.json")
    shutil.copy("game.json", "game.html")
    Path("font.ttf").write_bytes(pymupdf_fonts.myfont("notos"))
    Path("bot.py").write_text("from bots_neighbour import first")
    Path("bots_neighbour.py").write_text("def first(view, moves, rng): return moves[0]")
    Path("rule.py").write_text(
        "import nbapp\nclass Short(nbapp.HouseRule): is_over = lambda self, view: True"
    )
    yield
    sys.modules.pop("bots_neighbour", None)


def refused(line, capsys):
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    status = main(line.split())
    assert {path: path.read_bytes() for path in before} == before
    return status == 2 and "this command reads that file" in capsys.readouterr().err


@pytest.mark.parametrize(
    "line",
    [
        "cards map.csv --parts red --out map.csv",
        "cards classroom --parts red --font font.ttf --out font.ttf",
        "export game.json --out game.json",
        "export game.html",
        f"{PLAY} --map map.csv --out folder/../map.csv",
        f"{PLAY} --map map.zip --out map.zip",
        f"{PLAY} --map folder --out folder/routes.csv",
        f"{PLAY} --map folder --out folder/map.toml",
        f"{PLAY} --bots bot.py:first --out bot.py",
        f"{PLAY} --house-rule rule.py:Short --out rule.py",
        "play bucket --seed 1 --deck deck --out deck/cards.csv",
    ],
)
def test_an_input_is_not_overwritten(line, capsys):
    assert refused(line, capsys)


def test_nor_is_a_file_that_a_bot_imports_whether_or_not_it_is_cached(capsys):
    assert [refused(f"{PLAY} --bots bot.py:first --out bots_neighbour.py", capsys) for _ in "12"] == [
        True
    ] * 2


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege on Windows")
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("flags", ["--map map.csv --out link.csv", "--map link.csv --out map.csv"])
def test_nor_through_a_link(link, flags, capsys):
    link(Path("link.csv"), "map.csv")
    assert refused(f"{PLAY} {flags}", capsys)


def test_an_earlier_output_is_replaced():
    assert main(f"{PLAY} --map map.csv --out game.json".split()) == 0
    assert nbapp.load_game("game.json").over


def test_a_program_may_save_over_what_it_loaded():
    assert main(["replay", "game.json"]) == 0
    write_bytes("game.json", b"new")
    assert Path("game.json").read_bytes() == b"new"
