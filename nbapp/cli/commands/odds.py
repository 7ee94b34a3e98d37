"""Give a random ticket's mean value, and the chance that a deal of red and blue cards is dead."""

import argparse
import sys

from nbapp.cli.shared import map_argument, print_json, print_rows


def arguments(parser: argparse.ArgumentParser) -> None:
    map_argument(parser)
    parser.add_argument(
        "--value",
        choices=("spaces", "links"),
        help="how a path is counted (default: as the map says, or spaces)",
    )
    parser.add_argument("--json", action="store_true", help="JSON instead of a table")


def run(args: argparse.Namespace) -> None:
    from nbapp.analysis.odds import DEALS, EXACT_CITIES, odds_of
    from nbapp.board.reading import load_map

    board = load_map(args.map)
    found = odds_of(board, args.value)
    intervals = {name: [share.low, share.high] for name, share in found.dead.items() if not share.exact}
    if intervals:
        print(
            f"{board.name} has more than {EXACT_CITIES} cities, so chances with a 95% interval are estimates.",
            file=sys.stderr,
        )
    if args.json:
        chances = {name: share.value for name, share in found.dead.items()}
        print_json(
            {"mean_value": found.mean_value, **chances} | ({"estimated": intervals} if intervals else {})
        )
        return
    print(f"{board.name}: {found.summary}\n")
    if found.values:
        total, most = sum(found.values.values()), max(found.values.values())
        print_rows(
            ["value", "pairs", "share", ""],
            (
                [value, n, f"{n / total:6.1%}", "#" * round(40 * n / most)]
                for value, n in found.values.items()
            ),
        )
        print()
    print_rows(
        ["deal", "red + blue", "tickets needed", "chance that it is dead"],
        (
            [d.label, f"{d.cards} + {d.cards}", d.wanted, found.dead[name].in_full]
            for name, d in DEALS.items()
        ),
    )
