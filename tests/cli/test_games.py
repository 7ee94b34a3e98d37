"""The commands tickets, play, replay and lab."""

import json
import subprocess
import sys

import pytest

from nbapp.cli import main
from nbapp.serving.lab import copy_notebooks


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_tickets(run):
    pairs, printed = (run(f"tickets usa {flags} --csv")[1].splitlines() for flags in ("", "--printed"))
    assert (pairs[:2], len(pairs)) == (["city_a,city_b,value,valid", "Atlanta,Boston,8,True"], 631)
    assert (printed[0], len(printed)) == ("city_a,city_b,printed,value", 31)
    assert "New York,Seattle,22,20" in printed
    assert len(run("tickets usa-1910 --printed")[1].splitlines()) == 70


@pytest.mark.parametrize(
    "game", ["classic --bots planner,random", "rdt --map italy --set four_card=true", "solo", "bucket"]
)
def test_a_played_game_replays_and_repeats(run, game, tmp_path):
    status, table, errors = run(f"play {game} --seed 5 --out a.json")
    run(f"play {game} --seed 5 --out b.json")
    told = json.loads(run("replay a.json --json")[1])
    assert (status, errors, told["game"], told["over"], told["finished"]) == (
        0,
        "",
        game.split()[0],
        True,
        True,
    )
    assert told["settings"].get("four_card", False) == ("four_card" in game)
    assert f" {told['scores'][0]['total']} " in table
    assert run("replay a.json")[1].endswith(table)
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


def test_a_users_own_bot_plays_and_its_faults_are_placed(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        "def first(view, moves, rng):\n    return moves[0]\n"
        "def broken(view, moves, rng):\n    return 1 / 0\n"
        "def lost(view, moves, rng):\n    pass\n"
    )
    assert "mine.py:first" in run("play classic --bots mine.py:first,random --seed 1")[1]
    assert (
        "seed 1, the bot broken in seat 0 raised ZeroDivisionError: division by zero (mine.py, line 4)"
        in run("play solo --bots mine.py:broken --seed 1")[2]
    )
    (tmp_path / "mine.py").replace(tmp_path / "neighbour.py")
    (tmp_path / "beside.py").write_text("from neighbour import first, lost\nshort = lambda view: 0\n")
    assert run("play solo --bots beside.py:first")[0] == 0
    assert "A bot takes (view, moves, rng)." in run("play solo --bots beside.py:short")[2]
    assert "illegal move: None is not a move" in run("play solo --bots beside.py:lost")[2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play clasic", "Did you mean 'classic'?"),
        ("play solo --bots planer", "Did you mean 'planner'?"),
        ("play solo --bots planner,random", "1 player, not 2"),
        ("play solo --set occupied", "KEY=VALUE"),
        ("play solo --set occupied=some", "all or any"),
        ("play solo --set seed=3", "--seed"),
        ("play classic --map italy", "Random tickets"),
        ("play solo --out missing/game.json", "missing/game.json"),
        ("replay nothing.json", "nothing.json"),
        ("tickets nowhere", "nowhere"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, line, message):
    status, out, errors = run(line)
    assert (status, out, errors.count("branchline: ")) == (2, "", 1)
    assert message in errors


def test_lab_copies_the_notebooks_and_overwrites_none(tmp_path):
    (tmp_path / "tour.ipynb").write_text("mine")
    assert tmp_path / "dashboard.ipynb" in copy_notebooks(tmp_path)
    assert (copy_notebooks(tmp_path), (tmp_path / "tour.ipynb").read_text()) == ([], "mine")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        (
            "nbapp.play_out(nbapp.new_game('rdt'), 'planner'); nbapp.cli.parsing.parser()",
            "pandas plotly ipywidgets numpy",
        ),
        ("from tests.page import Dashboard; Dashboard().press('Start')", "pandas plotly numpy scipy"),
    ],
)
def test_playing_loads_no_heavy_library(code, unwanted):
    script = f"import sys, nbapp.cli.parsing; {code}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert set(loaded) & set(unwanted.split()) == set()
