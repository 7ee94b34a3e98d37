import json

import ipywidgets
import pytest


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    """Every message from the kernels to their pages."""
    messages = []
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    monkeypatch.setenv("BRANCHLINE_LINKS", "http://127.0.0.1:1/?token=code http://127.0.0.2:1/?token=code")
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr(
        ipywidgets.Widget,
        "_send",
        lambda _, message, buffers=None: messages.append(
            json.dumps(message, ensure_ascii=False, default=str)
        ),
    )
    return messages
