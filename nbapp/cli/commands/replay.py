"""Check a saved game, and tell it move by move."""

import argparse

from nbapp.cli.shared import house_rule_argument, print_json, print_outcome


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game")
    parser.add_argument("--json", action="store_true", help="settings, scores and events as JSON")
    house_rule_argument(parser)


def run(args: argparse.Namespace) -> None:
    from nbapp.bots.loading import load_house_rules
    from nbapp.games.record import load_game

    game = load_game(args.file, house_rules=load_house_rules(args.house_rules))
    if args.json:
        about = {"game": game.name, "seed": game.seed, "players": game.players, "settings": game.settings}
        if game.house_rules:
            about["house_rules"] = game.house_rules.names
        outcome = {
            "over": game.over,
            "finished": game.finished,
            "winners": game.winners,
            "scores": game.scores(),
        }
        print_json(about | outcome | {"events": game.events})
        return
    names = [seat.name for seat in game.seats]
    for node in game.history.head.line():
        for event in node.events:
            if sentence := game.variant.describe(event, names):
                print(f"{node.depth:4}  {sentence}")
    print()
    print_outcome(game)
