"""The beginner, the collector and the spoiler."""

from hashlib import blake2b
from statistics import fmean

import pytest

import nbapp
from nbapp.bots.rails import beginner, planner, spoiler
from nbapp.bots.registry import choose, play_out
from nbapp.games.game import new_game

DEALS = range(500, 516)


def games(name, bots):
    return [play_out(new_game(name, seed=seed), bots) for seed in DEALS]


def mean_score(played):
    return fmean(score["total"] for game in played for score in game.scores())


def completion(played, seats=(0, 1)):
    tallies = [game.history.state.tallies()[seat] for game in played for seat in seats]
    return sum(tally["completed"] for tally in tallies) / sum(tally["tickets"] for tally in tallies)


@pytest.mark.parametrize(
    ("name", "bot", "digest"),
    [
        ("classic", "planner", "318ef29a"),
        ("solo", "planner", "23809cac"),
        ("rdt", "novice", "ba7c9d25"),
    ],
)
def test_the_first_bots_play_a_seed_as_they_always_have(name, bot, digest):
    game = play_out(new_game(name, seed=7), bot)

    assert blake2b(repr(game.moves).encode(), digest_size=4).hexdigest() == digest


@pytest.mark.slow
def test_the_beginner_scores_little_but_completes_most_tickets():
    played = games("classic", "beginner")

    assert 55 <= mean_score(played) <= 80
    assert completion(played) > 0.6


def test_the_beginner_keeps_every_ticket_and_builds_the_smallest_first():
    assert len(choose(new_game("classic", seed=3), beginner).tickets) == 3

    tickets = {0: [("Los Angeles", "Miami"), ("Denver", "El Paso")], 1: [("Boston", "Miami")]}
    game = nbapp.set_up("classic", seed=1, tickets=tickets, hands={0: {"red": 6, "black": 6}})
    assert "Santa Fe" in choose(game, beginner).cities


@pytest.mark.parametrize("name", ["classic", "rdt"])
@pytest.mark.slow
def test_the_collector_draws_more_tickets_and_completes_them(name):
    played = games(name, "collector")

    assert fmean(sum(move.kind == "draw_tickets" for move in game.moves) for game in played) >= 2
    assert completion(played) >= 0.85
    assert mean_score(played) >= 115


def closing_a_gap(ticket=("New York", "Seattle"), **settings):
    """Seat 1 has built from Seattle to Helena and from Duluth to Toronto."""
    return nbapp.set_up(
        "classic",
        seed=1,
        routes={1: [("Seattle", "Helena"), ("Duluth", "Toronto")]},
        tickets={0: [("Los Angeles", "Miami")], 1: [ticket]},
        hands={0: {"orange": 6}},
        **settings,
    )


@pytest.mark.parametrize("hidden", [("New York", "Seattle"), ("Denver", "El Paso")])
def test_the_spoiler_takes_the_link_that_the_routes_point_to_whatever_the_hidden_ticket(hidden):
    assert choose(closing_a_gap(hidden), planner).kind != "claim"
    assert choose(closing_a_gap(hidden), spoiler).cities == ("Duluth", "Helena")


def test_the_spoiler_keeps_the_trains_for_its_own_tickets():
    assert choose(closing_a_gap(trains=25), spoiler).kind != "claim"


@pytest.mark.slow
def test_the_spoiler_lowers_its_opponents_completion():
    spoiled, usual = (completion(games("rdt", [bot, "planner"]), [1]) for bot in ("spoiler", "planner"))

    assert spoiled < usual - 0.03


@pytest.mark.parametrize("bot", ["beginner", "collector", "spoiler"])
@pytest.mark.slow
def test_the_coach_can_hint_at_and_review_their_games(bot):
    game = play_out(new_game("rdt", "classroom", seed=2, trains=10), bot)

    assert len(nbapp.hint(game.at(len(game.moves) // 2))) > 0
    assert len(nbapp.review(game, games=4)) > 0
