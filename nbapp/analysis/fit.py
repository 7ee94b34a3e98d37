"""Whether a map has the room and the tickets for its players."""

from nbapp.board.map import Map
from nbapp.english import count, listing
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import rules_of

ROOMY = 1.35
"""Spaces for each train: about what USA has with five players."""


def room(board: Map, players: int) -> int:
    """The spaces that so many players can fill. A closed double has room for one of its tracks."""
    if Position.empty(board, players, rules_of(board)).doubles_open:
        return sum(track.spaces for link in board.links for track in link.tracks[:players])
    return sum(board.lengths)


def misfits(board: Map) -> list[str]:
    """What would spoil games at the numbers of players that the map is for."""
    counts = range(max(2, board.players[0]), board.players[1] + 1) or range(1, 2)
    return [*_crowding(board, counts), *_short_deals(board, counts)]


def _crowding(board: Map, counts: range) -> list[str]:
    rules = rules_of(board)
    crowded = [n for n in counts if room(board, n) < n * rules.trains]
    if not crowded:
        return []
    fewest, first = max(4, rules.end_trains + 1), crowded[0]
    suited = {n: int(room(board, n) / n / ROOMY) for n in crowded}
    tries = [f"{trains} for {count(n, 'player')}" for n, trains in suited.items() if trains >= fewest]
    advice = f"Set trains to about {listing(tries, 'or')}." if tries else "Add routes."
    return [
        f"The map is too small for {rules.trains} trains each: with {count(first, 'player')} it has "
        f"{count(room(board, first), 'space')} for {first * rules.trains} trains, "
        f"so it can fill up until nobody can move. {advice}"
    ]


def _short_deals(board: Map, counts: range) -> list[str]:
    rules, long = rules_of(board), sum(ticket.long for ticket in board.tickets)
    decks = [
        ("printed ticket", len(board.tickets) - long, rules.printed_dealt * bool(board.tickets)),
        ("long ticket", long, rules.long_dealt * bool(long)),
        ("red city card", len(board.cities), rules.first_cards),
    ]
    return [
        f"The map has {count(held, noun)}, enough to deal {dealt} each to {count(held // dealt, 'player')}. "
        f"For {count(counts[-1], 'player')} it needs {dealt * counts[-1]}."
        for noun, held, dealt in decks
        if held < dealt * counts[-1]
    ]
