"""No test touches the user's saved games. This is here, not in tests/, so that it covers the notebooks too."""

import os
import tempfile

import pytest

_home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["BRANCHLINE_HOME"] = _home.name


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("BRANCHLINE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("BRANCHLINE_SHARED", raising=False)
