import re
from pathlib import Path

import nbformat
import pandas as pd

import nbapp

NOTEBOOK = nbformat.read(Path(__file__).parents[2] / "notebooks/findings.ipynb", 4)
CODE = [cell.source for cell in NOTEBOOK.cells if cell.cell_type == "code"]


def test_a_users_copy_needs_only_public_names():
    code = "\n".join(CODE)

    assert "from nbapp" not in code
    assert set(re.findall(r"nbapp\.(\w+)", code)) <= set(nbapp.__all__)


def test_a_verdict_follows_the_interval_as_it_is_printed():
    names = {}
    exec(CODE[0], names)
    scores = {"base": [10, 20, 30], "up": [15, 26, 35], "down": [5, 14, 25], "level": [14, 17, 31]}
    rows = [(seed, name, score) for name, each in scores.items() for seed, score in enumerate(each)]
    answer = names["Answer"](pd.DataFrame(rows, columns=["seed", "rule", "score"]), "rule", "score")
    wins = pd.DataFrame({"seed": range(400), "bot": "a", "won": [1] * 220 + [0] * 180})
    narrow = names["Answer"](wins, "bot", "won")

    assert [answer.verdict(name, "+", "-", "?") for name in ("up", "down", "level")] == ["+", "-", "?"]
    assert [answer.verdict("base", "+", "-", "?", than) for than in (-10, 20, 50)] == ["+", "?", "-"]
    assert (narrow.mean("a"), narrow.verdict("a", "+", "-", "?", 0.5)) == ("55% (50 to 60)", "?")
