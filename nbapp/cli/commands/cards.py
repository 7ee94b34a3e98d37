"""Make a PDF of a map's cards, its table of values or its board, or of a Bucket List deck."""

import argparse
import sys


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "map", metavar="MAP", help="a bundled map, such as usa; bucket-list; or the path of a map or a deck"
    )
    parser.add_argument("--out", required=True, metavar="FILE.pdf", help="where to write the PDF")
    parser.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter", "a3"), default="a4", help="default: a4"
    )
    parser.add_argument(
        "--parts",
        type=lambda text: text.lower().replace(",", " ").split(),
        help="any of red, blue, tickets, values, board, trains and full-board, with commas "
        "(default: the first four); for a deck, countries and cards (default: both)",
    )
    parser.add_argument(
        "--value",
        choices=("spaces", "links"),
        help="how the table counts a path (default: as the map is played)",
    )
    parser.add_argument(
        "--font", metavar="FILE", help="a font file, for a script that the built-in font lacks"
    )
    parser.add_argument(
        "--space", metavar="LxW", help="for full-board: a space's size in millimetres (default: 20x9)"
    )
    parser.add_argument("--poster", action="store_true", help="for full-board: one large page, not tiles")


def run(args: argparse.Namespace) -> None:
    from nbapp.board.reading import load_map
    from nbapp.errors import InputError
    from nbapp.formats.files import write_bytes
    from nbapp.games.bucket.reading import STAND_INS, is_deck, load_deck
    from nbapp.printing.printout import deck_printout, printout
    from nbapp.printing.spaces import USUAL_SPACE, read_space_size

    if (args.poster or args.space is not None) and "full-board" not in (args.parts or ()):
        raise InputError("--space and --poster need --parts full-board.")
    space = USUAL_SPACE if args.space is None else read_space_size(args.space)
    try:
        board = load_map(args.map)
    except InputError:
        if args.map not in STAND_INS and not is_deck(args.map):
            raise
        made = deck_printout(load_deck(args.map), args.parts, args.paper, args.font)
    else:
        made = printout(board, args.parts, args.paper, args.value, args.font, space, args.poster)
    write_bytes(args.out, made.data)
    for warning in made.warnings:
        print(f"branchline: warning: {warning}", file=sys.stderr)
    print(f"{args.out} has {made.contents()}.", file=sys.stderr)
