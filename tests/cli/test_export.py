import pytest

from nbapp.bots.registry import play_out
from nbapp.cli import main
from nbapp.features.play.export.page import export_page
from nbapp.folders import data_file
from nbapp.games import record
from nbapp.games.game import new_game


@pytest.fixture
def saved(tmp_path):
    play_out(new_game("solo", "classroom", seed=1), "planner").save(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_it_writes_one_small_page_beside_the_game_and_the_same_each_time(saved, tmp_path):
    assert (
        main(["export", str(saved)]) == main(["export", str(saved), "--out", str(tmp_path / "b.html")]) == 0
    )
    page = (tmp_path / "game.html").read_bytes()
    assert page == (tmp_path / "b.html").read_bytes()
    assert page.startswith(b"<!doctype html>")
    assert len(page) < 200_000


def test_a_damaged_game_is_refused_and_nothing_is_written(saved, capsys):
    saved.write_text(saved.read_text("utf-8")[:-40], "utf-8")
    assert main(["export", str(saved)]) == 2
    assert "game.json" in capsys.readouterr().err
    assert not saved.with_suffix(".html").exists()


def test_exporting_leaves_the_game_as_it_was(saved):
    game = record.load_game(saved)
    game.undo(5)
    before = record.dumps(game)
    export_page(game)
    assert record.dumps(game) == before


def test_the_data_file_is_never_overwritten(saved, capsys):
    assert main(["export", str(saved), "--out", str(data_file())]) == 2
    assert "keeps your saved games" in capsys.readouterr().err
