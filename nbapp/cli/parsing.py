"""The argument parser: a subcommand for each module in `commands`."""

import argparse
import pkgutil
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from nbapp.cli import commands


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="branchline", description="With no command, open the dashboard.")
    top.add_argument("--version", action="version", version=f"branchline {version('branchline')}")
    choices = top.add_subparsers(metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{found.name}")
        sub = choices.add_parser(
            found.name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        command.arguments(sub)
        sub.set_defaults(run=command.run)
    return top


def parse(words: Sequence[str]) -> argparse.Namespace:
    """With no command named, it is `serve`."""
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["serve", *words]
    return parser().parse_args(words)
