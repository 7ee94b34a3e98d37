"""Lesson 1: the four guided games, each with a question."""

from __future__ import annotations

from itertools import product

from nbapp.english import listing, pair
from nbapp.features.lessons.board_tasks import classroom, shortest_path
from nbapp.features.lessons.guide import ChoiceAfterGame, GuidedGameTask
from nbapp.features.lessons.lesson import Earlier, Lesson
from nbapp.features.lessons.tasks import MultipleChoice, NumberTask, Task
from nbapp.figures.lessons import Scene
from nbapp.games.rails.detours import links_along
from nbapp.games.rails.pairing import why_invalid
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules

LESSON = Lesson(
    1,
    "Learn the three games",
    "The base game, then random tickets, solo and Bucket List",
    goals=(
        "Pay for routes, and make a ticket from two cards.",
        "Play against the black blocker.",
        "Travel, draw, steal and recycle in Bucket List.",
    ),
    opening="Show the board on the projector. A turn is one thing: take cards, claim a route, or take tickets.",
    closing="Ask which game has the most luck in it, and which the most planning. How could we measure that?",
)


@LESSON.step("Play the base game, then make a ticket", 11)
def valid_pair(_earlier: Earlier) -> Task:
    board, reds, blues = classroom(), ("Elm", "Gorse"), ("Fir", "Gorse")
    reasons = {
        f"Red {red} and blue {blue}": why_invalid(board, red, blue) for red, blue in product(reds, blues)
    }
    return ChoiceAfterGame(
        game="classic",
        tell="In the base game, tickets are printed. In random tickets you also make your own, from one red "
        "card and one blue. The towns must be different, and not neighbours.",
        ask="Which pair makes a valid ticket?",
        replies={words: reason or "" for words, reason in reasons.items()},
        right=next(words for words, reason in reasons.items() if not reason),
        why="They are different towns, and no single link joins them.",
        scene=Scene(board, red=reds, blue=blues, numbers={}),
    )


@LESSON.step("Play random tickets", 8)
def play_rdt(_earlier: Earlier) -> Task:
    return GuidedGameTask(
        tell="A guide takes you through a short game.",
        ask="Make your own tickets, and build them.",
        game="rdt",
        to_try={
            "keep": "keep tickets",
            "take": "take a face-up card",
            "draw": "draw from the deck",
            "claim": "claim a route",
            "draw_tickets": "draw from the Cities pile",
        },
        blanks=["A ticket that you made", "Its points"],
        why="A ticket that you make is worth its shortest path. The best ones lie along routes that you need anyway.",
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


@LESSON.step("Play solo", 6)
def play_solo(_earlier: Earlier) -> Task:
    return GuidedGameTask(
        tell="Now you play alone, against the game itself.",
        ask="Finish your tickets while black blocks.",
        game="solo",
        to_try={"keep": "keep your tickets", "claim": "claim a route"},
        blanks=["Black’s first ticket", "The route that it blocked"],
        why="Play ends when you or black run low on trains. Join all your tickets in one network for a bonus.",
    )


@LESSON.step("Is the way shut?", 3)
def double_route(_earlier: Earlier) -> Task:
    board = classroom()
    blocked = [board.track(ends) for ends in (("Cedar", "Gorse"), ("Gorse", "Hazel"), ("Fir", "Juniper"))]
    position = Position.empty(board, 1, RailRules(blocker=True, doubles="open"))
    for track in blocked:
        position = position.block(track)
    shut = {pair(track.cities): position.costs(0)[track.link] is None for track in blocked}
    return MultipleChoice(
        tell=f"Black has put a train on {listing(shut)}.",
        ask="Which of these links can you still use?",
        replies={name: f"{name} has only one track, and one black train shuts all of it." for name in shut},
        right=next(name for name in shut if not shut[name]),
        why="It is a double route. Black takes only one of its tracks, and the other stays open to you.",
        scene=Scene(board, position=position, numbers={}),
    )


@LESSON.step("Play Bucket List", 6)
def play_bucket(_earlier: Earlier) -> Task:
    return GuidedGameTask(
        tell="A card game: collect the most countries. A turn is one action.",
        ask="Try each of the five actions, and win.",
        game="bucket",
        to_try={"travel": "travel", "draw": "draw", "steal_card": "steal a card", "recycle": "recycle"},
        blanks=["The country that you stole", "The items that you paid"],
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
