"""How panels hear of changes."""

from collections.abc import Callable


class Signal:
    def __init__(self) -> None:
        self._listeners: list[Callable[[], None]] = []

    def listen(self, listener: Callable[[], None]) -> None:
        if listener not in self._listeners:
            self._listeners.append(listener)

    def send(self) -> None:
        for listener in list(self._listeners):
            listener()
