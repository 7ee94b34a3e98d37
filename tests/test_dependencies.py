"""pyproject.toml declares what the code imports, and requirements.txt pins what it declares."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


@pytest.mark.slow
def test_every_imported_package_is_declared_with_a_lower_bound():
    bounded = (
        Requirement(text) for text in PROJECT["dependencies"] + EXTRAS["env"] + EXTRAS["site"] if ">=" in text
    )
    declared, sources = {canonicalize_name(one.name) for one in bounded}, packages_distributions()
    modules = {name.partition(".")[0] for path in (ROOT / "nbapp").rglob("*.py") for name in imported(path)}
    installed = modules & sources.keys() - sys.stdlib_module_names - {"nbapp"}
    assert [name for name in installed if not declared & set(map(canonicalize_name, sources[name]))] == []


def test_every_declared_package_is_pinned_within_its_bounds():
    pins = [Requirement(line) for line in (ROOT / "requirements.txt").read_text("utf-8").splitlines()]
    for wanted in map(Requirement, sum(EXTRAS.values(), PROJECT["dependencies"])):
        versions = [
            next(iter(pin.specifier)).version for pin in pins if pin.name == canonicalize_name(wanted.name)
        ]
        assert any(version in wanted.specifier for version in versions), wanted
