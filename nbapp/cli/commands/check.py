"""Read a map, count what is on it, and list anything doubtful."""

import argparse

from nbapp.cli.shared import map_argument, print_json


def arguments(parser: argparse.ArgumentParser) -> None:
    map_argument(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    from nbapp.analysis.design import checked_map
    from nbapp.analysis.fit import misfits

    board, warnings = checked_map(args.map)
    warnings += tuple(misfits(board))
    counts = {
        "cities": len(board.cities),
        "links": len(board.links),
        "tracks": len(board.tracks),
        "spaces": sum(track.spaces for track in board.tracks),
        "tickets": len(board.tickets),
    }
    if args.json:
        print_json(counts | {"warnings": warnings})
        return
    print(board.name)
    for what, number in counts.items():
        print(f"  {what:<8}{number:>6}")
    for warning in warnings:
        print(f"Warning: {warning}")
