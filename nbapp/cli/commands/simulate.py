"""Let bots play many games, and compare them."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, redirect_stdout
from typing import TYPE_CHECKING, Any

from nbapp.cli.shared import chosen_settings, game_arguments, print_rows
from nbapp.errors import InputError
from nbapp.formats.safe_csv import to_csv

if TYPE_CHECKING:
    from nbapp.analysis.experiments import Experiment, Row


def arguments(parser: argparse.ArgumentParser) -> None:
    game_arguments(parser)
    parser.add_argument("--games", type=int, default=100, metavar="N", help="of each setup (default: 100)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="decides every deal (default: 0)")
    parser.add_argument(
        "--sweep",
        action="append",
        default=[],
        metavar="KEY=A,B",
        help="values of a setting, map, deck, players, bots or house_rules (none or file.py:Name) "
        "to compare on the same deals; may be repeated",
    )
    parser.add_argument("--jobs", type=int, metavar="J", help="processes (default: one for each core)")
    parser.add_argument("--csv", action="store_true", help="a row for each seat of each game")


def run(args: argparse.Namespace) -> None:
    from nbapp.analysis.experiments import Experiment
    from nbapp.analysis.setups import NO_RULE
    from nbapp.bots.loading import load_house_rules
    from nbapp.jobs.progress import with_bar

    sweep = _sweep(args.sweep)
    fixed = {"map": args.map, "deck": args.deck, "bots": args.bots, **chosen_settings(args.set)}
    if args.game == "solo" and len(args.bots or ()) > 1:
        raise InputError(f"solo has one seat. To compare bots, use --sweep bots={','.join(args.bots)}.")
    if args.bots and "players" not in sweep:
        fixed["players"] = len(args.bots)
    with redirect_stdout(sys.stderr):
        fixed["house_rules"] = load_house_rules(args.house_rules) or None
        if words := sweep.get("house_rules"):
            always = fixed.pop("house_rules") or ()
            sweep["house_rules"] = [
                [*always, *load_house_rules([word] * (word != NO_RULE))] for word in words
            ]
        experiment = Experiment(args.game, args.games, args.seed, fixed, sweep)
    if experiment.rotation:
        print(experiment.rotation, file=sys.stderr)
    with closing(experiment.batches(args.jobs)) as steps:
        # Rows that scroll past in a terminal are their own progress bar.
        batches = with_bar(steps, sys.stderr.isatty() and not (args.csv and sys.stdout.isatty()))
        (_write_csv if args.csv else _summarise)(experiment, _aside(batches))


def _aside(batches: Iterator[list[Row]]) -> Iterator[list[Row]]:
    """Whatever a bot prints goes to stderr, and not into the data."""
    while True:
        with redirect_stdout(sys.stderr):
            rows = next(batches, None)
        if rows is None:
            return
        yield rows


def _sweep(pairs: list[str]) -> dict[str, list[Any]]:
    sweep: dict[str, list[Any]] = {}
    for text in pairs:
        key, equals, values = (part.strip() for part in text.partition("="))
        if not equals or key in sweep:
            raise InputError(f"--sweep takes KEY=A,B, once for each key, not {text!r}.")
        words = [word.strip() for word in values.split(",")]
        sweep[key] = [int(word) if key == "players" and word.isdecimal() else word for word in words]
    return sweep


def _write_csv(experiment: Experiment, batches: Iterable[list[Row]]) -> None:
    """As they come, so that an interrupt keeps them and memory stays flat."""
    header = to_csv(experiment.columns, [])
    for number, rows in enumerate(batches):
        sys.stdout.write(to_csv(experiment.columns, rows).removeprefix(header if number else ""))
        sys.stdout.flush()


def _summarise(experiment: Experiment, batches: Iterable[list[Row]]) -> None:
    from nbapp.analysis.summary import note, summary, verdict

    kept = []
    try:
        for rows in batches:
            kept.append(rows)
    finally:
        if any(kept):
            results, by = experiment.table(kept), experiment.varied
            print_rows(*summary(results, by))
            if found := verdict(results, by, "score"):
                print(found)
            unfinished = results.loc[~results["finished"], "run"].nunique()
            print(f"Games: {results['run'].nunique():,}, of which unfinished: {unfinished:,}. {note(by)}")
