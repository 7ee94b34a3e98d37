import csv
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from nbapp.cli import main

HEADER = "run,seed,seat,bot,score,won,finished,turns,moves,tickets,completed,"


def run(capsys, line, *more):
    assert main([*line.split(), *more]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("game", "bots"), [("rdt", "novice,random"), ("solo", "random"), ("bucket", "planner,random,random")]
)
def test_a_rows_seed_and_seats_give_the_same_game_to_play(capsys, tmp_path, game, bots):
    text = run(capsys, f"simulate {game} --bots {bots} --games 2 --seed 5 --jobs 1 --csv")
    rows = list(csv.DictReader(io.StringIO(text)))
    last, record = [row for row in rows if row["run"] == "1"], str(tmp_path / "game.json")
    run(capsys, f"play {game} --bots {last[0]['seats']} --seed {last[0]['seed']} --out", record)
    scores = json.loads(run(capsys, "replay --json", record))["scores"]

    assert text.startswith(HEADER)
    assert len(rows) == 2 * len(bots.split(","))
    assert ",".join(row["bot"] for row in last) == last[0]["seats"]
    assert [int(row["score"]) for row in last] == [score["total"] for score in scores]
    assert {row["won"] for row in rows} == ({""} if game == "solo" else {"0", "1"})


@pytest.mark.slow
def test_a_bot_in_a_file_gives_the_same_csv_on_any_workers_whatever_it_prints(capfd, tmp_path):
    (tmp_path / "mine.py").write_text(
        "print('hi')\ndef bot(view, moves, rng): print('hm'); return rng.choice(moves)"
    )
    line, bots = "simulate classic --set trains=6 --games 6 --csv", f"random,{tmp_path / 'mine.py'}:bot"
    one, two = (run(capfd, line, "--bots", bots, "--jobs", jobs) for jobs in "12")

    assert one == two
    assert len(one.splitlines()) == 13


def test_people_get_a_comparison(capsys):
    lines = run(capsys, "simulate solo --bots random --games 5 --sweep trains=10,20 --jobs 1").splitlines()

    assert lines[0].split() == ["deals", "score", "difference", "in", "score"]
    assert [line.split()[:3] for line in lines[1:3]] == [["Trains:", "10", "5"], ["Trains:", "20", "5"]]
    assert [line.count(" to ") for line in lines[1:3]] == [1, 2]


def test_each_bot_is_compared_with_itself_across_the_rules(capsys):
    assert (
        main(
            [
                "simulate",
                "classic",
                "--bots",
                "planner,random",
                "--games",
                "7",
                "--sweep",
                "trains=8,25",
                "--jobs",
                "1",
            ]
        )
        == 0
    )
    out, err = capsys.readouterr()
    lines = out.splitlines()

    assert [(line.split()[2], line.count(" to ")) for line in lines[1:5]] == [
        ("planner", 2),
        ("planner", 4),
        ("random", 2),
        ("random", 4),
    ]
    assert "clearly higher for “Trains: 25, planner” than for “Trains: 8, planner”" in lines[5]
    assert "each deal makes 2 games. With 7 games the seats are not shared evenly" in err


def test_two_bots_in_solo_are_pointed_to_a_sweep_that_works(capsys):
    assert main(["simulate", "solo", "--bots", "novice,random"]) == 2
    advice = capsys.readouterr().err.split("use ")[1].rstrip(".\n")

    assert "than for “novice”" in run(capsys, f"simulate solo --games 4 --jobs 1 {advice}")


def test_a_bots_fault_ends_in_one_full_stop(capsys, tmp_path):
    (tmp_path / "mine.py").write_text("def bot(view, moves, rng): return 7")

    assert main(["simulate", "solo", "--jobs", "1", "--bots", f"{tmp_path / 'mine.py'}:bot"]) == 2
    assert "this game. That was run 0" in capsys.readouterr().err


@pytest.mark.parametrize(
    "flags", ["--games 0", "--jobs -1", "--sweep trains", "--sweep players=2,x", "--bots me,you"]
)
def test_bad_input_exits_2_with_one_message_and_no_data(capsys, flags):
    assert main(["simulate", "rdt", "--csv", *flags.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_leaves_whole_games():
    start = "import signal as s, runpy; s.signal(2, s.default_int_handler); runpy.run_module('nbapp', {}, '__main__')"
    words = ["simulate", "classic", "--bots", "random,random", "--games", "1000000", "--jobs", "2", "--csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", start, *words], **pipes) as process:
        lines = [process.stdout.readline() for _ in range(9)]
        process.send_signal(signal.SIGINT)
        lines += process.stdout.readlines()
        errors = process.stderr.read()

    assert (process.returncode, errors) == (130, "")
    assert [row["seat"] for row in csv.DictReader(lines)] == ["0", "1"] * (len(lines) // 2)


def test_a_rule_that_changed_no_game_is_said_never_to_have_come_into_play(capsys):
    out = run(capsys, "simulate solo --map classroom --games 3 --sweep four_card=off,on --jobs 1")

    assert out.count("never came into play") == 2
    assert "more games might" not in out


@pytest.mark.slow
def test_workers_load_a_bots_files_and_not_the_random_py_beside_them(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('the wrong random')")
    (tmp_path / "picks.py").write_text("def pick(moves, rng): return rng.choice(moves)")
    (tmp_path / "mine.py").write_text(
        "import picks\ndef bot(view, moves, rng): return picks.pick(moves, rng)"
    )
    words = "simulate solo --map classroom --bots mine.py:bot --games 4 --jobs 2 --csv"
    done = subprocess.run(
        [sys.executable, "-P", "-m", "nbapp", *words.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
    )

    assert (done.stderr, done.stdout.count("\n")) == ("", 5)
