"""Monte Carlo roll-outs: sampled games played to their end, with the planner in every seat."""

from __future__ import annotations

import random
from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean
from typing import NamedTuple

from nbapp.bots.rails.policy import decide, plan_for, preferred_moves
from nbapp.bots.rails.sampler import StateSampler
from nbapp.bots.rails.weights import Weights
from nbapp.games.chance import Chance, roll
from nbapp.games.protocol import Move
from nbapp.games.rails.state import RailState
from nbapp.games.rails.view import RailView

MOST_MOVES = 1500
"""A roll-out that goes on longer is scored as it stands."""


class SampleMean(NamedTuple):
    value: float
    error: float
    """The standard error; infinite from one sample."""

    @staticmethod
    def of(samples: Sequence[float]) -> SampleMean:
        mean, count = fmean(samples), len(samples)
        spread = sum([(sample - mean) ** 2 for sample in samples])
        return SampleMean(mean, sqrt(spread / (count - 1) / count) if count > 1 else inf)


class PairedChance(Chance):
    """Common random numbers: two lines of play meet the same chance where they can, and so differ by the move."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.seed, self.mover, self.turn = seed, "", 0
        self.picks: dict[str, int] = {}

    def below(self, stream: str, limit: int) -> int:
        stream = f"{stream} {self.turn if stream == 'blocker' else self.mover}"
        number = self.picks[stream] = self.picks.get(stream, 0) + 1
        # Scaled, not divided, so that nearly the same bag gives nearly always the same card.
        return roll(self.seed, stream, number) * limit >> 128

    def play(self, state: RailState, move: Move) -> None:
        self.mover, self.turn = f"{state.steps[-1].seat} {move.kind}", state.turns
        state.apply(move, self)


def planners_move(state: RailState, weights: Weights | None = None) -> Move:
    """As the planner would move, but without listing every legal move where that can be helped."""
    kind, seat, _ = state.steps[-1]
    view = state.view(seat, ())
    plan = plan_for(view, weights)
    if kind in ("turn", "second_card"):
        for preferred in preferred_moves(view, plan):
            if state.why_not(preferred) is None:
                return preferred
    return decide(view, plan, state.moves())


class Rollouts:
    """Paired roll-outs of a few legal moves: in each round, all meet the same hidden cards and the same luck."""

    def __init__(self, view: RailView, moves: Sequence[Move], rng: random.Random) -> None:
        self.sampler, self.rng = StateSampler(view, rng), rng
        self.scores: dict[Move, list[int]] = {move: [] for move in moves}
        self.margins: dict[Move, list[int]] = {move: [] for move in moves}
        """Over the best opponent. Played alone, that is the score."""
        self.played = 0
        """Moves played so far: the measure of the work done."""

    def round(self, moves: Sequence[Move] | None = None) -> None:
        """One more roll-out of every move, or of those still worth it. A move left out must stay out."""
        sampled, seed = self.sampler.state(), self.rng.getrandbits(48)
        for move in moves or self.scores:
            state, chance, most = sampled.copy(), PairedChance(seed), self.played + MOST_MOVES
            chance.play(state, move)
            self.played += 1
            while state.steps and self.played < most:
                chance.play(state, planners_move(state))
                self.played += 1
            totals = [result.total for result in state.results()]
            score = totals.pop(self.sampler.seat)
            self.scores[move].append(score)
            self.margins[move].append(score - max(totals, default=0))

    def score(self, move: Move) -> SampleMean:
        return SampleMean.of(self.scores[move])

    def gain(self, move: Move, over: Move) -> SampleMean:
        """How much better one move's margin is than another's, in the rounds that both played."""
        return SampleMean.of([a - b for a, b in zip(self.margins[move], self.margins[over], strict=False)])
