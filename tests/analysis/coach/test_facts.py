"""Every fact that the coach gives is true, in games that are played well, badly and to the end."""

import random
import re
from collections import Counter

import pytest

import nbapp
from nbapp.analysis.coach.facts import Fact, NoSureReason
from nbapp.analysis.coach.hints import Hint, hints
from nbapp.analysis.coach.reasons import Reasoner
from nbapp.analysis.coach.review import Verdict, reviewing
from nbapp.bots.rails.options import candidates
from nbapp.bots.rails.policy import plan_for
from nbapp.bots.registry import choose, find_bot
from nbapp.games import catalogue
from nbapp.games.rails.moves import Draw
from tests.analysis.coach.fact_checks import FactChecker, Player
from tests.support import Table, sketch

MAPS = catalogue.variant("solo").bundled()
SETUPS = [
    ("solo", {}),
    ("solo", {"segment": "player", "stations": 3}),
    ("solo", {"tickets": "random", "last_round": True, "dead_deal": "penalty", "segment": "meanest"}),
    ("classic", {"players": 2, "trains": 45}),
    ("classic", {"players": 3, "doubles": "open", "stations": 2, "trains": 20}),
    ("solo", {"segment": "player", "tickets": "random", "trains": 30}),
    ("rdt", {"players": 2, "turn_limit": 41}),
]


def check(player, names, hint):
    checker = FactChecker(player, hint.move, names)
    assert hint.facts
    assert not re.search(r"None|nan|  |[ (]-\d|\b0 (more|train|card|turn)", hint.reason), hint.reason
    for fact in hint.facts:
        try:
            checker.check(fact)
        except Exception as error:
            error.add_note(f"{hint.words}: {fact}")
            raise
    return [type(fact) for fact in hint.facts]


def check_game(name, board, seed, settings):
    """At each move, the review's reasons for the likely rivals and any other move; now and then, the hints."""
    name = name if nbapp.load_map(board).tickets or name == "solo" else "rdt"
    game, rng, seen = nbapp.new_game(name, board, seed=seed, **settings), random.Random(seed), Counter()
    names, bot = [seat.name for seat in game.seats], rng.choice(["planner", "planner", "novice"])
    while not game.over:
        view, moves, player = game.view(game.seat), game.legal_moves(), Player(game.history.state, game.seat)
        played = choose(game, find_bot("random" if rng.random() < 0.1 else bot, "rails"))
        reasoner = Reasoner(view, plan_for(view), names)
        try:
            for move in dict.fromkeys([*candidates(view, moves, 2), rng.choice(moves)]):
                seen.update(check(player, names, Hint(move, reasoner.reasons(move, played))))
            for hint in hints(view, moves, names) if rng.random() < 0.1 else ():
                seen.update(check(player, names, hint))
        except Exception as error:
            error.add_note(f"{game!r}, seed {seed}, {settings}")
            raise
        seen["positions"] += 1
        game.play(played)
    return seen


def check_block_of_a_bridge():
    """The bundled maps are too well knit for one block to cut a ticket off in these games."""
    table = Table("solo", sketch("Ash-Elm 2, Elm-Oak 2", ", ".join(["Ash-Oak 4"] * 4)), segment="player")
    table.play(Draw())
    table.play(Draw())
    found = hints(table.state.view(0, ()), table.state.moves(), ["Blue"])
    return check(Player(table.state, 0), ["Blue"], found[0])


def test_facts_are_true_through_a_short_game():
    assert check_game("solo", "classroom", 1, {"stations": 2})["positions"] > 20


@pytest.mark.slow
def test_every_kind_of_fact_is_true_on_every_map():
    seen = Counter(check_block_of_a_bridge())
    for seed, (board, (name, settings)) in enumerate((board, setup) for board in MAPS for setup in SETUPS):
        seen += check_game(name, board, seed, settings)

    assert seen.pop("positions") > 2000
    assert set(seen) == set(Fact.__subclasses__()) - {NoSureReason}


@pytest.mark.slow
def test_the_facts_of_a_whole_review_are_true():
    game = nbapp.play_out(nbapp.new_game("solo", "usa-1910", seed=1008), "novice")
    news = [item for _, _, item in reviewing(game, game.history.head.id, 0, games=4)]
    verdicts = [item for item in news if isinstance(item, Verdict)]

    assert verdicts
    for verdict in verdicts:
        check(Player(game.at(verdict.number - 1).history.state, 0), ["Blue"], verdict.better)
