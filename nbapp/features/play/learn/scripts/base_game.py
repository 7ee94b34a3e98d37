"""The base game, for someone who has never seen it."""

from nbapp.features.play.learn.guided_game import GuideScript, GuideStage, like
from nbapp.features.play.learn.scripts.rails import RULES, claim_stage, claims, keeps, towns, valley
from nbapp.games.game import Game
from nbapp.games.positions import set_up

OFFERED, RIVALS = ("Arden–Cove", "Brook–Dale", "Eden–Holt"), ("Eden–Glen", "Arden–Ford")
LATER = ("Arden–Holt", "Dale–Eden", "Dale–Glen")


def deal() -> Game:
    return set_up(
        "classic",
        valley(*OFFERED, *RIVALS, *LATER),
        seed=2,
        trains=12,
        hands={0: {"green": 2, "yellow": 2, "orange": 2, "pink": 2}, 1: {"black": 3, "white": 3, "blue": 2}},
        row=["white", "yellow", "black", "locomotive", "blue"],
        tickets={1: map(towns, RIVALS)},
        offers={0: {"printed": map(towns, OFFERED)}},
    )


STAGES = (
    GuideStage(
        ("goal", "winner"),
        say="A route is a line of spaces between two towns, like the lit one. You are Blue, and your rival is Red.",
        routes=[towns("Arden–Brook")],
    ),
    GuideStage(
        ("ticket", "first_tickets"),
        ask="Tick Arden–Cove and Brook–Dale, then press Keep.",
        wanted=keeps("Arden–Cove", "Brook–Dale"),
        why="Here, keep just Arden–Cove and Brook–Dale: they share a route, which saves trains.",
    ),
    GuideStage(
        ("turn", "pay", "points"),
        say="Your cards are below the board.",
    ),
    claim_stage(
        "Arden–Brook",
        "owner",
        say="Arden–Brook has 2 green spaces. You hold 2 green cards.",
        ask="Press Arden–Brook on the board, then press Claim.",
        why="Here, start with Arden–Brook, the lit route: your ticket Arden–Cove needs it.",
        answer=claims("Eden–Ford"),
    ),
    GuideStage(
        ("grey", "draw"),
        say="Brook–Cove has 3 grey spaces. You hold 2 yellow cards.",
        ask="Take the face-up yellow card.",
        wanted=like("take", card="yellow"),
        why="Here, take the face-up yellow card: then you can pay for Brook–Cove.",
        routes=[towns("Brook–Cove")],
        control=("take_card", "yellow"),
    ),
    GuideStage(
        say="The deck is a gamble, but your rival cannot see what you get.",
        ask="Take your second card from the deck.",
        wanted=like("draw"),
        why="Here, try the deck: the face-down pile beside the row.",
        control=("draw_card",),
    ),
    claim_stage(
        "Brook–Cove",
        "double",
        say="Ford–Glen is a double route. You hold 3 yellow cards.",
        ask="Claim Brook–Cove to finish your ticket Arden–Cove.",
        why="Here, claim Brook–Cove, before your rival can.",
        answer=claims("Ford–Glen"),
    ),
    GuideStage(
        ("wild", "face_up_locomotive"),
        say="Cove–Dale has 3 orange spaces. You hold 2 orange cards.",
        ask="Take the face-up locomotive.",
        wanted=like("take", card="locomotive"),
        why="Here, take the face-up locomotive: then you can pay for Cove–Dale.",
        routes=[towns("Cove–Dale")],
        control=("take_card", "locomotive"),
    ),
    GuideStage(
        say="Your ticket Arden–Cove is done. Your ticket Brook–Dale needs 3 more trains.",
        ask="Find the route that finishes it, and claim it.",
        wanted=claims("Cove–Dale"),
        why="Here, claim Cove–Dale to finish your ticket Brook–Dale.",
        towns=towns("Brook–Dale"),
        answer=claims("Glen–Holt"),
    ),
    GuideStage(
        ("more_tickets",),
        say="All your tickets are done. You have 4 trains left.",
        ask="Press the Printed pile to draw more tickets.",
        wanted=like("draw_tickets"),
        why="Here, draw tickets: one of them may be nearly built already.",
        control=("draw_tickets",),
    ),
    GuideStage(
        say="Dale–Glen needs only Cove–Glen. You can pay for Cove–Glen. The other two need cards that you lack.",
        ask="Tick the tickets that you think are wise, then press Keep.",
        routes=[towns("Cove–Glen")],
        wanted=like("keep"),
    ),
    claim_stage(
        "Cove–Glen",
        "last_round",
        "longest",
        ask="Claim Cove–Glen, which leaves you 2 trains.",
        why="Here, claim Cove–Glen: it joins Dale to Glen, and brings on the end.",
    ),
    GuideStage(
        ("tie_break",),
        say="This is your last turn. Cards left in your hand score nothing.",
        ask="Play it as you like, and see the score.",
        wanted=lambda move: True,
        to_the_end=True,
    ),
)
SCRIPT = GuideScript(
    "classic",
    "Base game",
    deal,
    RULES,
    STAGES,
    "The score sheet shows how. A real game has a larger map, and starts with 45 trains and 4 cards.",
)
