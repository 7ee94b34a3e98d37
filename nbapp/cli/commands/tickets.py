"""List what every pair of cities is worth, or compare the printed tickets with their shortest paths."""

import argparse

from nbapp.cli.shared import map_argument, print_rows


def arguments(parser: argparse.ArgumentParser) -> None:
    map_argument(parser)
    parser.add_argument(
        "--printed", action="store_true", help="the map's printed tickets instead of all pairs"
    )
    parser.add_argument(
        "--value", choices=("spaces", "links"), help="how a path is counted (default: the map's way)"
    )
    parser.add_argument("--csv", action="store_true", help="CSV instead of a table")


def run(args: argparse.Namespace) -> None:
    from nbapp.analysis import tickets
    from nbapp.board.reading import load_map

    board = load_map(args.map)
    if args.printed:
        print_rows(tickets.PRINTED_COLUMNS, tickets.printed_rows(board, args.value), args.csv)
    else:
        print_rows(tickets.VALUE_COLUMNS, tickets.value_rows(board, args.value), args.csv)
