"""Where to draw a map's cities when it does not say.

Stress majorisation puts each pair of cities as far apart as its shortest path is long. Several
starts are tried, and the one with the fewest crossings is spread out and rotated to landscape.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]

WIDTH = 150
# Work for one layout, in pairs of cities times rounds: small maps get many starts, huge ones one.
EFFORT, ROUNDS, MOST_STARTS = 12_000_000, 80, 24


@lru_cache(maxsize=8)
def laid_out(links: tuple[tuple[int, int], ...], spaces: tuple[int, ...]) -> tuple[tuple[float, float], ...]:
    """The position of each numbered city, the same every time. y grows southwards."""
    import numpy as np

    ends = np.array(links)
    # Short routes get extra room for their cities' names, and no giant may crush the rest.
    lengths = np.minimum(spaces, 3 * np.median(spaces)) + 0.7
    apart = _path_lengths(int(ends.max()) + 1, ends, lengths)
    starts = min(MOST_STARTS, max(1, EFFORT // (ROUNDS * apart.size)))
    first, rng = _classical_scaling(apart), np.random.RandomState(0)
    tries = [
        _majorised(
            first + rng.normal(size=first.shape) * first.std() * (0.01 + 2 * i / starts), apart, 2 + i % 3
        )
        for i in range(starts)
    ]
    room = min(float(np.median(lengths)) * 0.6, float(lengths.min()))
    tries = [_spread_out(at, ends, room) for at in tries]
    best = (
        min(tries, key=lambda at: (crossed(at, ends).sum(), _stress(at, apart))) if starts > 1 else tries[0]
    )
    wide = _rotated_to_landscape(_uncrossed(best, ends, room) if len(ends) <= 200 else best)
    return tuple((round(float(x), 2), round(float(y), 2)) for x, y in wide)


def _path_lengths(cities: int, ends: Array, lengths: Array) -> Array:
    """Floyd and Warshall's algorithm."""
    import numpy as np

    apart = np.full((cities, cities), np.inf, dtype=np.float32)
    apart[ends[:, 0], ends[:, 1]] = apart[ends[:, 1], ends[:, 0]] = lengths
    np.fill_diagonal(apart, 0)
    for by in range(cities):
        np.minimum(apart, apart[:, by, None] + apart[by], out=apart)
    return apart


def _classical_scaling(apart: Array) -> Array:
    """Classical scaling from a few cities: a start with the right overall shape."""
    import numpy as np

    squares = apart[:, :: max(1, len(apart) // 60)].astype(float) ** 2
    centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    axes, sizes, _ = np.linalg.svd(centred, full_matrices=False)
    at = axes[:, :2] * np.sqrt(sizes[:2]) * np.where(axes[0, :2] < 0, -1, 1)
    return np.asarray(at * apart.mean() / _pairwise_distances(at).mean())


def _pairwise_distances(at: Array) -> Array:
    import numpy as np

    x, y = at.astype(np.float32).T
    return np.asarray(np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2) + 1e-6)


def _stress(at: Array, apart: Array) -> float:
    return float((((_pairwise_distances(at) - apart) / (apart + 1)) ** 2).sum())


def _majorised(at: Array, apart: Array, power: int) -> Array:
    """Stress majorisation. The higher the power, the more that neighbours count against far-off cities."""
    import numpy as np

    for exponent in (1, power):
        weight = (apart + np.eye(len(at), dtype=np.float32)) ** -exponent
        np.fill_diagonal(weight, 0)
        total, wanted = weight.sum(1)[:, None], weight * apart
        at = at.astype(np.float32)
        for _ in range(ROUNDS // 2):
            push = wanted / _pairwise_distances(at)
            at = 0.1 * at + 0.9 * (weight @ at + push.sum(1)[:, None] * at - push @ at) / total
    return at


def _spread_out(at: Array, ends: Array, room: float) -> Array:
    """Push cities off each other, and off routes that are not theirs."""
    import numpy as np

    for turn in range(40):
        gaps = _pairwise_distances(at)
        push = np.maximum(room - gaps, 0) / gaps
        np.fill_diagonal(push, 0)
        move = 0.5 * (push.sum(1)[:, None] * at - push @ at)
        if turn < 30 and len(at) * len(ends) < 400_000:
            city, link, step = _too_near(at, ends, 0.6 * room)
            for who, share in ((city, 0.3), (ends[link, 0], -0.15), (ends[link, 1], -0.15)):
                np.add.at(move, who, share * step)
        size = np.hypot(*move.T)[:, None]
        if size.max() < room / 100:
            break
        at = at + move * np.minimum(1, room / 2 / (size + 1e-9))
    return at


def _too_near(at: Array, ends: Array, room: float) -> tuple[Array, Array, Array]:
    """The cities that crowd a link, those links, and the step that would clear each."""
    import numpy as np

    points = at[:, 0] + 1j * at[:, 1]
    start, span = points[ends[:, 0]], points[ends[:, 1]] - points[ends[:, 0]] + 1e-6
    seen = (points[:, None] - start) / span  # along the link, and across it
    across = seen.imag * abs(span)
    city, link = np.nonzero((abs(across) < room) & (seen.real > 0.02) & (seen.real < 0.98))
    step = (np.copysign(room, across[city, link]) - across[city, link]) * 1j * span[link] / abs(span[link])
    return city, link, np.column_stack([step.real, step.imag])


def _uncrossed(at: Array, ends: Array, room: float) -> Array:
    """Move a city a little way wherever that undoes a crossing and crowds nothing."""
    import numpy as np

    def faults(at: Array) -> float:
        crowded = (
            len(_too_near(at, ends, 0.4 * room)[0]) + (_pairwise_distances(at) < 0.9 * room).sum() - len(at)
        )
        return float(crossed(at, ends).sum() / 2 + crowded)

    turns = np.radians(range(0, 360, 30))
    steps = [far * room * np.array([np.cos(turn), np.sin(turn)]) for far in (0.6, 1.2, 2) for turn in turns]
    for city in np.unique(ends[crossed(at, ends).any(0)])[:24]:
        alone = (np.arange(len(at)) == city)[:, None]
        at = min([at, *(at + alone * step for step in steps)], key=faults)
    return at


def crossed(at: Array, ends: Array) -> Array:
    """For each two links, whether they cross."""
    start, span = at[ends[:, 0]], at[ends[:, 1]] - at[ends[:, 0]]
    side = span[:, :1] * (at[:, 1] - start[:, 1:]) - span[:, 1:] * (at[:, 0] - start[:, :1])
    side[range(len(ends)), ends.T] = 0
    astride: Array = side[:, ends[:, 0]] * side[:, ends[:, 1]] < 0
    return astride & astride.T


def _rotated_to_landscape(at: Array) -> Array:
    """Rotated to fill a wide screen as well as it can."""
    import numpy as np

    points = at[:, 0] + 1j * at[:, 1]
    turns = [points * np.exp(1j * np.radians(angle)) for angle in range(0, 180, 3)]
    best = min(turns, key=lambda turned: max(np.ptp(turned.real), 1.6 * np.ptp(turned.imag)))
    flat = np.column_stack([best.real - best.real.min(), best.imag - best.imag.min()])
    return np.asarray(flat * WIDTH / flat.max())
