"""Bucket List from nothing: a game of five countries, with each of the five actions."""

from dataclasses import replace

from nbapp.features.play.learn.guided_game import GuideScript, GuideStage, like
from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.reading import load_deck
from nbapp.games.game import Game
from nbapp.games.positions import set_up

RULES = {
    "goal": "Collect countries. When their pile is empty, whoever has the most wins.",
    "tie": "While the lead is tied, play goes on.",
    "turn": "A turn is one of five actions.",
    "travel": "Travel takes the top country. You need a passport, which you keep, and you pay "
    "{rules.travel_cost} of the items that the country shows.",
    "bonus": "You then draw a bonus card.",
    "draw": "Draw takes one card from the pile, for free.",
    "event": "If it is an event, it happens at once.",
    "hand_limit": "You may hold {rules.hand_limit} cards, and must discard any more.",
    "forbidden": "You cannot travel while you hold a forbidden item.",
    "steal_card": "Steal card costs {rules.steal_card_cost} card of any kind, and takes a random one from a rival.",
    "steal_country": "Steal country costs {rules.steal_country_cost} different items of a rival’s country. "
    "It needs no passport, and earns no bonus card.",
    "trap": "A Mouse Trap stops either kind of steal. It is used up, and the thief has still paid.",
    "special": "Other special cards say what they do, and are played before your action.",
    "recycle": "Recycle costs any {rules.recycle_cost} cards, and takes the discard of your choice, "
    "if it is not an event.",
    "empty_hand": "If you ever start a turn with no cards, you draw 3 first.",
}
SEED = 40
"""It brings up the countries in this order, and makes the learner draw a forbidden item and no event."""


def short_deck() -> Deck:
    """Few enough countries for a phone to show them all, and two of each card that they need."""
    whole = load_deck("world-tour")
    countries = [whole.countries[name] for name in ("Argentina", "Finland", "Greece", "Ireland", "Tanzania")]
    names = {item for country in countries for item in country.items} | {
        "Fireworks",
        "Flight Delay",
        "Mouse Trap",
    }
    cards = [replace(whole.cards[name], count=2) for name in names]
    passports = [whole.cards[name] for name in ("Argentine Passport", "Irish Passport")]
    return Deck(f"{whole.name}, cut down", countries, cards + passports, stand_in=True)


def deal() -> Game:
    return set_up(
        "bucket",
        deck=short_deck(),
        seed=SEED,
        hands={
            0: ["Irish Passport", "Camera", "Skis", "Kayak", "Mouse Trap"],
            1: ["Argentine Passport", "Umbrella", "Guitar", "Boots", "Snorkel"],
        },
        countries={0: ["Argentina"], 1: ["Finland"]},
        top="Greece",
        discards=["Backpack"],
    )


STAGES = (
    GuideStage(
        ("goal", "tie", "turn"),
        say="You are Blue, and your rival is Red. You have 1 country, and Red has 1.",
    ),
    GuideStage(
        ("travel", "bonus"),
        say="You can pay for Greece with your Camera.",
        ask="Press Travel, then Confirm.",
        wanted=like("travel"),
        why="Here, travel while you can: only countries score.",
        answer=like("travel"),
        control=("pick_action", "travel"),
    ),
    GuideStage(
        ("draw", "event", "hand_limit"),
        say="You hold no item for Tanzania.",
        ask="Press Draw.",
        wanted=like("draw"),
        why="Here, press Draw. The other actions come next.",
        control=("pick_action", "draw"),
    ),
    GuideStage(
        ("forbidden", "steal_card"),
        say="You drew Fireworks.",
        ask="Press Steal card, then Confirm, to pay with Fireworks.",
        wanted=like("steal_card", pay=("Fireworks",)),
        why="Here, pay for Steal card with Fireworks, to be rid of it.",
        control=("pick_action", "steal_card"),
    ),
    GuideStage(
        ("steal_country",),
        say="You can pay for Finland with your Kayak and Skis.",
        ask="Press Finland in Red’s row, then Confirm.",
        wanted=like("steal_country", country="Finland"),
        why="Here, steal Finland: you gain a country, and Red loses one.",
        answer=like("steal_country"),
        control=("pick_country", "Finland"),
    ),
    GuideStage(
        ("trap", "special"),
        ask="Use your Mouse Trap.",
        wanted=like("use"),
        why="Here, use your Mouse Trap, or Red takes Argentina.",
    ),
    GuideStage(
        ("recycle",),
        say="Tanzania shows Backpack, which is in the discards.",
        ask="Press Backpack in the discards, then Confirm. Do not pay with your passport.",
        wanted=lambda move: like("recycle", card="Backpack")(move) and "Irish Passport" not in move.pay,
        why="Here, recycle Backpack and keep your passport: you need both to travel.",
        control=("pick_discard", "Backpack"),
    ),
    GuideStage(
        ("empty_hand",),
        say="You have 3 countries, and Red has 1. Tanzania is the last country.",
        ask="Find the action that wins the game.",
        wanted=like("travel"),
        why="Here, travel to Tanzania: that empties the pile while you lead.",
    ),
)
SCRIPT = GuideScript(
    "bucket",
    "Bucket List",
    deal,
    RULES,
    STAGES,
    "A real game has more countries, and starts with a passport and 3 cards each.",
)
