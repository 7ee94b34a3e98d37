"""Let bots play one game, and save it."""

import argparse

from nbapp.cli.shared import chosen_settings, game_arguments, print_outcome


def arguments(parser: argparse.ArgumentParser) -> None:
    game_arguments(parser)
    parser.add_argument("--seed", type=int, help="the deal (default: a new one)")
    parser.add_argument("--out", metavar="FILE", help="where to save the game")


def run(args: argparse.Namespace) -> None:
    from nbapp.bots.loading import load_house_rules
    from nbapp.bots.registry import play_out
    from nbapp.games.game import new_game

    players = len(args.bots) if args.bots else None
    game = new_game(
        args.game,
        args.map,
        deck=args.deck,
        players=players,
        seed=args.seed,
        house_rules=load_house_rules(args.house_rules),
        **chosen_settings(args.set),
    )
    play_out(game, args.bots or "planner")
    if args.out:
        game.save(args.out)
    print_outcome(game)
