"""What a bot can learn of a game's house rules by asking them. A rule is code, so a forecast of it is a guess."""

from __future__ import annotations

from bisect import bisect_left
from contextlib import suppress
from functools import lru_cache
from math import inf

from nbapp.board.map import Map, Track
from nbapp.games.house_rules import HouseRuleError
from nbapp.games.protocol import Move
from nbapp.games.rails.cards import FULL_DECK, no_cards
from nbapp.games.rails.moves import Claim
from nbapp.games.rails.payment import Price
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.state import RailState
from nbapp.games.rails.view import RailView

ROUNDS_AHEAD = 64


def ban(view: RailView, move: Move) -> str | None:
    """A house rule's reason against a move that is otherwise legal."""
    house = view.rules.house
    return house.refusal(view._replace(events=()), move) if "why_not" in house.hooks else None


def claim_ban(view: RailView, track: Track) -> str | None:
    """A house rule's reason against claiming a track at the start of a turn, whatever the cards."""
    view, reason = _with_every_card(view), None
    for claim in _claims(track):
        if not (reason := ban(view, claim)):
            break
    return reason


def _with_every_card(view: RailView) -> RailView:
    return view._replace(hand=FULL_DECK.copy(), to_move=view.seat, step="turn", offer=None, events=())


def _claims(track: Track) -> list[Claim]:
    return [Claim(track.cities, track.track, paid) for paid in Price.of(track).payments(FULL_DECK)]


def without_closed_tracks(view: RailView) -> Position:
    """The position to plan on. A track counts as closed if it is banned both now and on the empty board.

    A ban that comes and goes with the position is waited out, as is one on every track.
    """
    position, house, seat = view.position, view.rules.house, view.seat or 0
    suspects = _banned_at_first(view.map, view.rules, len(view.trains), seat)
    if not suspects:
        return position
    rich, closed = _with_every_card(view), []
    free = [(track, claim) for track, claim in suspects if not position.barred[seat] >> track.id & 1]
    with suppress(HouseRuleError):  # a rule need not expect an imagined move
        closed = [track for track, claim in free if house.refusal(rich, claim)]
    barred, occupied = list(position.barred), position.occupied
    for track in closed:
        barred[seat] |= 1 << track.id
        occupied |= 1 << track.link
    if barred[seat].bit_count() == len(view.map.tracks):
        return position
    return position._replace(barred=tuple(barred), occupied=occupied)


@lru_cache(maxsize=16)
def _banned_at_first(board: Map, rules: RailRules, players: int, seat: int) -> list[tuple[Track, Claim]]:
    view = RailState(board, players, rules).view(seat, ())
    with suppress(HouseRuleError):
        return [(track, _claims(track)[0]) for track in board.tracks if claim_ban(view, track)]
    return []


def turns_allowed(view: RailView) -> float:
    """The mover's turns, this one included, before a house rule ends the game if only the turn count changes."""
    players, house = len(view.trains), view.rules.house
    onlooker = view._replace(seat=None, hand=no_cards(), tickets=(), offer=None, supply=None, events=())

    def over(rounds: int) -> bool:
        return bool(house.ending(onlooker._replace(turns=view.turns + rounds * players)))

    with suppress(HouseRuleError):
        if over(ROUNDS_AHEAD):
            return bisect_left(range(ROUNDS_AHEAD), True, lo=1, key=over)
    return inf
