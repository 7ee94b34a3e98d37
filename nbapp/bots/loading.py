"""Bots and house rules from a user's file, named as `file.py:name`. The file is run, so a page never names one."""

import runpy
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from nbapp.errors import InputError, unknown
from nbapp.games.house_rules import HouseRule, HouseRules


def run_file(path: str) -> dict[str, Any]:
    """The names that a Python file defines."""
    if not Path(path).is_file():
        raise InputError(f"{path}: there is no such file.")
    if (folder := str(Path(path).resolve().parent)) not in sys.path:
        sys.path.append(folder)  # so that it can import the files beside it
    try:
        return runpy.run_path(path)
    except Exception as error:
        raise InputError(f"{path} could not be run: {describe_error(error)}") from error


def load_house_rules(given: Iterable[str]) -> HouseRules:
    """Each is `file.py:Name`, where the name is a subclass of `HouseRule` or an instance of one."""
    return HouseRules.checked(map(_load_house_rule, given))


def _load_house_rule(given: str) -> HouseRule:
    path, _, name = given.rpartition(":")
    if not path.endswith(".py"):
        raise InputError(f"A house rule is written file.py:Name, not {given!r}.")
    rules = {
        key: value
        for key, value in run_file(path).items()
        if isinstance(value, HouseRule)
        or (isinstance(value, type) and issubclass(value, HouseRule) and value is not HouseRule)
    }
    if name not in rules:
        raise unknown(f"house rule in {path}", name, rules)
    try:
        return rule if isinstance(rule := rules[name], HouseRule) else rule()
    except Exception as error:
        raise InputError(
            f"{given} could not be made: {describe_error(error)}. If it takes arguments, name an instance."
        ) from error


def describe_error(error: Exception) -> str:
    """The error, and the line that raised it unless that is the line that caught it."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    place = ""
    if trace and trace is not error.__traceback__ and not isinstance(error, SyntaxError):
        place = f" ({Path(trace.tb_frame.f_code.co_filename).name}, line {trace.tb_lineno})"
    return f"{type(error).__name__}: {error}{place}"
