"""Read a map, a Bucket List deck or a lesson, count what is in it, and list anything doubtful."""

import argparse

from nbapp.cli.shared import print_json
from nbapp.errors import InputError


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "map", metavar="MAP", help="a bundled map, such as usa, or the path of a map, deck or lesson"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def _map(source: str) -> tuple[str, dict[str, int], list[str]]:
    from nbapp.analysis.design import checked_map
    from nbapp.analysis.fit import misfits

    board, warnings = checked_map(source)
    warnings += tuple(misfits(board))
    counts = {
        "cities": len(board.cities),
        "links": len(board.links),
        "tracks": len(board.tracks),
        "spaces": sum(track.spaces for track in board.tracks),
        "tunnels": sum(track.kind == "tunnel" for track in board.tracks),
        "ferries": sum(track.kind == "ferry" for track in board.tracks),
        "tickets": len(board.tickets),
        "long_tickets": sum(ticket.long for ticket in board.tickets),
    }
    return board.name, counts, list(warnings)


def _lesson(source: str) -> tuple[str, dict[str, int], list[str]]:
    from nbapp.features.lessons.own.reading import read_lesson

    text, warnings = read_lesson(source)
    kinds: list[str] = [step.kind for step in text.steps]
    words = {"choices": "choices", "number": "numbers", "path": "paths", "move": "positions"}
    return (
        text.title,
        {"steps": len(kinds)} | {word: kinds.count(kind) for kind, word in words.items()},
        warnings,
    )


def run(args: argparse.Namespace) -> None:
    from nbapp.board.reading import bundled_maps
    from nbapp.features.lessons.own.bundle import is_lesson
    from nbapp.games.bucket.reading import is_deck, read_deck

    lesson = args.map not in bundled_maps() and is_lesson(args.map)
    try:
        name, counts, warnings = (_lesson if lesson else _map)(args.map)
    except InputError:
        if lesson or not is_deck(args.map):
            raise
        deck, warnings = read_deck(args.map)
        name, counts = deck.name, {"countries": len(deck.countries), "cards": len(deck.copies())}
    if args.json:
        print_json(counts | {"warnings": warnings})
        return
    print(name)
    for what, number in counts.items():
        print(f"  {what.replace('_', ' '):<12}{number:>6}")
    for warning in warnings:
        print(f"Warning: {warning}")
