"""The settings of Bucket List, and the cards that they leave in the game."""

from dataclasses import dataclass
from functools import cached_property

from nbapp.errors import InputError
from nbapp.games.bucket.deck import Card, Deck
from nbapp.games.bucket.moves import COSTS, Recycle, StealCard, StealCountry, Travel
from nbapp.games.house_rules import NO_HOUSE_RULES, HouseRules
from nbapp.games.protocol import Move
from nbapp.games.settings import setting

REFILL = 3
"""The cards that an empty hand draws."""


@dataclass(frozen=True)
class BucketRules:
    forbidden_items: bool = setting(
        True, "Forbidden items", "Play with the items that bar their holder from travelling.", rare=False
    )
    special_items: bool = setting(
        True, "Special items", "Play with the Mouse Trap and the other special items.", rare=False
    )
    events: bool = setting(True, "Events", "Play with the cards that take effect when drawn.", rare=False)
    poorly_drawn_map: bool = setting(
        False, "Poorly Drawn Map", "Add the special item that exchanges a player's country with a random one."
    )
    civil_unrest: bool = setting(False, "Civil Unrest", "Add the event that shuffles the country pile.")
    starting_hand: int = setting(
        3, "Starting hand", "Cards dealt to each player besides a passport.", limits=(0, 4)
    )
    hand_limit: int = setting(7, "Hand limit", "A larger hand is discarded down to this.", limits=(4, 10))
    travel_cost: int = setting(
        COSTS[Travel], "Cost of travel", "Different items of the top country.", limits=(1, 3)
    )
    steal_country_cost: int = setting(
        COSTS[StealCountry], "Cost of stealing a country", "Different items of that country.", limits=(1, 3)
    )
    recycle_cost: int = setting(COSTS[Recycle], "Cost of recycling", "Cards of any kind.", limits=(1, 4))
    steal_card_cost: int = setting(
        COSTS[StealCard], "Cost of stealing a card", "Cards of any kind.", limits=(1, 4)
    )
    turn_limit: int = setting(
        1000, "Turn limit", "After this many turns in all, the game stops as unfinished.", limits=(1, 100_000)
    )
    house: HouseRules = NO_HOUSE_RULES

    @cached_property
    def costs(self) -> dict[type[Move], int]:
        """The cards that each paid action takes."""
        return {
            Travel: self.travel_cost,
            StealCountry: self.steal_country_cost,
            Recycle: self.recycle_cost,
            StealCard: self.steal_card_cost,
        }

    def includes(self, card: Card) -> bool:
        """The two optional cards have their own switches, whatever becomes of their extensions."""
        optional = {"exchange": self.poorly_drawn_map, "shuffle": self.civil_unrest}
        extensions = {"forbidden": self.forbidden_items, "special": self.special_items, "event": self.events}
        return optional.get(card.effect, extensions.get(card.kind, True))


def cards_in_play(deck: Deck, rules: BucketRules) -> list[str]:
    """Every copy that the settings leave in, all passports included, in name order."""
    return [card.name for card in deck.cards.values() if rules.includes(card) for _ in range(card.count)]


def check_playable(deck: Deck, players: int, rules: BucketRules) -> None:
    effects = {card.effect for card in deck.cards.values()}
    if rules.poorly_drawn_map and "exchange" not in effects:
        raise InputError(f"{deck.name} has no Poorly Drawn Map to add.")
    if rules.civil_unrest and "shuffle" not in effects:
        raise InputError(f"{deck.name} has no Civil Unrest to add.")
    items = {country: len(deck.items_for(country)) for country in deck.countries}
    if short := [country for country, there in items.items() if there < rules.travel_cost]:
        raise InputError(
            f"{deck.name} has too few of {short[0]}'s items for a travel_cost of {rules.travel_cost}."
        )
    if rules.steal_country_cost > max(2, *items.values()):
        raise InputError(f"{deck.name} has no country with the 3 items that this steal_country_cost takes.")
    if reason := deck.why_not_for(players, cards_in_play(deck, rules), rules.starting_hand):
        raise InputError(f"{deck.name}: {reason}")
