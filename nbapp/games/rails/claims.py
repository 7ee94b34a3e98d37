"""Listing the claims that a hand can make. This is the engine's hottest loop, so it reads from tables."""

from functools import cache, lru_cache

from nbapp.board.map import COLOURS, GREY, LONGEST_TRACK, Map, Track
from nbapp.games.protocol import Move
from nbapp.games.rails.cards import LOCOMOTIVE, Hand
from nbapp.games.rails.moves import Claim
from nbapp.games.rails.payment import payment
from nbapp.games.rails.position import Position

Offers = list[tuple[int, Claim]]
"""Claims, each with its track's bit."""


class _Tariff:
    """What each heap of cards would buy on an empty map. A row is worked out when first wanted."""

    def __init__(self, board: Map) -> None:
        self.tracks = {c: [t for t in board.tracks if t.colour == c] for c in (*COLOURS, GREY)}
        longest = max(track.spaces for track in board.tracks)
        self.too_long = [sum(1 << t.id for t in board.tracks if t.spaces > n) for n in range(longest)]
        """For a number of trains, the tracks that take more."""
        self.coloured, self.grey, self.offer = cache(self._coloured), cache(self._grey), cache(self._offer)

    def _coloured(self, colour: str, held: int, wilds: int) -> Offers:
        return self._bought(self.tracks[colour], colour, held, wilds)

    def _grey(self, colour: str, held: int, wilds: int, over: int, up_to: int) -> Offers:
        """Only the tracks that have room for over so many coloured cards, and up to so many."""
        tracks = [t for t in self.tracks[GREY] if over < max(1, t.spaces - t.locomotives) <= up_to]
        return self._bought(tracks, colour, held, wilds)

    def _bought(self, tracks: list[Track], colour: str, held: int, wilds: int) -> Offers:
        usable = ((track, min(held, track.spaces - track.locomotives)) for track in tracks)
        return [self.offer(track, colour, cards) for track, cards in usable if cards + wilds >= track.spaces]

    def _offer(self, track: Track, colour: str, cards: int) -> tuple[int, Claim]:
        return 1 << track.id, Claim(track.cities, track.track, payment(colour, cards, track.spaces - cards))


_tariff = lru_cache(maxsize=16)(_Tariff)


def claims(position: Position, seat: int, hand: Hand) -> list[Move]:
    """One claim for each track within reach, with its cheapest payment."""
    tariff, wilds = _tariff(position.map), hand[LOCOMOTIVE]
    offers: Offers = []
    best, most = GREY, 0
    for colour in COLOURS:
        held = hand[colour]
        if held or wilds:
            offers += tariff.coloured(colour, held, wilds)
            if held > most:  # it pays for the grey tracks that no earlier colour could
                offers += tariff.grey(colour, held, wilds, most, held)
                best, most = colour, held
    if wilds:
        offers += tariff.grey(best, most, wilds, most, LONGEST_TRACK)
    barred, trains = position.barred[seat], position.trains[seat]
    if trains < len(tariff.too_long):
        barred |= tariff.too_long[trains]
    return [claim for bit, claim in offers if not barred & bit]
