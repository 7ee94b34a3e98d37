import random
from statistics import fmean

import pytest

from nbapp.bots.rails import planner
from nbapp.bots.rails.map_stats import stats_for
from nbapp.bots.rails.plan import make_plan
from nbapp.bots.registry import choose, play_move, play_out
from nbapp.games.game import new_game
from nbapp.games.record import dumps, loads
from tests.bots.staging import staged

ODD_GAMES = [
    ("classic", "usa", 5, {"hand": 20, "doubles": "closed"}),
    ("classic", "usa", 2, {"printed_dealt": 0, "printed_kept": 0, "last_round": False, "end_trains": 0}),
    ("classic", "classroom", 3, {"trains": 60, "later_kept": 3, "network_bonus": 30}),
    ("classic", "europe", 5, {"stations": 5, "station_points": 0}),
    ("classic", "europe", 2, {"trains": 4, "hand": 0}),
    ("rdt", "italy", 4, {"value": "links", "four_card": True}),
    ("rdt", "usa", 2, {"printed_later": True, "printed_dealt": 6, "printed_kept": 0}),
    ("rdt", "classroom", 3, {"dead_deal": "penalty", "three_ticket": True}),
    ("solo", "usa", 1, {"segment": "player", "occupied": "any", "longest_bonus": 10, "last_round": True}),
    ("solo", "europe", 1, {"segment": "meanest", "tickets": "random"}),
    ("solo", "classroom", 1, {"end_trains": 15}),
]


@pytest.mark.parametrize("bot", ["planner", "novice", "beginner", "collector", "spoiler", "expert:4"])
@pytest.mark.parametrize(("name", "board", "players", "settings"), ODD_GAMES, ids=str)
@pytest.mark.slow
def test_a_bot_plays_any_game_to_its_proper_end(bot, name, board, players, settings):
    assert play_out(new_game(name, board, players=players, seed=1, **settings), bot).finished


@pytest.mark.parametrize("name", ["classic", "rdt", "solo"])
@pytest.mark.slow
def test_it_completes_its_tickets_and_outscores_the_novice(name):
    games = [new_game(name, seed=seed) for seed in range(10)]
    for game in games:
        play_out(game, ["planner", "novice"][: game.players])
    rivals = (
        [play_out(new_game(name, seed=game.seed), "novice") for game in games] if name == "solo" else games
    )

    tallies = [game.history.state.tallies()[0] for game in games]
    assert sum(t["completed"] for t in tallies) >= 0.85 * sum(t["tickets"] for t in tallies)
    planners = fmean(game.scores()[0]["total"] for game in games)
    assert planners - 10 > fmean(game.scores()[-1]["total"] for game in rivals) > 50


@pytest.mark.parametrize(("name", "bot"), [("rdt", "planner"), ("solo", "planner"), ("classic", "expert:12")])
@pytest.mark.slow
def test_a_resumed_game_goes_on_as_it_would_have(name, bot):
    whole = play_out(new_game(name, seed=4), bot)
    for back in (7, 30, 31):
        game = new_game(name, seed=4)
        for move in whole.moves[:-back]:
            game.play(move)
        make_plan.cache_clear()
        stats_for.cache_clear()

        assert play_out(loads(dumps(game), "a copy"), bot).moves == whole.moves


def test_against_black_it_first_claims_the_link_that_it_cannot_do_without():
    routes = "Ash-Elm 2 red, Ash-Elm 2 blue, Elm-Oak 2 green, Oak-Yew 2 pink, Oak-Yew 2 white"
    game = staged("solo", routes, "Ash-Yew", {"red": 2, "green": 1, "locomotive": 1, "pink": 1})

    assert choose(game, planner).cities == ("Elm", "Oak")


def test_it_goes_round_a_link_that_is_taken():
    routes = "Ash-Oak 1 red, Ash-Elm 2 blue, Elm-Oak 2 green, Ash-Fir 3 red"
    game = staged("classic", routes, "Ash-Oak", {"red": 3, "blue": 2, "green": 2}, ["Ash-Oak"], trains=6)

    assert choose(game, planner).cities in (("Ash", "Elm"), ("Elm", "Oak"))


def test_it_builds_a_station_when_there_is_no_way_round():
    game = staged("classic", "Ash-Oak 1 red, Oak-Yew 3 blue", "Ash-Oak", {"red": 1}, ["Ash-Oak"], stations=1)

    play_move(game, planner)

    assert game.history.state.results()[0].completed == (True,)


def test_it_keeps_its_longest_link_for_last_when_few_trains_end_the_game():
    routes = "Ash-Elm 4 red, Elm-Oak 1 blue, Elm-Oak 1 green"
    game = staged("solo", routes, "Ash-Oak", {"red": 4, "blue": 1}, trains=7)

    assert choose(game, planner).cities == ("Elm", "Oak")


def test_it_picks_only_from_the_moves_that_it_is_offered():
    game = new_game("solo", seed=2)
    while not game.over:
        moves = game.legal_moves()
        moves = [move for move in moves if move.kind not in ("draw_tickets", "take")] or moves
        move = planner(game.view(0), moves, random.Random(0))
        assert move.kind in {offered.kind for offered in moves}
        game.play(move)
