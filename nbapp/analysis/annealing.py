"""Improving a plan by trial and error. With many tickets this finds good plans long before branching does."""

import random
from collections.abc import Collection
from math import log
from time import monotonic

from nbapp.analysis.plans import Puzzle, TrackPlan
from nbapp.board.map import Track

HEAT = 0.04
"""The usual loss put up with at first, as a share of the score."""


def anneal(puzzle: Puzzle, plan: TrackPlan, deadline: float) -> TrackPlan:
    """Lay a few tracks and lift others to pay for them, putting up with a loss less and less often."""
    rng, began, steps = random.Random(0), monotonic(), 50 * len(puzzle.prizes) ** 2
    at: dict[int, list[Track]] = {}
    for track in puzzle.shortest.values():
        for city in track.ends:
            at.setdefault(city, []).append(track)
    laid = best = {track.link: track for track in plan.tracks}
    score = most = _worth(puzzle, laid.values())
    heat = HEAT * score
    for step in range(steps if laid else 0):
        if (now := monotonic()) >= deadline:
            break
        tried = dict(laid)
        city = rng.choice(rng.choice(list(laid.values())).ends)
        for _ in range(rng.randint(1, 3)):
            track = rng.choice(at[city])
            tried.setdefault(track.link, track)
            city = sum(track.ends) - city
        while sum(track.spaces for track in tried.values()) > puzzle.trains:
            del tried[rng.choice(list(tried))]
        cooled = max(step / steps, (now - began) / (deadline - began))
        if tried and (worth := _worth(puzzle, tried.values())) >= score + heat * (1 - cooled) * log(
            1 - rng.random()
        ):
            laid, score = tried, worth
            if score > most:
                best, most = laid, score
    return puzzle.plan(best.values())


def _worth(puzzle: Puzzle, tracks: Collection[Track]) -> int:
    """A plan's score but for a constant, several times as fast as `Puzzle.plan`."""
    piece: dict[int, list[int]] = {}
    for track in tracks:
        a, b = track.ends
        small, large = sorted((piece.setdefault(a, [a]), piece.setdefault(b, [b])), key=len)
        if small is not large:
            large += small
            for city in small:
                piece[city] = large
    joined = sum(
        [prize for (a, b), prize in puzzle.prizes.items() if a in piece and piece[a] is piece.get(b)]
    )
    return joined + sum(puzzle.map.points[track.spaces] for track in tracks)
