"""Write a saved game as one HTML file that steps through it offline."""

import argparse
import sys
from pathlib import Path

from nbapp.cli.shared import house_rule_argument


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game")
    parser.add_argument("--out", metavar="FILE.html", help="default: beside FILE, ending in .html")
    house_rule_argument(parser)


def run(args: argparse.Namespace) -> None:
    from nbapp.bots.loading import load_house_rules
    from nbapp.features.play.export.page import export_page
    from nbapp.formats.files import write_bytes
    from nbapp.games.record import load_game

    game = load_game(args.file, house_rules=load_house_rules(args.house_rules))
    out = args.out or Path(args.file).with_suffix(".html")
    page = export_page(game)
    write_bytes(out, page)
    print(f"{out} opens in any browser, with no network ({len(page) // 1000} kB).", file=sys.stderr)
