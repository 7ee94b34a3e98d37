"""Lesson 6: build a bot, run a paired experiment, and read its interval."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any

from nbapp.analysis.intervals import Estimate
from nbapp.english import count
from nbapp.features.lessons.board_tasks import classroom
from nbapp.features.lessons.course.small_bot import (
    CONTROLS,
    HOUSE_RULES,
    RIVAL,
    PairedResult,
    Recipe,
    trial_game,
)
from nbapp.features.lessons.lesson import Earlier, Lesson
from nbapp.features.lessons.tasks import Draft, FreeChoice, InvalidAnswer, MultipleChoice, NumberTask, Task
from nbapp.figures.lessons import Scene, interval_chart
from nbapp.games.game import Game

LESSON = Lesson(
    6,
    "Is this house rule fair?",
    "Bots, paired experiments and intervals",
    goals=(
        "Turn a way of playing into rules that a bot can follow.",
        "Test a change fairly, on the same deals.",
        "Read a 95% interval, and say what it does not show.",
    ),
    opening="Collect house rules from games that pupils play at home. Who does each help? How could we prove it?",
    closing="Tally helps, hurts and cannot tell for each rule. Why do different bots get different verdicts? "
    "If twenty pupils test a rule that does nothing, about one will still find an effect.",
)
SIZES = (10, 40, 160)
"""Each is four times the last, so that each interval is about half as wide."""
PLAY, TRIAL_GAMES = "Play a game", 3
HELPS, HURTS, UNCLEAR = "The rule helps the bot.", "The rule hurts the bot.", "We cannot tell."
EXAMPLE_BOT: Recipe = {**RIVAL, "claim": "any"}
"""For whoever skips ahead without building one."""


@lru_cache(maxsize=2)
def _trial(seed: int, *choices: tuple[str, str]) -> Game:
    return trial_game(dict(choices), seed)


@dataclass(kw_only=True)
class BotBuilderTask(Task):
    """The draft holds the recipe, then the seed of each game that it has played."""

    rng: Random = field(default_factory=Random)

    repeatable = True
    by_hand = "Use the computer, and write down your choices."

    @staticmethod
    def recipe(draft: Draft) -> Recipe:
        return draft[0] if draft else RIVAL

    def options(self, draft: Draft) -> Sequence[str]:
        return [PLAY]

    def pick(self, draft: Draft, item: Any) -> Draft:
        """A control's name with its new value, or PLAY."""
        recipe = self.recipe(draft)
        if item == PLAY:
            if recipe == RIVAL:
                raise InvalidAnswer("That is exactly how the rival plays. Change at least one choice.")
            return [recipe, *draft[1:][-98:], self.rng.randrange(10**9)]
        if item not in [[name, value] for name, (_, options) in CONTROLS.items() for value in options]:
            raise InvalidAnswer("Build this bot with the lesson’s own controls.")
        return [{**recipe, item[0]: item[1]}]

    def complete(self, draft: Draft) -> bool:
        return len(draft) > TRIAL_GAMES

    def stays_done(self, draft: Draft) -> bool:
        return self.recipe(draft) != RIVAL

    @staticmethod
    def _game(draft: Draft) -> Game | None:
        return _trial(draft[-1], *draft[0].items()) if draft[1:] else None

    def status(self, draft: Draft) -> str:
        if not (game := self._game(draft)):
            return ""
        yours, rival = (score["total"] for score in game.scores())
        return f"Game {len(draft) - 1}: your bot (blue) scored {yours}, and the rival (red) {rival}."

    def picture(self, draft: Draft) -> Scene | None:
        game = self._game(draft)
        return Scene(game.material, position=game.view(None).position, numbers={}) if game else self.scene


@LESSON.step("Build a bot", 9)
def bot(_earlier: Earlier) -> Task:
    return BotBuilderTask(
        tell="A bot is a list of rules for playing. Yours starts as a copy of its rival.",
        ask=f"Change how it plays. Then watch it play {TRIAL_GAMES} games.",
        scene=Scene(classroom(), numbers={}),
        blanks=[question for question, _ in CONTROLS.values()],
        why="The bots stay the same, yet the scores change. That is the luck of the deal.",
    )


@LESSON.step("Choose a house rule", 2)
def rule(_earlier: Earlier) -> Task:
    return FreeChoice(
        tell="A house rule is the same for everyone, yet it can favour one way of playing. "
        "We will call it fair if it does not change your bot’s lead over the rival.",
        ask="Which house rule will you test?",
        replies=dict.fromkeys(HOUSE_RULES, ""),
        why="Your bot’s lead is its score minus the rival’s. A lead can be negative.",
        scene=Scene(classroom(), numbers={}),
    )


def _rule(earlier: Earlier) -> str:
    return str(earlier.get("rule", list(HOUSE_RULES))[0])


@LESSON.step("Predict", 2)
def predict(earlier: Earlier) -> Task:
    return MultipleChoice(
        tell=f"Your house rule: {_rule(earlier)}" if "rule" in earlier else "Think about how your bot plays.",
        basis=_rule(earlier),
        ask="What will the rule do to your bot’s lead?",
        replies=dict.fromkeys((HELPS, HURTS, "It makes no difference."), ""),
        why="Scientists write a prediction down first, so that the result can prove them wrong.",
        scene=Scene(classroom(), numbers={}),
    )


@LESSON.step("Plan the test", 4)
def design(_earlier: Earlier) -> Task:
    right = "Play many deals, each one both with and without the rule."
    return MultipleChoice(
        tell="Luck changes the scores a lot. We want to see the rule, not the luck.",
        ask="Which test is best?",
        replies={
            "Play one game with the rule, and one without.": "One lucky deal could explain the whole difference.",
            "Play many games with the rule, and count the wins.": (
                "Your bot might win just as often without the rule. You need something to compare with."
            ),
            "Play many deals with the rule, and many other deals without.": (
                "That works, but slowly: one set may get luckier cards. Can you give both the same luck?"
            ),
            right: "",
        },
        right=right,
        why="This is a paired experiment. Both games start from the same cards, so some of the luck cancels out. "
        "We also swap seats, in case going first helps.",
        scene=Scene(classroom(), numbers={}),
    )


def _chart(findings: Sequence[PairedResult]) -> dict[str, Any]:
    return interval_chart({count(found.deals, "deal"): Estimate(*found[1:]) for found in findings})


def _signed(points: float) -> str:
    return f"{points:+z.1f}".replace("-", "−")


def in_words(found: PairedResult) -> str:
    return (
        f"{_signed(found.mean)} points, with an interval from {_signed(found.low)} to {_signed(found.high)}"
    )


@dataclass(kw_only=True)
class PairedTestTask(Task):
    """The draft holds a PairedResult for each size that has been run. The page runs the games."""

    recipe: Recipe
    rule: str
    assumed: Sequence[str] = ()
    """A sentence for each choice that was made for a pupil who skipped it."""

    repeatable = True
    by_hand = "Use the computer, and write down each interval."

    def pick(self, draft: Draft, item: Any) -> Draft:
        if not isinstance(item, PairedResult):
            raise InvalidAnswer("Run this experiment with the lesson’s own buttons.")
        rounded = [item.deals, *(round(number, 1) for number in item[1:])]
        return sorted([*(found for found in draft if found[0] != item.deals), rounded])

    def complete(self, draft: Draft) -> bool:
        return len(draft) >= 2

    def status(self, draft: Draft) -> str:
        results = (f"{found[0]} deals: {in_words(PairedResult(*found))}." for found in draft)
        return "\n".join([*self.assumed, *results])

    def figure(self, draft: Draft) -> dict[str, Any]:
        return _chart([PairedResult(*found) for found in draft])


@LESSON.step("Run the experiment", 9)
def experiment(earlier: Earlier) -> Task:
    recipe = BotBuilderTask.recipe(earlier.get("bot", []))
    assumed = []
    if recipe == RIVAL:
        assumed.append(
            "You have not finished a bot of your own, so this tests one that claims any route at once."
        )
    if "rule" not in earlier:
        assumed.append(f"You have not chosen a house rule, so this tests the first: {_rule(earlier)}")
    return PairedTestTask(
        assumed=assumed,
        tell=f"Your house rule: {_rule(earlier)} "
        * ("rule" in earlier)
        + "The dot shows how far the rule moved your bot’s lead, on average. "
        "The bar is a 95% interval: the true change is probably inside it.",
        ask=f"Run {SIZES[0]} deals. Then run {SIZES[1]}, and watch the bar.",
        recipe=EXAMPLE_BOT if recipe == RIVAL else recipe,
        rule=_rule(earlier),
        basis=" ".join([*recipe.values(), _rule(earlier)]),
        blanks=[f"{size} deals" for size in SIZES],
        why="More deals usually give a shorter bar. Bars made this way catch the true change 95 times in 100.",
    )


def _reading(found: PairedResult, tell: str, more: str = "") -> MultipleChoice:
    right = HELPS if found.low > 0 else HURTS if found.high < 0 else UNCLEAR
    whole = f"The whole interval is {'above' if right == HELPS else 'below'} 0"
    replies = {
        HELPS: f"The interval goes down to {_signed(found.low)}. To say that, all of it must be above 0.",
        HURTS: f"The interval goes up to {_signed(found.high)}. To say that, all of it must be below 0.",
        "The rule has no effect at all.": (
            "An interval cannot prove that. There may be an effect that is too small to see with these deals."
            if right == UNCLEAR
            else "No effect would be a change of 0. Is 0 inside the interval?"
        ),
        UNCLEAR: "We could not tell if 0 were inside the interval. Look at both its ends.",
    }
    why = (
        "0 is inside the interval, so luck alone could explain the result. That does not prove the rule fair."
        if right == UNCLEAR
        else f"{whole}, so luck is a poor explanation. The rule is not fair between these two bots."
    )
    return MultipleChoice(
        tell=f"{tell} The change was {in_words(found)}.",
        ask="What can we say?",
        replies=replies,
        right=right,
        why=why + more,
        chart=_chart([found]),
        basis=in_words(found),
    )


@LESSON.step("Read an interval", 5)
def verdict(earlier: Earlier) -> Task:
    if not earlier.get("experiment"):
        return _reading(
            PairedResult(SIZES[1], -4.0, -6.5, -1.5),
            f"Suppose that you ran {SIZES[1]} deals.",
            " A pupil who has run the experiment reads their own result here.",
        )
    found = PairedResult(*earlier["experiment"][-1])
    predicted = "".join(f" You predicted: “{words}”" for words in earlier.get("predict", []))
    return _reading(found, f"Your biggest experiment had {found.deals} deals.", predicted)


@LESSON.step("A tempting result", 5)
def tempting(_earlier: Earlier) -> Task:
    return _reading(PairedResult(SIZES[0], 5.0, -3.0, 13.0), f"Suppose that a friend ran {SIZES[0]} deals.")


@LESSON.step("How many deals?", 4)
def more_deals(earlier: Earlier) -> Task:
    small, large = SIZES[:2]
    own = [PairedResult(*found) for found in earlier.get("experiment", [])]
    return NumberTask(
        tell="An interval shrinks slowly. It takes 4 times the deals to make it half as wide.",
        ask=f"Your friend ran {small} deals. How many would make the interval a quarter as wide?",
        unit="deals",
        right=small * 4 * 4,
        mistakes={
            large: "That makes it half as wide. Now halve it again.",
            2 * large: "Each halving takes 4 times the deals, the second one too.",
        },
        hint="A quarter is a half of a half.",
        why=f"{small} × 4 × 4. A small effect takes a great many games to see. That is why we let bots play them.",
        chart=_chart(own) if own else None,
        scene=None if own else Scene(classroom(), numbers={}),
    )
