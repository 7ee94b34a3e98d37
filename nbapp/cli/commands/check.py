"""Read a map or a Bucket List deck, count what is on it, and list anything doubtful."""

import argparse

from nbapp.cli.shared import map_argument, print_json
from nbapp.errors import InputError


def arguments(parser: argparse.ArgumentParser) -> None:
    map_argument(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def _map(source: str) -> tuple[str, dict[str, int], list[str]]:
    from nbapp.analysis.design import checked_map
    from nbapp.analysis.fit import misfits

    board, warnings = checked_map(source)
    warnings += tuple(misfits(board))
    counts = {
        "cities": len(board.cities),
        "links": len(board.links),
        "tracks": len(board.tracks),
        "spaces": sum(track.spaces for track in board.tracks),
        "tunnels": sum(track.kind == "tunnel" for track in board.tracks),
        "ferries": sum(track.kind == "ferry" for track in board.tracks),
        "tickets": len(board.tickets),
        "long_tickets": sum(ticket.long for ticket in board.tickets),
    }
    return board.name, counts, list(warnings)


def run(args: argparse.Namespace) -> None:
    from nbapp.games.bucket.reading import is_deck, read_deck

    try:
        name, counts, warnings = _map(args.map)
    except InputError:
        if not is_deck(args.map):
            raise
        deck, warnings = read_deck(args.map)
        name, counts = deck.name, {"countries": len(deck.countries), "cards": len(deck.copies())}
    if args.json:
        print_json(counts | {"warnings": warnings})
        return
    print(name)
    for what, number in counts.items():
        print(f"  {what.replace('_', ' '):<12}{number:>6}")
    for warning in warnings:
        print(f"Warning: {warning}")
