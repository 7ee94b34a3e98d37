"""How a game or a map shows itself in a notebook: the one place where rules reach up to widgets."""

from typing import Any


def show(subject: Any) -> Any:
    from nbapp.dashboard import alone

    return alone(subject)._repr_mimebundle_() | {"text/plain": repr(subject)}
