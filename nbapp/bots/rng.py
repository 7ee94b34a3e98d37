"""The `rng` that a bot is given."""

import random
from hashlib import blake2b
from typing import Any

_MULTIPLIER, _MASK = 0xDA942042E4DD58B5, (1 << 128) - 1


class LehmerRandom(random.Random):
    """Lehmer's 128-bit generator. Each move has its own, and seeding the usual one costs as much as a move."""

    def __init__(self, number: int = 0) -> None:
        """`number` must be well scattered already, as a hash is."""
        self._state, self.gauss_next = number | 1, None

    def getrandbits(self, k: int) -> int:
        if k > 64:
            return sum(self.getrandbits(min(64, k - low)) << low for low in range(0, k, 64))
        self._state = state = self._state * _MULTIPLIER & _MASK
        return state >> 128 - k

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.setstate((int.from_bytes(blake2b(repr(a).encode(), digest_size=16).digest()) | 1, None))

    def getstate(self) -> tuple[Any, ...]:
        return self._state, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._state, self.gauss_next = state
