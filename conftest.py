"""Outside tests/, so as to cover the notebooks: they count as slow, and no test touches the user's games."""

import os
import tempfile

import pytest

_home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["BRANCHLINE_HOME"] = _home.name


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("BRANCHLINE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("BRANCHLINE_SHARED", raising=False)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker("slow")
