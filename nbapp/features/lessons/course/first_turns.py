"""Lesson 1: a guided first few turns of each variant, and a question on each."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import Any

from nbapp.english import listing, pair
from nbapp.features.lessons.board_tasks import classroom, shortest_path
from nbapp.features.lessons.guide import PUPIL, Goal, GuidedGameTask
from nbapp.features.lessons.lesson import Earlier, Lesson
from nbapp.features.lessons.tasks import MultipleChoice, NumberTask, Task
from nbapp.figures.lessons import Scene
from nbapp.games.rails.detours import links_along
from nbapp.games.rails.pairing import why_invalid
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.view import RailView

LESSON = Lesson(
    1,
    "Learn the three games",
    "Random tickets, solo and Bucket List",
    goals=(
        "Make a ticket from two cards, and start to build it.",
        "Play against the black blocker.",
        "Travel, draw, steal and recycle in Bucket List.",
    ),
    opening="Show the board on the projector. A turn is one thing: take cards, claim a route, or take tickets.",
    closing="Ask which game has the most luck in it, and which the most planning. How could we measure that?",
)


def _kind(*kinds: str) -> Callable[[Any, Any], bool]:
    return lambda view, move: move.kind in kinds


def _helps(view: RailView, move: Any) -> bool:
    """Whether a claim brings a ticket closer. With no ticket left to work on, any claim will do."""
    if move.kind != "claim":
        return False
    after = view._replace(position=view.position.claim(PUPIL, view.map.track(move.cities, move.track)))
    needs = [(view.trains_needed(ticket), after.trains_needed(ticket) or 0) for ticket in view.tickets]
    gains = [old > new for old, new in needs if old]
    return any(gains) or not gains


def _route_hint(view: RailView, claims: list[Any]) -> str:
    if claims:
        return f"You can pay for {pair(claims[0].cities)}: click it, then press Claim."
    return "You cannot pay for one yet. Take more cards: a route needs one of its colour for each space."


def _pair_hint(view: RailView, keeps: list[Any]) -> str:
    if not keeps or not view.offer:
        return ""
    offer = view.offer
    printed = f" Tick {offer.printed_needed} printed tickets too." * bool(offer.printed_needed)
    return f"Make at least {offer.pairs_needed}.{printed} Then press Keep."


def _claim_goal(ask: str, learnt: str) -> Goal:
    return Goal(ask, _helps, learnt, "That is allowed, but it joins up none of your tickets.", _route_hint)


@LESSON.step("Which cards make a ticket?", 3)
def valid_pair(_earlier: Earlier) -> Task:
    board, reds, blues = classroom(), ("Elm", "Gorse"), ("Fir", "Gorse")
    reasons = {
        f"Red {red} and blue {blue}": why_invalid(board, red, blue) for red, blue in product(reds, blues)
    }
    return MultipleChoice(
        tell="A ticket names two towns. Join them with your trains to score it. You make your own tickets, "
        "from one red card and one blue. The towns must be different, and not neighbours.",
        ask="Which pair makes a valid ticket?",
        replies={words: reason or "" for words, reason in reasons.items()},
        right=next(words for words, reason in reasons.items() if not reason),
        why="They are different towns, and no single link joins them.",
        scene=Scene(board, red=reds, blue=blues, numbers={}),
    )


@LESSON.step("Play random tickets", 10)
def play_rdt(_earlier: Earlier) -> Task:
    goals = (
        Goal(
            "Click a red card, then a blue card, to make a pair.",
            _kind("keep"),
            "Those are your tickets. Each adds its points if you join its towns, and loses them if you do not.",
            hint=_pair_hint,
        ),
        Goal(
            "Take a face-up train card from under the board.",
            _kind("take"),
            "A turn gives you two cards. But a face-up locomotive, which is any colour, counts as both.",
            "That is allowed. This time, pick a card that you can see.",
        ),
        Goal(
            "Now take a card from the deck.",
            _kind("draw"),
            "The deck is a gamble, but your rival cannot see what you get.",
            "That is allowed. The deck is the face-down pile beside the row.",
        ),
        _claim_goal(
            "Claim a route that helps a ticket.", "That track is yours. Longer routes score more points."
        ),
        Goal(
            "Click the Cities pile to draw new red and blue cards.",
            _kind("draw_tickets"),
            "More tickets can bring more points, but you must keep at least one.",
            "That is allowed. The Cities pile is under the board, on the left.",
        ),
        Goal("Pair a red card with a blue card.", _kind("keep"), "You have a new ticket.", hint=_pair_hint),
    )
    return GuidedGameTask(
        tell="You are blue, and a gentle bot is red.",
        ask="Make your tickets, take cards and claim a route.",
        game="rdt",
        material={"map": classroom()},
        goals=goals,
        blanks=["One of your tickets", "Its points"],
        why="You have tried all three kinds of turn. The game ends soon after someone’s trains run low.",
    )


@LESSON.step("What is at stake?", 3)
def at_stake(_earlier: Earlier) -> Task:
    board, ends = classroom(), ("Ash", "Kapok")
    value = board.distance(*ends)
    return NumberTask(
        tell=f"Your ticket {pair(ends)} is worth {value}, the length of its shortest path. "
        "At the end you add that if its towns are joined. If not, you take it away.",
        ask="How much better off are you if you finish this ticket than if you fail?",
        unit="points",
        right=2 * value,
        mistakes={value: f"Failing does not score 0. It scores −{value}."},
        hint=f"How far is it from −{value} up to +{value}?",
        why=f"From −{value} up to +{value}. So keep only the tickets that you think you can finish.",
        scene=Scene(board, rings=ends, lit=links_along(board, shortest_path(board, *ends))),
    )


@LESSON.step("Play solo", 9)
def play_solo(_earlier: Earlier) -> Task:
    goals = (
        Goal(
            "You must keep all your first tickets. Press Keep.",
            _kind("keep"),
            "Click a ticket at any time to see a way to finish it.",
        ),
        Goal(
            "Take two train cards, and watch the board.",
            lambda view, move: view.step == "second_card" or getattr(move, "card", "") == "locomotive",
            "Black drew a ticket and blocked one track on its path. The Why tab shows how it chose.",
        ),
        _claim_goal(
            "Claim a route for a ticket, before black does.",
            "Black blocks after every turn, so claim the routes that you cannot do without first.",
        ),
        _claim_goal("Claim one more route for a ticket.", "Your network is growing."),
    )
    return GuidedGameTask(
        tell="Now you play alone, against the game itself.",
        ask="Keep your tickets, and claim two routes while black blocks.",
        game="solo",
        material={"map": classroom()},
        goals=goals,
        blanks=["Black’s first ticket", "The link that it blocked"],
        why="Play ends when you or black run low on trains. Join all your tickets in one network for a bonus.",
    )


@LESSON.step("Is the way shut?", 3)
def double_route(_earlier: Earlier) -> Task:
    board = classroom()
    blocked = [board.track(ends) for ends in (("Cedar", "Gorse"), ("Gorse", "Hazel"), ("Fir", "Juniper"))]
    position = Position.empty(board, 1, RailRules(blocker=True, doubles="open"))
    for track in blocked:
        position = position.block(track)
    shut = {pair(track.cities): position.costs(PUPIL)[track.link] is None for track in blocked}
    return MultipleChoice(
        tell=f"Black has put a train on {listing(shut)}.",
        ask="Which of these links can you still use?",
        replies={name: f"{name} has only one track, and one black train shuts all of it." for name in shut},
        right=next(name for name in shut if not shut[name]),
        why="It is a double route. Black takes only one of its tracks, and the other stays open to you.",
        scene=Scene(board, position=position, numbers={}),
    )


def _needs(able: str, unable: str) -> Callable[[Any, list[Any]], str]:
    return lambda view, wanted: able if wanted else unable


def _travel_hint(view: Any, journeys: list[Any]) -> str:
    if journeys:
        return f"Your {journeys[0].pay[0]} will take you to {view.top}. Press Travel, then Confirm."
    return "You cannot just now; the Travel button says why. Try another action."


@LESSON.step("Play Bucket List", 9)
def play_bucket(_earlier: Earlier) -> Task:
    later = "That is allowed, but it used up your turn. Try the new action next."
    goals = (
        Goal(
            "Travel to the top country.",
            _kind("travel"),
            "You paid one item, kept your passport and drew a bonus card.",
            "That is allowed, but only countries score.",
            _travel_hint,
        ),
        Goal("Press Draw to take a card.", _kind("draw"), "Drawing is free. It is your whole turn.", later),
        Goal(
            "Steal a card from your rival.",
            _kind("steal_card"),
            "A steal costs a card, even if a Mouse Trap stops it. You can steal a country too, for two of its items.",
            later,
            _needs("Press Steal card, then Confirm.", "You cannot just now, so draw."),
        ),
        Goal(
            "Recycle: pay two cards for one from the discards.",
            _kind("recycle"),
            "Recycling is dear, but you choose what you get.",
            later,
            _needs(
                "Press Recycle, pick a discard, then Confirm. Keep your passport!",
                "You cannot just now, so draw.",
            ),
        ),
    )
    return GuidedGameTask(
        tell="A card game: collect the most countries. A turn is one action.",
        ask="Travel, draw, steal a card and recycle.",
        game="bucket",
        material={},
        goals=goals,
        blanks=["Your first country", "The item that you paid"],
        why="When the country pile is empty, whoever has the most countries wins.",
    )


@LESSON.step("Stuck at home", 3)
def no_passport(_earlier: Earlier) -> Task:
    right = "Steal a country, by paying two of its items."
    return MultipleChoice(
        tell="In Bucket List, your passport has been stolen. You still have plenty of items.",
        ask="How can you gain a country this turn?",
        replies={
            "Travel, by paying two items instead of one.": "Travel always needs a passport, however much you pay.",
            right: "",
            "Steal a passport back, then travel.": "That is two actions. A turn is only one.",
        },
        right=right,
        why="Stealing a country is not travelling, so it needs no passport. It earns no bonus card, though.",
    )
