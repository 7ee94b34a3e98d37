"""The expert: it searches for a better plan, for blocks that pay, and through the end of the game."""

from __future__ import annotations

import random
from collections import defaultdict
from functools import lru_cache
from math import tanh
from typing import Any

from nbapp.bots.rails.imagine import Imagination
from nbapp.bots.rails.options import candidates
from nbapp.bots.rails.outlook import Judge, Outlook
from nbapp.bots.rails.plan import Plan, make_plan
from nbapp.bots.rails.policy import decide, plan_for, turns_left
from nbapp.bots.rails.rollout import Mean, Trial
from nbapp.bots.rails.shopping import Shopping
from nbapp.bots.rails.tickets import rank_choices
from nbapp.games.protocol import Move
from nbapp.games.rails.cards import LOCOMOTIVE
from nbapp.games.rails.moves import Claim, Keep
from nbapp.games.rails.view import View

BUDGET = 250
X = dict(block=1, end=6, keep=1, harm=0.8, edge=1.0, guesses=6)

# What each piece of work is counted as, in units, on a map of up to USUAL_LINKS links.
PLAN, GUESS, MOVE, BLACK_MOVE = 0.25, 1.0, 0.07, 0.15
USUAL_LINKS = 80


def expert(view: View, moves: list[Move], rng: random.Random, budget: int = BUDGET) -> Move:
    """`budget` is in units a turn. It is counted in work and not in time, so that a game repeats."""
    if len(moves) == 1 or view.step in ("tunnel", "block"):
        return decide(view, plan_for(view), moves)
    return _Search(view, moves, rng, budget / max(1, len(view.map.links) / USUAL_LINKS)).best_move()


def best_plan(view: View, budget: int = BUDGET) -> Plan:
    """The plan behind the expert's move, for the coach to explain it by."""
    return (
        _Search(view, [], random.Random(0), budget / max(1, len(view.map.links) / USUAL_LINKS))
        ._climb()[1]
        .plan
    )


@lru_cache(maxsize=8)
def _best_plan(
    plan: Plan, hand: tuple[tuple[str, int], ...], turns: float, most: int
) -> tuple[Judge, Outlook, int]:
    judge = Judge(plan, dict(hand), turns)
    return judge, judge.climb(most), judge.weighed


class _Search:
    def __init__(self, view: View, moves: list[Any], rng: random.Random, budget: float) -> None:
        self.view, self.moves, self.rng, self.budget = view, moves, rng, budget
        self.plan = plan_for(view)
        self.turns = turns_left(view, self.plan)
        first_deal = view.offer and view.offer.first
        self.left = budget * (1 if first_deal else 0.7 if view.step == "turn" else 0.3)
        """A turn may hold two decisions, and they share its budget."""

    def best_move(self) -> Move:
        view = self.view
        if view.step == "keep":
            return self._play_out(self._tickets(), self.plan)
        judge, outlook, weighed = self._climb()
        move = decide(view, outlook.plan, self.moves)
        if view.step == "turn":
            self.left -= weighed * PLAN
            move = self._block(judge, outlook) or move
        return self._play_out(move, outlook.plan)

    def _climb(self) -> tuple[Judge, Outlook, int]:
        """A second card is drawn for the plan of the first, so that one search serves both."""
        view, hand = self.view, self.view.hand.copy()
        if view.step == "second_card":
            drawn = (event for event in reversed(view.events) if event["type"] in ("take", "draw"))
            if event := next(drawn, None):
                hand[event["card"]] -= 1
        return _best_plan(self.plan, tuple(hand.items()), self.turns, int(0.2 * self.budget / PLAN))

    def _tickets(self) -> Move:
        """Of the planner's favourite choices, the one that leads to the best plan."""
        view, ground = self.view, self.plan.ground
        ranked = rank_choices(view, self.plan, [move.tickets for move in self.moves], self.turns)
        close = [(worth, kept) for worth, kept in ranked[:4] if worth > ranked[0][0] - 10]
        if len(close) == 1 or not X["keep"]:
            return Keep(close[0][1])
        most, weighed = int(0.5 * self.left / PLAN / len(close)), []
        for worth, kept in close:
            plan = make_plan(ground.survey, view.position, ground.seat, view.tickets + kept)
            judge = Judge(plan, view.hand, self.turns)
            weighed.append((worth + 2 * judge.climb(most).value, kept))
            self.left -= judge.weighed * PLAN
        return Keep(max(weighed, key=lambda pair: pair[0])[1])

    def _block(self, judge: Judge, outlook: Outlook) -> Move | None:
        """The claim that harms the opponents by more than it costs, if there is one."""
        view, ground = self.view, self.plan.ground
        claims = {
            track.link: move
            for move in self.moves
            if isinstance(move, Claim) and move.paid.get(LOCOMOTIVE, 0) <= 1
            for track in [view.map.track(move.cities, move.track)]
        }
        if judge.alone or self.turns <= 1 or not claims or not X["block"]:
            return None
        best, best_gain = None, X["edge"]
        for link, harm in self._harms(claims).items():
            given = outlook.given | {link}
            if X["harm"] * harm > best_gain and ground.fits(given):
                self.left -= PLAN
                gain = X["harm"] * harm - max(0, outlook.value - judge.vary(given, outlook.avoided).value)
                if gain > best_gain:
                    best, best_gain = claims[link], gain
        return best

    def _harms(self, claims: dict[int, Claim]) -> dict[int, float]:
        """What the loss of each link would cost an opponent, on average over guesses at its tickets and hand."""
        view, me, survey = self.view, self.plan.ground.seat, self.plan.ground.survey
        rivals = [seat for seat, held in enumerate(view.position.held) if seat != me and held]
        if not rivals:
            return {}
        imagination, floor = Imagination(view, self.rng), self.left - 0.25 * self.budget
        harms: dict[int, float] = defaultdict(float)
        guesses = 0
        while guesses < X["guesses"] and self.left > floor:
            state = imagination.state()
            guesses += 1
            self.left -= GUESS * len(rivals) * (4 if guesses == 1 else 1)
            for seat in rivals:
                plan = make_plan(survey, view.position, seat, state.tickets[seat])
                hand, turns = state.hands[seat], turns_left(state.view(seat, ()), plan)
                links = [i.track.link for i in Shopping(plan, hand, turns).items if i.track.link in claims]
                before = Judge(plan, hand, turns).value(plan) if links else 0
                for link in links:
                    position = view.position.claim(
                        me, view.map.track(claims[link].cities, claims[link].track)
                    )
                    after = make_plan(survey, position, seat, state.tickets[seat])
                    harms[link] += max(0, before - Judge(after, hand, turns).value(after))
                self.left -= PLAN * (1 + len(links))
        return {link: harm / guesses / len(imagination.rivals) for link, harm in harms.items()}

    def _play_out(self, move: Move, plan: Plan) -> Move:
        """Near the end, roll-outs are short enough to tell moves apart. One must beat `move` clearly to replace it."""
        view = self.view
        players = len(view.hand_sizes)
        shopping = Shopping(plan, view.hand, self.turns)
        turns = min(self.turns, len(shopping.items) + max(0, shopping.short - shopping.wilds) / 2 + 1)
        per_move = MOVE + BLACK_MOVE * view.rules.blocker
        per_rollout = per_move * (1.7 * players * turns + 4)
        if turns > X["end"] or self.left < 3 * 8 * per_rollout:
            return move
        rivals = [other for other in candidates(view, self.moves, 5, plan) if other != move]
        trial, rounds = Trial(view, [move, *rivals], self.rng), 0
        self.left -= 3 * GUESS * (players - 1)
        gains: dict[Move, Mean] = {}
        while rivals and self.left > (len(rivals) + 1) * per_rollout:
            played = trial.played
            trial.round([move, *rivals])
            rounds += 1
            self.left -= (trial.played - played + 3 * (len(rivals) + 1)) * per_move + GUESS * (players - 1)
            if rounds >= 4:
                gains = {other: self._gain(trial, other, move) for other in rivals}
                rivals = [other for other in rivals if gains[other].value + gains[other].error > 0.5]
                if rounds >= 8 and any(gain.value > 3 * gain.error + 0.5 for gain in gains.values()):
                    break
        sure = {other: gain.value - gain.error for other, gain in gains.items() if gain.value > gain.error}
        return max(sure, key=sure.__getitem__, default=move)

    def _gain(self, trial: Trial, move: Move, over: Move) -> Mean:
        """Against opponents, points matter most where they decide the game."""
        if self.view.rules.blocker:
            return trial.gain(move, over)
        worth = [[0.3 * m + 15 * tanh(m / 10) for m in trial.margins[each]] for each in (move, over)]
        return Mean.of([a - b for a, b in zip(*worth, strict=False)])
