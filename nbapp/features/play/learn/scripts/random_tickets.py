"""Random Destination Tickets: making your own tickets from red and blue cards."""

from nbapp.features.play.learn.guided_game import GuideScript, GuideStage, like
from nbapp.features.play.learn.scripts import rails
from nbapp.features.play.learn.scripts.rails import claim_stage, claims, keeps, towns, valley
from nbapp.games.game import Game
from nbapp.games.positions import set_up

RULES = rails.RULES | {
    "pairing": "In this variant you also make your own tickets, each from a red town card and a blue one.",
    "valid": "The two towns must differ, and must not be neighbours.",
    "value": "Such a ticket is worth the spaces on its shortest path across the empty board.",
    "first_pairs": "You also make at least {rules.first_pairs} of your own.",
    "more_pairs": "Drawing tickets gives you {rules.later_cards} red and {rules.later_cards} blue cards. "
    "You must make at least one ticket, and never a pair that you have made before.",
}
OFFERED, RIVALS = ("Brook–Eden", "Arden–Holt", "Cove–Ford"), ("Dale–Glen", "Cove–Holt")


def deal() -> Game:
    return set_up(
        "rdt",
        valley(*OFFERED, *RIVALS),
        seed=1,
        trains=12,
        hands={0: {"black": 3, "yellow": 2, "blue": 3, "green": 2, "pink": 2}, 1: {"white": 3, "green": 3}},
        row=["white", "yellow", "orange", "locomotive", "red"],
        tickets={1: [*map(towns, RIVALS), ("Ford", "Holt", "random"), ("Dale", "Brook", "random")]},
        offers={
            0: {
                "printed": map(towns, OFFERED),
                "red": ["Arden", "Eden", "Holt"],
                "blue": ["Cove", "Eden", "Ford"],
            }
        },
    )


STAGES = (
    GuideStage(("goal", "winner", "ticket"), say="You are Blue, and your rival is Red."),
    GuideStage(
        ("pairing", "valid", "value"),
        say="Arden–Ford would be worth 4.",
        routes=[towns("Arden–Brook"), towns("Brook–Ford")],
        towns=towns("Arden–Ford"),
    ),
    GuideStage(
        ("first_tickets", "first_pairs"),
        ask="Tick Brook–Eden and Cove–Ford. Pair red Arden with blue Ford, and red Eden with blue Cove. Press Keep.",
        wanted=keeps("Brook–Eden", "Cove–Ford", "Arden–Ford", "Eden–Cove"),
        why="Here, keep just Brook–Eden, Cove–Ford, Arden–Ford and Eden–Cove: they fit your trains.",
    ),
    claim_stage(
        "Eden–Ford",
        "turn",
        "pay",
        "points",
        "owner",
        ask="Press Eden–Ford on the board, then press Claim.",
        why="Here, start with Eden–Ford, the lit route: your ticket Eden–Cove needs it.",
    ),
    claim_stage(
        "Brook–Ford",
        say="Good pairs share routes, so that one claim helps several tickets.",
        ask="Claim Brook–Ford to finish your ticket Brook–Eden.",
        why="Here, claim Brook–Ford to finish your ticket Brook–Eden.",
        answer=claims("Glen–Holt"),
    ),
    GuideStage(
        ("grey",),
        say="Any path will do for a ticket, even one that is not the shortest.",
        ask="Find the route that finishes two tickets at once, and claim it.",
        wanted=claims("Brook–Cove"),
        why="Here, claim Brook–Cove to finish your ticket Eden–Cove.",
        towns=("Cove", "Eden", "Ford"),
    ),
    GuideStage(
        ("more_pairs",),
        ask="Press the Cities pile.",
        wanted=like("draw_tickets"),
        why="Here, press the Cities pile: late in a game, a new pair may be nearly built already.",
        control=("draw_tickets",),
    ),
    GuideStage(
        say="You have 4 trains left. Your ticket Arden–Ford needs 2 more trains. "
        "Look for pairs that lie along your routes.",
        ask="Make the tickets that you think are wise, then press Keep.",
        wanted=like("keep"),
        answer=claims("Dale–Holt"),
    ),
    claim_stage(
        "Arden–Brook",
        "last_round",
        "longest",
        ask="Claim Arden–Brook, which leaves you 2 trains.",
        why="Here, claim Arden–Brook to finish your ticket Arden–Ford.",
    ),
    GuideStage(
        ("double",),
        say="This is your last turn. Cards left in your hand score nothing.",
        ask="Claim any route that you can pay for.",
        wanted=like("claim"),
        why="Here, claim a route while you can. You can pay for Cove–Glen.",
    ),
)
SCRIPT = GuideScript(
    "rdt",
    "Random tickets",
    deal,
    RULES,
    STAGES,
    "The score sheet shows how. A real game has a larger map, and starts with 45 trains and 4 cards.",
)
