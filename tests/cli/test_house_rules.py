"""--house-rule."""

import json
import sys
from pathlib import Path

import pytest

from nbapp.cli import main

RULES = """import nbapp
class Turns(nbapp.HouseRule):
    def __init__(self, most): self.most = most
    def is_over(self, view): return view.turns >= self.most
class Broken(nbapp.HouseRule):
    def is_over(self, view): return 1 / 0
five = Turns(5)
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("rules.py").write_text(RULES)
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_a_game_is_played_replayed_and_exported_under_its_rule(run):
    rule = "--house-rule rules.py:five"
    assert (
        "finished after 5 turns\nHouse rules: Turns\n"
        in run(f"play solo --map classroom {rule} --out g.json")[1]
    )
    assert json.loads(run(f"replay g.json --json {rule}")[1])["house_rules"] == ["Turns"]
    assert run(f"export g.json {rule}")[0] == 0
    assert "house rule 'Turns'" in run("replay g.json")[2]


@pytest.mark.slow
def test_an_experiment_sets_a_rule_or_sweeps_it(run):
    line = "simulate solo --map classroom --games 2"
    assert run(f"{line} --jobs 2 --csv --house-rule rules.py:five")[1].count(",Turns,") == 2
    assert "No house rule" in run(f"{line} --jobs 1 --sweep house_rules=none,rules.py:five")[1]
    both = run(f"{line} --jobs 1 --csv --house-rule rules.py:five --sweep house_rules=none,rules.py:five")[1]
    assert (both.count(",Turns,"), both.count(',"Turns,')) == (2, 2)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("five", "written file.py:Name"),
        ("other.py:five", "no such file"),
        ("rules.py:Five", "Did you mean 'five'?"),
        ("rules.py:nbapp", "no house rule in rules.py called 'nbapp'"),
        ("rules.py:Turns", "If it takes arguments, name an instance."),
        ("rules.py:Broken", "(rules.py, line 6): ZeroDivisionError: division by zero. The game's seed is 3."),
    ],
)
def test_a_rule_that_cannot_be_used_is_refused_with_the_cause(run, rule, cause):
    status, _, error = run(f"play solo --seed 3 --house-rule {rule}")
    assert (status, cause in error) == (2, True), error
