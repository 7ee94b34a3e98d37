"""Every number and ruling of the rail games. A variant is a preset of these."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nbapp.board.map import Map
from nbapp.errors import InputError
from nbapp.games.house_rules import NO_HOUSE_RULES, HouseRules
from nbapp.games.settings import checked, described, setting


@dataclass(frozen=True, slots=True)
class RailRules:
    trains: int = setting(45, "Trains", "Trains for each player.", limits=(4, 500))
    black_trains: int = setting(
        0,
        "Black's trains",
        "Trains for black. With 0, it has as many as the player.",
        limits=(0, 500),
        zero="as many as yours",
    )
    hand: int = setting(4, "Starting cards", "Train cards dealt to each player.", limits=(0, 20))
    printed_dealt: int = setting(
        3, "Printed tickets dealt", "Printed tickets in the first deal.", limits=(0, 6)
    )
    printed_kept: int = setting(
        2, "Printed tickets kept", "The fewest printed tickets kept from the first deal.", limits=(0, 7)
    )
    long_dealt: int = setting(
        1, "Long tickets dealt", "Long tickets in the first deal, on a map with them.", limits=(0, 1)
    )
    later_dealt: int = setting(
        3, "Tickets in a later draw", "Printed tickets in a later draw.", limits=(1, 6)
    )
    later_kept: int = setting(
        1, "Kept from a later draw", "The fewest printed tickets kept from it.", limits=(1, 6)
    )
    doubles: str = setting(
        "auto",
        "Double routes",
        "Whether claiming one track of a double leaves the other open to other players.",
        choices={"auto": "Open with 4 or 5 players", "open": "Always open", "closed": "Never open"},
    )
    stations: int = setting(0, "Stations", "Stations for each player.", limits=(0, 5))
    station_points: int = setting(4, "Points a station", "Points for each station not built.", limits=(0, 50))
    end_trains: int = setting(
        2, "Trains at the end", "The ending starts at this many trains or fewer.", limits=(0, 50)
    )
    last_round: bool = setting(
        True, "Last round", "Everyone has one more turn, instead of the game ending at once."
    )
    longest_bonus: int = setting(
        10, "Longest path bonus", "Points for the longest continuous path.", limits=(0, 100)
    )
    network_bonus: int = setting(
        0,
        "One network bonus",
        "Points for joining every city on your tickets in one network.",
        limits=(0, 100),
    )
    turn_limit: int = setting(
        2000, "Turn limit", "After this many turns in all, the game stops as unfinished.", limits=(1, 100_000)
    )
    occupied: str = setting(
        "all",
        "Black passes over a path when",
        "When a path counts as occupied. With `any`, black falls back to `all` if no path is wholly free.",
        choices={"all": "all its links hold trains", "any": "any of its links holds a train"},
    )
    segment: str = setting(
        "random",
        "Black's link is",
        "Who picks the link. `meanest` and `kindest` go by tickets cut off, then by trains still needed.",
        choices={
            "random": "picked at random",
            "player": "picked by you",
            "meanest": "the worst for you",
            "kindest": "the best for you",
        },
    )
    tickets: str = setting(
        "printed",
        "Tickets",
        "Which tickets the player and black draw. A map without printed tickets always uses `random`.",
        choices={"printed": "printed", "random": "random, from red and blue cards"},
    )
    value: str = setting(
        "spaces",
        "A random ticket is worth",
        "How the shortest path of the empty board is counted.",
        choices={"spaces": "its fewest train spaces", "links": "its fewest links"},
        needs="uses_random",
    )
    printed_later: bool = setting(
        False, "Printed tickets later too", "A later draw may be from the printed deck."
    )
    three_ticket: bool = setting(
        False,
        "Three-ticket rule",
        "All three pairs of the first deal are kept.",
        rare=False,
        needs="uses_random",
    )
    four_card: bool = setting(
        False, "Four-card rule", "A later draw is 2 red and 2 blue cards.", rare=False, needs="uses_random"
    )
    dead_deal: str = setting(
        "redeal",
        "A dead deal is",
        "What happens when a deal cannot make the valid tickets required.",
        choices={"redeal": "dealt again", "penalty": "kept, with invalid tickets"},
        needs="uses_random",
    )
    blocker: bool = False
    house: HouseRules = NO_HOUSE_RULES

    @property
    def game(self) -> str:
        """The name of the game that has these rules."""
        return "solo" if self.blocker else "rdt" if self.uses_random else "classic"

    @property
    def uses_printed(self) -> bool:
        return self.tickets != "random"

    @property
    def uses_random(self) -> bool:
        """True for `random`, and for `both`, which the rdt preset sets."""
        return self.tickets != "printed"

    @property
    def later_decks(self) -> list[str]:
        """The decks that a player may draw from after the first deal."""
        if self.tickets != "both":
            return [self.tickets]
        return ["printed", "random"] if self.printed_later else ["random"]

    @property
    def first_cards(self) -> int:
        """Red cards, and blue cards, in the first deal."""
        return 3

    @property
    def first_pairs(self) -> int:
        """Random tickets to keep from the first deal."""
        return 3 if self.three_ticket else 2

    @property
    def later_cards(self) -> int:
        """Red cards, and blue cards, in a later draw."""
        return 2 if self.four_card else 3


def of_map(board: Map) -> dict[str, Any]:
    """The settings that a map asks for, checked."""
    try:
        return checked(described(RailRules), board.settings)
    except InputError as error:
        raise InputError(f"{board.name}, map.toml: {error}") from None


def rules_of(board: Map) -> RailRules:
    """The base game's rules, with the map's own settings."""
    return RailRules(**of_map(board))


def _named(rules: RailRules, name: str) -> str:
    return f"“{described(RailRules)[name].label}” ({getattr(rules, name)})"


def resolve_rules(
    board: Map, chosen: Mapping[str, Any], preset: Mapping[str, Any], offered: tuple[str, ...]
) -> RailRules:
    """The user's choices win over the variant's preset, which wins over the map's settings."""
    values = {name: value for name, value in of_map(board).items() if name in offered} | {**preset, **chosen}
    if not board.tickets:
        if "value" not in offered:
            raise InputError(
                f"{board.name} has no printed tickets, so Classic cannot be played on it. Random tickets makes its own."
            )
        values["tickets"] = "random"
    rules = RailRules(**values)
    if rules.end_trains >= rules.trains:
        raise InputError(f"{_named(rules, 'trains')} must be more than {_named(rules, 'end_trains')}.")
    if 0 < rules.black_trains <= rules.end_trains:
        raise InputError(f"{_named(rules, 'black_trains')} must be more than {_named(rules, 'end_trains')}.")
    if rules.printed_kept > max(
        3, rules.printed_dealt + rules.long_dealt * any(t.long for t in board.tickets)
    ):
        raise InputError(f"{_named(rules, 'printed_kept')} is more than the tickets dealt.")
    return rules
