"""Lesson 5: guess a chance, simulate it, then count it exactly."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from math import comb, factorial, perm
from random import Random
from typing import Any

from nbapp.analysis.odds import DEALS, dead_deals
from nbapp.english import count, listing
from nbapp.features.lessons.board_tasks import TownsTask, classroom
from nbapp.features.lessons.lesson import Earlier, Lesson
from nbapp.features.lessons.tasks import (
    BoardTask,
    Draft,
    InvalidAnswer,
    MultipleChoice,
    NumberTask,
    Task,
    WrongAnswer,
    typed_number,
)
from nbapp.figures.lessons import Scene, running_share
from nbapp.games.rails.pairing import most_pairs, why_invalid

LESSON = Lesson(
    5,
    "How often is a deal dead?",
    "Probability, simulation and counting",
    goals=(
        "Estimate a chance by simulation.",
        "See that more trials give a steadier estimate.",
        "Count the outcomes to get the exact chance.",
    ),
    opening="Ask: a game sometimes deals cards that cannot be played. How could its designer find out how often?",
    closing="List everyone’s share after 10 deals, and after 1,000. Which list varies more? Why count at all?",
    spoilers=("Tickets", "Maps"),
)
STRICT, USUAL = DEALS["dead_three_ticket"], DEALS["dead_first_deal"]
ENOUGH, MOST = 1000, 20_000
MILESTONES = (10, 100, ENOUGH)
NO_REPEATS = "No ticket may be made twice: Birch–Elm and Elm–Birch are the same ticket."


@LESSON.step("Bad partners", 4)
def partners(_earlier: Earlier) -> Task:
    board, red = classroom(), "Fir"
    bad = [blue for blue in board.cities if why_invalid(board, red, blue)]

    def check(towns: list[str]) -> None:
        for town in towns:
            if town not in bad:
                raise WrongAnswer(f"{red} and {town} make a valid ticket: no single link joins them.")
        if missing := [town for town in bad if town not in towns and town != red]:
            raise WrongAnswer(
                f"You have missed {count(len(missing), 'neighbour')} of {red}. Follow each link from it."
            )
        if red not in towns:
            raise WrongAnswer("You have all the neighbours. But every town has a blue card, even this one.")

    return TownsTask(
        tell="Every town has one red card and one blue card. A ticket is one of each. "
        "It is invalid if the two towns are the same, or are neighbours.",
        ask=f"You hold the red {red}. Which blue cards would make an invalid ticket?",
        scene=Scene(board, red=[red], numbers={}),
        solution=bad,
        check=check,
        why=f"{red} itself, and its {len(bad) - 1} neighbours: {len(bad)} of the {len(board.cities)} blue cards.",
    )


@LESSON.step("A dead deal", 5)
def one_deal(_earlier: Earlier) -> Task:
    board, reds, blues = classroom(), ("Birch", "Elm", "Larch"), ("Ash", "Damson", "Fir")
    fits = {red: [blue for blue in blues if not why_invalid(board, red, blue)] for red in reds}
    fussy = [red for red in reds if len(fits[red]) == 1]
    most = most_pairs(board, reds, blues, len(reds))
    return NumberTask(
        tell=f"You are dealt red {listing(reds)}, and blue {listing(blues)}. Each card can be used only once.",
        ask="How many valid tickets can you make at the same time?",
        unit="tickets",
        right=most,
        most=len(reds),
        mistakes={len(reds): f"Try it. Which blue cards can {fussy[0]} go with? And {fussy[1]}?"},
        hint=f"Start with {fussy[0]}, then find a partner for {reds[-1]}.",
        why=f"{listing(fussy)} both need {fits[fussy[0]][0]}, and only one can have it. "
        f"Under the three-ticket rule you must make {STRICT.wanted}. This deal cannot, so it is dead.",
        scene=Scene(board, red=reds, blue=blues, numbers={}),
    )


@LESSON.step("Guess", 2)
def guess(_earlier: Earlier) -> Task:
    return NumberTask(
        tell=f"Shuffle, and deal {STRICT.cards} red and {STRICT.cards} blue cards. "
        f"The deal is dead if it cannot make {STRICT.wanted} valid tickets. {NO_REPEATS}",
        ask="Guess: out of 100 deals, how many are dead?",
        unit="deals in 100",
        most=100,
        why="Any guess is fine. Next you will test it.",
        scene=Scene(classroom(), numbers={}),
    )


@dataclass(kw_only=True)
class DealingTask(BoardTask):
    """The draft holds the latest red cards and blue cards, then (deals, dead) counts as the sample grew."""

    guess: int | None
    rng: Random = field(default_factory=Random)

    repeatable = True
    by_hand = "Use the computer, and write down the share that is dead."

    def options(self, draft: Draft) -> Sequence[str]:
        return [f"Deal {size:,}" for size in (1, *MILESTONES)]

    @staticmethod
    def counts(draft: Draft) -> Sequence[int]:
        return draft[-1] if draft else (0, 0)

    def pick(self, draft: Draft, item: Any) -> Draft:
        if item not in self.options(draft):
            raise InvalidAnswer(f"Choose {listing(self.options(draft), 'or')}.")
        board, points, (dealt, dead) = self.scene.board, draft[2:], self.counts(draft)
        goal = min(MOST, dealt + int(item.split()[1].replace(",", "")))
        if dealt == goal:
            raise InvalidAnswer(f"{MOST:,} deals are plenty.")
        while dealt < goal:
            reds, blues = (sorted(self.rng.sample(board.cities, STRICT.cards)) for _ in range(2))
            dealt, dead = dealt + 1, dead + (most_pairs(board, reds, blues, STRICT.wanted) < STRICT.wanted)
            if dealt in (goal, *MILESTONES) or not points or dealt > 1.1 * points[-1][0]:
                points.append([dealt, dead])
        return [reds, blues, *points]

    def complete(self, draft: Draft) -> bool:
        return self.counts(draft)[0] >= ENOUGH

    def status(self, draft: Draft) -> str:
        if not draft:
            return ""
        dealt, dead = self.counts(draft)
        verdict = self._verdict(draft[0], draft[1])
        passed = (
            f"After {size:,}: {found / size:.1%}.\n" for size, found in draft[2:-1] if size in MILESTONES
        )
        return (
            f"Last deal: red {listing(draft[0])}; blue {listing(draft[1])}. It is {verdict}.\n"
            f"{''.join(passed)}So far: {dead:,} dead out of {dealt:,}, or {dead / dealt:.1%}."
        )

    def _verdict(self, reds: Sequence[str], blues: Sequence[str]) -> str:
        board = self.scene.board
        if most_pairs(board, reds, blues, STRICT.wanted) == STRICT.wanted:
            return "alive"
        for order in permutations(blues):
            if not any(why_invalid(board, red, blue) for red, blue in zip(reds, order, strict=True)):
                return "dead: it would need the same ticket twice"
        return "dead"

    def picture(self, draft: Draft) -> Scene:
        return self.scene._replace(red=draft[0], blue=draft[1]) if draft else self.scene

    def figure(self, draft: Draft) -> dict[str, Any]:
        return running_share(draft[2:], None if self.guess is None else self.guess / 100)


@LESSON.step("Simulate", 8)
def simulate(earlier: Earlier) -> Task:
    return DealingTask(
        tell=f"Let the computer deal. Start with one deal at a time, and check a few yourself. {NO_REPEATS}",
        ask=f"Watch the share of dead deals. Go on until you have {ENOUGH:,} deals.",
        guess=typed_number(earlier.get("guess", [])),
        scene=Scene(classroom(), numbers={}),
        blanks=[f"After {size:,} deals" for size in MILESTONES],
        why="The share jumps about at first, then settles. Your neighbour’s will be close to yours, "
        "but not the same. A simulation gives an estimate. To be exact, we must count.",
    )


@LESSON.step("Count the bad pairs", 6)
def bad_pairs(_earlier: Earlier) -> Task:
    board = classroom()
    towns, links, (dead, deals) = len(board.cities), len(board.links), dead_deals(board, 1, 1)
    both_ways = "Red Ash with blue Elm is one pair. Red Elm with blue Ash is another."
    return NumberTask(
        tell=f"Start small: one red card and one blue. There are {towns} × {towns} = {deals} pairs. "
        f"The map has {links} links.",
        ask=f"How many of the {deals} pairs are invalid?",
        unit="pairs",
        right=dead,
        mistakes={
            towns: "Those are the pairs of a town with itself. Neighbours are invalid too.",
            links: f"Each link spoils more than one pair. {both_ways}",
            towns + links: f"Nearly. {both_ways}",
            2 * links: "Those are the neighbours. What about a town with itself?",
            deals - dead: "That is how many are valid.",
        },
        hint="Count the pairs of a town with itself. Then count the pairs that each link spoils.",
        why=f"{towns} pairs of a town with itself, and 2 for each link: {towns} + 2 × {links} = {dead}. "
        f"So the chance is {dead} out of {deals}, or {dead / deals:.1%}.",
        scene=Scene(board, red=["Ash"], blue=["Elm"], numbers={}),
    )


@LESSON.step("Count the hands", 6)
def hands(_earlier: Earlier) -> Task:
    board, cards = classroom(), STRICT.cards
    towns = len(board.cities)
    ordered = perm(towns, cards)
    product = " × ".join(str(towns - i) for i in range(cards))
    return NumberTask(
        tell=f"Now take {cards} cards from the {towns} red ones. Their order does not matter.",
        ask="How many different red hands are there?",
        unit="hands",
        right=comb(towns, cards),
        mistakes={
            towns * cards: "Multiply the choices for each card; do not add them.",
            towns**cards: "A card cannot be dealt twice. How many are left for the second card?",
            ordered: f"That counts each hand once for every order. How many orders do {cards} cards have?",
            ordered // cards: f"{cards} cards have more than {cards} orders. List them: ABC, ACB…",
        },
        hint=f"There are {product} ways to deal them in order. Each hand turns up several times among those.",
        why=f"{product} = {ordered:,} ways in order. Each hand has {factorial(cards)} orders, "
        f"so divide by {factorial(cards)}.",
        scene=Scene(board, red=board.cities[:cards], numbers={}),
    )


@LESSON.step("The exact chance", 5)
def exact(earlier: Earlier) -> Task:
    board = classroom()
    each = comb(len(board.cities), STRICT.cards)
    dead, deals = dead_deals(board, STRICT.cards, STRICT.wanted)
    guessed = typed_number(earlier.get("guess", []))
    dealt, found = DealingTask.counts(earlier.get("simulate", []))
    yours = f" You guessed {guessed}%." * (guessed is not None)
    yours += f" Your simulation gave {found / dealt:.1%}." if dealt else ""
    return NumberTask(
        tell="There are as many blue hands as red hands. A deal is any red hand with any blue hand.",
        ask="How many different deals are there?",
        unit="deals",
        right=deals,
        mistakes={
            each: "That is the red hands alone. Each of them can come with any blue hand.",
            2 * each: "Each red hand can come with every blue hand. Multiply; do not add.",
            deals // 2: "Do not halve it. Swapping the colours makes a different deal.",
        },
        hint=f"There are {each} hands of each colour.",
        why=f"{each} × {each}, all equally likely. The computer has counted the dead ones, which cannot make "
        f"{STRICT.wanted} different valid tickets: {dead:,}. "
        f"So the chance is {dead:,} out of {deals:,}, or {dead / deals:.1%}.{yours}",
        scene=Scene(board, red=board.cities[: STRICT.cards], blue=board.cities[-STRICT.cards :], numbers={}),
    )


@LESSON.step("Change the rule", 4)
def usual_rule(_earlier: Earlier) -> Task:
    board = classroom()
    (strict, deals), (usual, _) = (dead_deals(board, deal.cards, deal.wanted) for deal in (STRICT, USUAL))
    factors = {f"About {times} times rarer.": times for times in (2, 20, 200)}
    right = min(factors, key=lambda words: abs(factors[words] * usual - strict))
    reply = "That would leave about {:,} dead deals. Now two tickets must fail at once, which is far harder."
    return MultipleChoice(
        tell=f"The usual rule asks for only {USUAL.wanted} different valid tickets from the same cards.",
        ask="How much rarer does that make a dead deal?",
        replies={words: reply.format(strict // times) for words, times in factors.items()},
        right=right,
        why=f"Only {usual} of the {deals:,} deals are dead: about 1 in {round(deals / usual, -2):,.0f}. "
        f"A simulation of {ENOUGH:,} deals would often find none at all. Counting still works.",
        scene=Scene(board, numbers={}),
    )
