"""What all commands share: how they start, stop and word their output."""

import os
import re
import subprocess
import sys

import pytest

from nbapp.cli import main
from nbapp.games.catalogue import GAMES


def python(*words, **options):
    done = subprocess.run([sys.executable, *words], stderr=subprocess.PIPE, text=True, **options)
    return done.returncode, done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="It takes Linux to stand in for a full disk")
@pytest.mark.parametrize("line", ["--help", "tickets classroom", "tickets usa --csv"])
def test_output_to_a_full_disk_gives_one_message(line):
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with open("/dev/full", "w") as full:
        found = python("-m", "nbapp", *line.split(), stdout=full, env=buffered)
    assert found == (2, "branchline: The output cannot be written (No space left on device).\n")


def test_a_reader_that_stops_early_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe:
        assert python("-m", "nbapp", "tickets", "usa", stdout=pipe) == (0, "")


INTERRUPT = """
import sys

class Interrupt:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                raise KeyboardInterrupt
            except KeyboardInterrupt:
                raise {error}

sys.meta_path.insert(0, Interrupt())
from nbapp.cli import main
sys.exit(main(["serve", "--port", "0", "--no-browser"]))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "error"),
    [("argparse", ""), ("nbapp.cli.commands.play", ""), ("voila", ""), ("voila", "ImportError")],
)
def test_ctrl_c_during_an_import_is_quiet(module, error):
    assert python("-c", INTERRUPT.format(module=module, error=error), timeout=120) == (130, "")


@pytest.mark.slow
def test_a_stray_module_in_the_current_folder_is_not_imported(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('stray')")
    assert python("-m", "nbapp", "play", "solo", "--map", "classroom", cwd=tmp_path) == (0, "")


@pytest.mark.parametrize(
    "line",
    [*(f"play {game} --seed 1" for game in GAMES), "tickets usa", "tickets usa --printed", "odds classroom"],
)
def test_output_for_people_has_no_names_meant_for_programs(line, capsys):
    assert main(line.split()) == 0
    assert re.findall(r"\w+_\w+|\b(?:seat|rdt|True|False|None)\b", capsys.readouterr().out) == []


def test_the_help_names_every_game(capsys):
    with pytest.raises(SystemExit):
        main(["play", "--help"])
    words = " ".join(capsys.readouterr().out.split())
    assert [game for game in GAMES if f"{game} (" not in words] == []
