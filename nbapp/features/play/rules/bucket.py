"""Bucket List's rules, in sentences."""

from collections.abc import Iterator

from nbapp.english import count, listing
from nbapp.features.play.bucket.prompt import ACTIONS
from nbapp.games.bucket.deck import Card, Deck
from nbapp.games.bucket.rules import REFILL, BucketRules
from nbapp.games.bucket.words import card_text

BASE_GAME = "Itchy Feet"
MOST_NAMED = 6
"""Cards with one effect that are named; the rest are counted."""
_ITEMS = {1: "1 of its 3 items", 2: "2 different ones of its 3 items", 3: "all 3 of its items"}
_EFFECTS = {
    "trap": "Play it when you are robbed, to stop either kind of steal. The thief has still paid",
    "exchange": "Swap anyone’s country for a random one from the pile",
}


def sections(deck: Deck, rules: BucketRules, players: int) -> dict[str, list[str]]:
    cards = [card for card in deck.cards.values() if rules.includes(card)]
    kinds = {card.kind for card in cards}
    parts = {
        "Goal": [_goal(deck)],
        "The deal": [
            f"You start with a passport and {count(rules.starting_hand, 'other card')}.",
            "The player whose passport is from nearest the top country goes first.",
            *_left_out(deck, rules),
        ],
        "Your turn": [
            "Take one of these five actions. What you pay is discarded.",
            _travel(rules),
            _steal_country(rules),
            "Draw: take 1 card from the draw pile.",
            f"Recycle: pay any {count(rules.recycle_cost, 'card')}, and choose 1 that was already in the discards"
            + (", but not an event." if "event" in kinds else "."),
            f"Steal card: pay any {count(rules.steal_card_cost, 'card')}, and take 1 at random from a rival’s hand.",
        ],
        "Your hand": [
            "You need a passport in your hand to travel. Anyone’s will do, and you keep it.",
            f"Whenever you hold more than {rules.hand_limit} cards, discard down to {rules.hand_limit}.",
            f"If you begin a turn with no cards, draw {REFILL}, and then act as usual.",
            "When the draw pile runs out, the discards are shuffled to make a new one.",
        ],
        "Forbidden items": [
            f"You cannot travel while you hold one: {_names([c for c in cards if c.kind == 'forbidden'], 'or')}."
        ]
        * ("forbidden" in kinds),
        "Special items": [
            *_cards(
                cards, "special", "Except as said below, you may play these before your action, for free."
            )
        ],
        "Events": [
            *_cards(cards, "event", "An event happens as soon as it is drawn, and counts as the card drawn.")
        ],
        "The end": [
            "Once the country pile is empty, the game ends as soon as one player has more countries than any other."
        ]
        + [f"After {count(rules.turn_limit, 'turn')} in all, the game stops unfinished."]
        * (rules.turn_limit != BucketRules().turn_limit),
    }
    return {title: sentences for title, sentences in parts.items() if sentences}


def variant_changes(deck: Deck, rules: BucketRules, players: int) -> set[str]:
    end = sections(deck, rules, players)["The end"]
    return {_goal(deck), _travel(rules), _steal_country(rules), *_left_out(deck, rules), *end}


def keys(rules: BucketRules) -> dict[str, str]:
    actions = {key.upper(): label for label, key, _ in ACTIONS.values()}
    return actions | {"1–9": "Pick a card in your hand", "A": "Allow a steal"}


def _goal(deck: Deck) -> str:
    return f"Finish with the most countries. All {len(deck.countries)} lie in one pile, with the top one face up."


def _left_out(deck: Deck, rules: BucketRules) -> Iterator[str]:
    if out := [card for card in deck.cards.values() if not rules.includes(card)]:
        yield f"Left out of the deck: {_names(out)}."


def _travel(rules: BucketRules) -> str:
    return f"Travel to the top country: pay {_ITEMS[rules.travel_cost]}, take the country, and draw 1 card."


def _steal_country(rules: BucketRules) -> str:
    return (
        f"Steal a rival’s country: pay {_ITEMS[rules.steal_country_cost]}."
        " That is not travel, so it needs no passport and earns no card."
    )


def _names(cards: list[Card], joiner: str = "and") -> str:
    more = len(cards) - MOST_NAMED
    return listing([card.name for card in cards[:MOST_NAMED]] + [f"{more} more"] * (more > 0), joiner)


def _cards(cards: list[Card], kind: str, rule: str) -> Iterator[str]:
    """Those that do the same share a line."""
    alike: dict[str, list[Card]] = {}
    for card in cards:
        if card.kind == kind:
            alike.setdefault(_EFFECTS.get(card.effect) or card_text(card), []).append(card)
    if alike:
        yield rule
    yield from (f"{_names(group)}: {text[0].lower()}{text[1:]}." for text, group in alike.items())
