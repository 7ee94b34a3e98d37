"""Copy the notebooks to a folder, overwriting none, and open JupyterLab there."""

import argparse
import sys
from pathlib import Path

from nbapp.english import count


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default="branchline-notebooks",
        help="default: %(default)s",
    )
    parser.add_argument("--port", type=int, help="default: JupyterLab's")
    parser.add_argument("--no-browser", action="store_true", help="only print the link")


def run(args: argparse.Namespace) -> None:
    from nbapp.serving.lab import copy_notebooks, open_lab

    copied = copy_notebooks(args.folder)
    print(f"Copied {count(len(copied), 'notebook')} to {args.folder}.", file=sys.stderr)
    port = [] if args.port is None else [f"--port={args.port}"]
    open_lab(args.folder, port + ["--no-browser"] * args.no_browser)
