"""The three rail games, as presets of one set of rules."""

from functools import partial
from typing import Any

from nbapp.board.map import Map
from nbapp.board.reading import DEFAULT_MAP, bundled_maps, load_map
from nbapp.games.house_rules import HOOKS
from nbapp.games.protocol import PositionFormat, Variant
from nbapp.games.rails import describing, placing
from nbapp.games.rails.moves import MOVES
from nbapp.games.rails.settings import RailRules, resolve_rules
from nbapp.games.rails.state import RailState
from nbapp.games.rails.words import describe

_EVERY = (
    *("trains", "hand", "printed_dealt", "printed_kept", "later_dealt", "later_kept"),
    *("stations", "station_points"),
    *("end_trains", "last_round", "longest_bonus", "network_bonus", "turn_limit"),
)
_RANDOM = ("three_ticket", "four_card", "value", "dead_deal")


def _variant(
    name: str, title: str, blurb: str, players: tuple[int, int], own: tuple[str, ...], **preset: Any
) -> Variant:
    offered = own + _EVERY
    return Variant(
        name=name,
        title=title,
        blurb=blurb,
        engine="rails",
        players=players,
        material="map",
        bundled=bundled_maps,
        default=DEFAULT_MAP,
        load=load_map,
        restore=Map.from_data,
        moves=MOVES,
        offered=offered,
        resolve_rules=partial(resolve_rules, preset=preset, offered=offered),
        state=RailState,
        describe=describe,
        settings=RailRules,
        positions=PositionFormat(placing.RailSetUp, placing.place, describing.whole, describing.seen),
        hooks=tuple(hook for hook in HOOKS if hook != "block" or preset.get("blocker")),
    )


VARIANTS = {
    "classic": _variant(
        "classic", "Classic", "The base game, with printed tickets.", (2, 5), ("doubles", "long_dealt")
    ),
    "rdt": _variant(
        "rdt",
        "Random tickets",
        "Pair red and blue city cards into your own tickets.",
        (2, 5),
        (*_RANDOM, "printed_later", "doubles"),
        tickets="both",
        long_dealt=0,
    ),
    "solo": _variant(
        "solo",
        "Solo",
        "Beat your best while black blocks a route every turn.",
        (1, 1),
        ("occupied", "segment", "tickets", "black_trains", *_RANDOM),
        blocker=True,
        hand=2,
        printed_kept=3,
        long_dealt=0,
        three_ticket=True,
        doubles="open",
        end_trains=3,
        last_round=False,
        longest_bonus=0,
        network_bonus=10,
    ),
}
