"""A wrong argument to a public function gives an InputError, or a TypeError that says what was wanted."""

import inspect
import traceback
from functools import cache

import pytest

import nbapp

NEVER_RIGHT = [object(), [object()], {"x": object()}]
SELDOM_RIGHT = [None, "nonsense", -7, 1.5, ["nonsense"], ()]
"""Each must work or be refused."""
FLAGS = ("held", "progress")
"""Any value is true or false."""
FUNCTIONS = [name for name in nbapp.__all__ if inspect.isfunction(getattr(nbapp, name))]


@cache
def results():
    return nbapp.simulate("solo", "classroom", games=2, jobs=1, trains=5, progress=False)


def right_arguments(name):
    """Enough for a quick call."""
    game = nbapp.new_game("solo", "classroom", seed=1, trains=5)
    if name == "review":
        game.play(game.legal_moves()[0])
    game.save("game.json")
    by_parameter = {
        "game": "classic" if name in ("new_game", "set_up", "simulate", "playtest", "env") else game,
        "map": None if name in ("chart", "reopen", "event_table") else "classroom",
        "source": "bucket-list" if name == "load_deck" else "classroom",
        "subject": game,
        "tickets": 5 if name == "with_ticket_deck" else [],
        "table": results(),
        "results": results(),
        "row": results().iloc[0],
        "bot": "planner",
        "bots": "planner",
        "engine": "rails",
        "path": "game.json",
        "games": 4 if name == "review" else 1,
        "jobs": 1,
        "beside": None,
        "progress": False,
        "name": "tickets",
        "number": 1,
    }
    if name == "event_table":
        by_parameter["game"] = results()
    parameters = inspect.signature(getattr(nbapp, name)).parameters
    return {key: value for key, value in by_parameter.items() if key in parameters}


def fault(function, arguments, must_refuse):
    try:
        function(**arguments)
    except nbapp.InputError:
        return None
    except Exception as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        worded = isinstance(error, TypeError) and "nbapp" in last.filename and last.line.startswith("raise ")
        worded |= isinstance(error, TypeError) and "os.PathLike" in str(error)
        return None if worded else f"{error!r:.100} in {last.name}"
    return "accepted" if must_refuse else None


@pytest.mark.slow
@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_parameter_refuses_the_wrong_kinds_of_value(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function, right, faults = getattr(nbapp, name), right_arguments(name), {}
    for parameter in inspect.signature(function).parameters.values():
        key = "trains" if parameter.kind is parameter.VAR_KEYWORD else parameter.name
        for wrong in () if key in FLAGS else NEVER_RIGHT + SELDOM_RIGHT:
            if wrong is None and parameter.default is None:
                continue
            if found := fault(function, right | {key: wrong}, wrong in NEVER_RIGHT):
                faults.setdefault(key, []).append(f"{wrong!r:.14}: {found}")
    assert faults == {}
