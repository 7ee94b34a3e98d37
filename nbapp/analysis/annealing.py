"""Simulated annealing over a set of tracks. With many tickets this finds good plans long before branching does."""

import random
from collections.abc import Collection
from math import log
from time import monotonic

from nbapp.analysis.plans import ScoreProblem, TrackPlan
from nbapp.board.map import Track

START_TEMPERATURE = 0.04
"""The typical loss that is accepted at first, as a share of the score."""


def anneal(problem: ScoreProblem, plan: TrackPlan, deadline: float) -> TrackPlan:
    """Each step adds a few tracks and removes others to stay within the trains."""
    rng, began, steps = random.Random(0), monotonic(), 50 * len(problem.prizes) ** 2
    at: dict[int, list[Track]] = {}
    for track in problem.shortest.values():
        for city in track.ends:
            at.setdefault(city, []).append(track)
    laid = best = {track.link: track for track in plan.tracks}
    score = most = _worth(problem, laid.values())
    temperature = START_TEMPERATURE * score
    for step in range(steps if laid else 0):
        if (now := monotonic()) >= deadline:
            break
        tried = dict(laid)
        city = rng.choice(rng.choice(list(laid.values())).ends)
        for _ in range(rng.randint(1, 3)):
            track = rng.choice(at[city])
            tried.setdefault(track.link, track)
            city = sum(track.ends) - city
        while sum(track.spaces for track in tried.values()) > problem.trains:
            del tried[rng.choice(list(tried))]
        cooled = max(step / steps, (now - began) / (deadline - began))
        if tried and (worth := _worth(problem, tried.values())) >= score + temperature * (1 - cooled) * log(
            1 - rng.random()
        ):
            laid, score = tried, worth
            if score > most:
                best, most = laid, score
    return problem.plan(best.values())


def _worth(problem: ScoreProblem, tracks: Collection[Track]) -> int:
    """A plan's score but for a constant, several times as fast as `ScoreProblem.plan`."""
    piece: dict[int, list[int]] = {}
    for track in tracks:
        a, b = track.ends
        small, large = sorted((piece.setdefault(a, [a]), piece.setdefault(b, [b])), key=len)
        if small is not large:
            large += small
            for city in small:
                piece[city] = large
    joined = sum(
        [prize for (a, b), prize in problem.prizes.items() if a in piece and piece[a] is piece.get(b)]
    )
    return joined + sum(problem.map.points[track.spaces] for track in tracks)
