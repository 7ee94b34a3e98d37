import random
import secrets

import pytest

from nbapp.session.shared import codes


@pytest.fixture(autouse=True)
def served(monkeypatch):
    """Others can reach this server, and its secret deals repeat."""
    monkeypatch.setenv(codes.KEY, "key")
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)
