"""Make a PDF of a map's red and blue decks, its printed tickets and a look-up table of values."""

import argparse
import sys

from nbapp.cli.shared import map_argument


def arguments(parser: argparse.ArgumentParser) -> None:
    map_argument(parser)
    parser.add_argument("--out", required=True, metavar="FILE.pdf", help="where to write the PDF")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    parser.add_argument(
        "--parts",
        type=lambda text: text.lower().replace(",", " ").split(),
        help="any of red, blue, tickets, values and board, with commas (default: all but board)",
    )
    parser.add_argument(
        "--value",
        choices=("spaces", "links"),
        help="how the table counts a path (default: as the map is played)",
    )
    parser.add_argument(
        "--font", metavar="FILE", help="a font file, for a script that the built-in font lacks"
    )


def run(args: argparse.Namespace) -> None:
    from nbapp.board.reading import load_map
    from nbapp.formats.files import write_bytes
    from nbapp.printing.printout import printout

    made = printout(load_map(args.map), args.parts, args.paper, args.value, args.font)
    write_bytes(args.out, made.data)
    for warning in made.warnings:
        print(f"branchline: warning: {warning}", file=sys.stderr)
    print(f"{args.out} has {made.contents()}.", file=sys.stderr)
