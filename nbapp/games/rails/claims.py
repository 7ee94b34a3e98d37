"""Listing the claims that a hand can make. This is the engine's hottest loop."""

from functools import lru_cache

from nbapp.board.map import Map, Track
from nbapp.games.protocol import Move
from nbapp.games.rails.cards import Hand
from nbapp.games.rails.moves import Claim
from nbapp.games.rails.payment import Price
from nbapp.games.rails.position import Position


@lru_cache(maxsize=16)
def _by_price(board: Map) -> list[tuple[Price, list[Track]]]:
    groups: dict[Price, list[Track]] = {}
    for track in board.tracks:
        groups.setdefault(Price.of(track), []).append(track)
    return sorted(groups.items(), key=lambda group: group[0])


def claims(position: Position, seat: int, hand: Hand) -> list[Move]:
    """One claim for each track within reach, with its cheapest payment."""
    barred, trains = position.barred[seat], position.trains[seat]
    return [
        Claim(track.cities, track.track, paid)
        for price, tracks in _by_price(position.map)
        if price.cards <= trains and (paid := price.cheapest(hand))
        for track in tracks
        if not barred >> track.id & 1
    ]
