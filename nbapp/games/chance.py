"""Where every random outcome comes from. Decks are bags: nothing is ever shuffled."""

from __future__ import annotations

import random
from collections.abc import Sequence
from hashlib import blake2b

_EMPTY = blake2b(digest_size=16)


def roll(seed: int, stream: str, number: int) -> int:
    """The 128-bit number behind pick `number` of a stream. Changing this would change every deal."""
    digest = _EMPTY.copy()
    digest.update(f"{seed}/{stream}/{number}".encode())
    return int.from_bytes(digest.digest())


class Chance:
    """A source of picks. Subclasses say where the numbers come from."""

    def __init__(self) -> None:
        self.outcomes: list[str] = []
        """The names picked since whoever keeps the record last took them."""

    def pick(self, stream: str, options: Sequence[str], weights: Sequence[int] | None = None) -> int:
        """The index of one option. Callers list the options in name order."""
        if weights is None:
            index = self.below(stream, len(options))
        else:
            left, index = self.below(stream, sum(weights)), 0
            for weight in weights:
                if left < weight:
                    break
                left -= weight
                index += 1
        self.outcomes.append(options[index])
        return index

    def below(self, stream: str, limit: int) -> int:
        raise NotImplementedError


class Seeded(Chance):
    """A real game's chance. Each stream counts its own picks, so undo cannot re-roll a draw."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.seed = seed
        self.picks: dict[str, int] = {}

    def below(self, stream: str, limit: int) -> int:
        number = self.picks.get(stream, 0)
        self.picks[stream] = number + 1
        return roll(self.seed, stream, number) % limit

    def copy(self) -> Seeded:
        twin = Seeded(self.seed)
        twin.picks = self.picks.copy()
        return twin


class Sampled(Chance):
    """Plain randomness, for imagining how a game might go."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self.rng = rng

    def below(self, stream: str, limit: int) -> int:
        return self.rng.randrange(limit)
