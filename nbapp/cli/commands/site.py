"""Write the dashboard as plain files, which run in a browser from any web host."""

import argparse
import sys
from functools import partial
from pathlib import Path


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", required=True, metavar="DIR", help="a new or empty folder, or one with an earlier site"
    )
    parser.add_argument(
        "--map",
        action="append",
        default=[],
        metavar="MAP",
        help="a map of your own to offer; may be repeated",
    )
    parser.add_argument(
        "--lesson", action="append", default=[], metavar="FILE", help="a lesson of your own; may be repeated"
    )


def run(args: argparse.Namespace) -> None:
    from nbapp.serving.site.build import build_site

    say = partial(print, file=sys.stderr)
    build_site(Path(args.out), args.map, args.lesson, say)
    say(
        f"Wrote {args.out}. Put its files on any web host, or try it with `python -m http.server` in that folder."
    )
