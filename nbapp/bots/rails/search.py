"""The expert: it searches for a better plan than the planner's, and plays out what it cannot see."""

from __future__ import annotations

import random
from functools import cached_property, lru_cache
from math import tanh
from typing import Any

from nbapp.bots.rails.card_needs import CardNeeds, hand_before_turn
from nbapp.bots.rails.options import candidates, move_key
from nbapp.bots.rails.plan import Plan, make_plan
from nbapp.bots.rails.policy import decide, plan_for, turns_left
from nbapp.bots.rails.rollout import Rollouts, SampleMean
from nbapp.bots.rails.scored_plan import PlanEvaluator
from nbapp.bots.rails.solo.decision import SoloDecision
from nbapp.bots.rails.tickets import rank_choices
from nbapp.games.protocol import Move
from nbapp.games.rails.moves import Keep
from nbapp.games.rails.view import RailView

BUDGET = 250

# The units that a piece of work counts as: a plan weighed, a guess at one opponent, an imagined move, and
# black's part in one. On a map of more links than usual, all count for more.
PLAN, GUESS, MOVE, BLACK = 0.25, 1.0, 0.07, 0.10
USUAL_LINKS = 80
CHANGE, MOST_CHANGES = 0.17, 120
"""In solo: the units for a change to a plan, and the changes after which plans stop getting better."""

RIVALS = 4
"""The moves tried against the one that the plan suggests."""
ROUNDS = 12
"""Roll-outs that cannot be repeated so often would show only noise."""


def expert(view: RailView, moves: list[Move], rng: random.Random, budget: int = BUDGET) -> Move:
    """`budget` is in units a turn. It is counted in work and not in time, so that a game repeats."""
    return Search(view, moves, rng, budget).best_move()


def best_plan(view: RailView, budget: int = BUDGET) -> Plan:
    """The plan behind the expert's move, for the coach to explain it by."""
    return Search(view, [], random.Random(0), budget).climb()


@lru_cache(maxsize=8)
def _best_plan(plan: Plan, hand: tuple[tuple[str, int], ...], turns: float, most: int) -> tuple[Plan, int]:
    evaluator = PlanEvaluator(plan, dict(hand), turns)
    return evaluator.climb(most).plan, evaluator.weighed


class Search:
    """One decision."""

    def __init__(self, view: RailView, moves: list[Any], rng: random.Random, budget: float) -> None:
        self.view, self.moves, self.rng = view, moves, rng
        self.budget = budget / max(1, len(view.map.links) / USUAL_LINKS)
        self.plan = plan_for(view)
        self.turns = turns_left(view, self.plan)
        share = 1 if view.offer and view.offer.first else 0.6 if view.step == "turn" else 0.3
        self.left = self.budget * share
        """A turn may hold two decisions, and they share its budget. A tenth is left for an overrun."""

    def best_move(self) -> Move:
        view = self.view
        if len(self.moves) == 1 or view.step in ("tunnel", "block"):
            return decide(view, self.plan, self.moves)
        if view.rules.blocker:
            return self._solo_move()
        if view.step == "keep":
            choices, self.plan = self._tickets()
            return self._play_out(choices)
        self.plan = self.climb()
        move = decide(view, self.plan, self.moves)
        if self._affords(RIVALS + 1):
            return self._play_out(candidates(view, self.moves, RIVALS + 1, self.plan))
        return move

    def climb(self) -> Plan:
        """A second card is drawn for the plan of the first, so that one search serves both."""
        view, hand = self.view, hand_before_turn(self.view)
        if view.rules.blocker:
            return self._alone.turn.plan
        most = int(min(self.budget / 3, 12 + self.budget / 20) / PLAN)  # plans soon stop getting better
        plan, weighed = _best_plan(self.plan, tuple(hand.items()), self.turns, most)
        self.left -= PLAN * weighed * (view.step == "turn")
        return plan

    def _tickets(self) -> tuple[list[Move], Plan]:
        """The planner's favourite choices, ranked again with the plans that they lead to, and the best plan."""
        view, link_costs = self.view, self.plan.link_costs
        ranked = rank_choices(view, self.plan, [move.tickets for move in self.moves], self.turns)
        close = [(worth, kept) for worth, kept in ranked[: RIVALS + 1] if worth > ranked[0][0] - 10]
        most, found = int(0.4 * self.left / PLAN / len(close)) * (len(close) > 1), []
        for worth, kept in close:
            plan = make_plan(link_costs.stats, link_costs.position, link_costs.seat, view.tickets + kept)
            evaluator = PlanEvaluator(plan, view.hand, self.turns)
            scored = evaluator.climb(most)
            found.append((worth + 2 * scored.value, Keep(kept), scored.plan))
            self.left -= PLAN * evaluator.weighed
        found.sort(key=lambda each: -each[0])
        return [move for _, move, _ in found[:3]], found[0][2]

    @cached_property
    def _alone(self) -> SoloDecision:
        return SoloDecision(self.view, int(min(MOST_CHANGES, self.budget / 2)))

    def _solo_move(self) -> Move:
        """Roll-outs add nothing to the solo search, but for a house rule that only they can see."""
        view = self.view
        move = self._alone.best_move(self.moves)
        self.left -= CHANGE * self._alone.tried
        if view.step == "keep" or view.rules.house.hooks.keys().isdisjoint(("bonus", "block")):
            return move
        self.plan = self._alone.turn.plan
        rivals = [m for m in candidates(view, self.moves, RIVALS, self.plan) if move_key(m) != move_key(move)]
        return self._play_out([move, *rivals])

    @property
    def _per_move(self) -> float:
        return MOVE + BLACK * self.view.rules.blocker

    def _affords(self, moves: int) -> bool:
        """Whether the end is near enough for so many moves to be played out often enough."""
        needs, players = CardNeeds(self.plan, self.view.hand, self.turns), len(self.view.hand_sizes)
        turns = min(self.turns, len(needs.items) + max(0, needs.short - needs.wilds) / 2 + 1)
        rollout = self._per_move * (1.7 * players * turns + 4)
        return ROUNDS * (moves * rollout + GUESS * (players - 1)) <= self.left

    def _play_out(self, moves: list[Move]) -> Move:
        """The first move, unless another does clearly better. Those that fall behind are dropped early."""
        move, *rivals = moves
        if not rivals or not self._affords(len(moves)):
            return move
        rollouts, guess = Rollouts(self.view, moves, self.rng), GUESS * (len(self.view.hand_sizes) - 1)
        self.left -= 5 * guess  # the first guess starts from nothing
        gains: dict[Move, SampleMean] = {}
        rounds, costliest = 0, 0.0
        while rivals and self.left > costliest:
            before = rollouts.played
            rollouts.round([move, *rivals])
            cost = self._per_move * (rollouts.played - before + 4 * (len(rivals) + 1)) + guess
            rounds, costliest, self.left = rounds + 1, max(costliest, cost), self.left - cost
            if rounds >= 4:
                gains = {other: self._gain(rollouts, other, move) for other in rivals}
                rivals = [other for other in rivals if gains[other].value + gains[other].error > 0.5]
                if rounds >= 8 and any(gain.value > 3 * gain.error + 0.5 for gain in gains.values()):
                    break
        sure = {other: gain.value - gain.error for other, gain in gains.items() if gain.value > gain.error}
        return max(sure, key=sure.__getitem__, default=move)

    def _gain(self, rollouts: Rollouts, move: Move, over: Move) -> SampleMean:
        """Against opponents, points matter most where they decide the game."""
        if self.view.rules.blocker:
            return rollouts.gain(move, over)
        worth = [[0.3 * m + 15 * tanh(m / 10) for m in rollouts.margins[each]] for each in (move, over)]
        return SampleMean.of([a - b for a, b in zip(*worth, strict=False)])
