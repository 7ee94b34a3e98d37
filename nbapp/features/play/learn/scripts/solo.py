"""The solo game: black blocks, and the learner goes round."""

from nbapp.features.play.learn.guided_game import GuideScript, GuideStage, like
from nbapp.features.play.learn.scripts import rails
from nbapp.features.play.learn.scripts.rails import claim_stage, claims, towns, valley
from nbapp.games.game import Game
from nbapp.games.positions import set_up

RULES = rails.RULES | {
    "alone": "You play alone, to beat your own best score.",
    "first_tickets": "You must keep all {rules.printed_kept} of your first tickets.",
    "network": "If your routes join all your tickets’ towns in one network, "
    "you gain {rules.network_bonus} more points.",
    "block": "After each of your turns, black draws a ticket, finds its shortest path, and puts one train on a "
    "free route of it. That closes the whole route.",
    "open_double": "Black takes only half of a double route: the other half stays open to you.",
    "next_path": "If no route of the shortest path is free, black uses the next shortest.",
    "sudden_end": "The game ends at once when you or black are down to {rules.end_trains} trains or fewer.",
}
OWN = ("Arden–Cove", "Arden–Glen", "Brook–Glen")
BLACKS = ("Brook–Dale", "Eden–Glen", "Cove–Holt", "Arden–Ford", "Eden–Holt", "Brook–Eden")
SEED = 63
"""It makes black cut the way to Cove, take half of the double route, and then look for a longer path."""


def deal() -> Game:
    return set_up(
        "solo",
        valley(*OWN, *BLACKS),
        seed=SEED,
        trains=11,
        hands={0: {"green": 2, "yellow": 2, "blue": 2, "pink": 1}},
        row=["white", "orange", "pink", "black", "red"],
        offers={0: {"printed": map(towns, OWN)}},
    )


STAGES = (
    GuideStage(("alone", "goal", "ticket")),
    GuideStage(
        ("first_tickets", "network"),
        ask="Press Keep.",
        wanted=like("keep"),
        control=("confirm",),
    ),
    GuideStage(("turn", "pay", "points"), say="Your cards are below the board."),
    claim_stage(
        "Arden–Brook",
        "block",
        ask="Press Arden–Brook on the board, then press Claim.",
        why="Here, start with Arden–Brook, the lit route: your ticket Arden–Cove needs it.",
    ),
    claim_stage(
        "Brook–Ford",
        "open_double",
        say="Your ticket Arden–Cove must now go round, by Ford and Glen.",
        ask="Claim Brook–Ford before black closes it too.",
        why="Here, claim Brook–Ford: black blocks after every turn, and your ticket Brook–Glen needs it.",
    ),
    claim_stage(
        "Ford–Glen",
        "grey",
        "next_path",
        ask="Claim the open half of Ford–Glen.",
        why="Here, claim Ford–Glen to finish your ticket Brook–Glen.",
    ),
    GuideStage(
        ("draw",),
        say="Cove–Glen has 2 pink spaces. You hold 1 pink card.",
        ask="Take the face-up pink card.",
        wanted=like("take", card="pink"),
        why="Here, take the face-up pink card: then you can pay for Cove–Glen.",
        routes=[towns("Cove–Glen")],
        control=("take_card", "pink"),
    ),
    GuideStage(
        say="Black blocks after a turn of drawing too. The Why tab shows how it chose.",
        ask="Take your second card from the deck.",
        wanted=like("draw"),
        why="Here, try the deck: the face-down pile beside the row.",
        control=("draw_card",),
    ),
    GuideStage(
        ("sudden_end",),
        say="You have 5 trains left.",
        ask="Find the route that finishes your last ticket, and claim it.",
        wanted=claims("Cove–Glen"),
        why="Here, claim Cove–Glen to finish your ticket Arden–Cove.",
        towns=towns("Arden–Cove"),
    ),
)
SCRIPT = GuideScript(
    "solo",
    "Solo",
    deal,
    RULES,
    STAGES,
    "The score sheet shows how. A real game has a larger map, and starts with 45 trains and 2 cards.",
)
