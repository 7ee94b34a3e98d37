"""The analyses and the bots, on positions that were set up."""

import random

import pytest

import nbapp
from nbapp.analysis.blocks import block_story
from nbapp.bots.rails.sampler import StateSampler
from nbapp.bots.registry import choose, play_move
from nbapp.games.rails.cards import FULL_DECK

WAY = [("Denver", "Santa Fe"), ("El Paso", "Santa Fe")]
POSITIONS = {
    "done, with no cards": (
        "solo",
        {"routes": {0: WAY}, "tickets": {0: [("Denver", "El Paso")]}, "hands": {0: {}}},
    ),
    "no tickets, all the cards": ("solo", {"tickets": {0: []}, "hands": {0: FULL_DECK}}),
    "black's last train": ("solo", {"tickets": {0: 3}, "routes": {"black": WAY}, "blocks": 41}),
    "too many tickets": ("solo", {"tickets": {0: 14}, "hands": {0: {"locomotive": 14}}}),
    "a second card": ("classic", {"tickets": {0: 0, 1: 9}, "second_card": True, "hands": {0: {}, 1: 60}}),
    "the last seat opens": ("rdt", {"players": 3, "to_move": 2, "tickets": {1: 2}, "turns": 7}),
    "the first choice, in the last round": ("classic", {"trains": 6, "routes": {1: WAY}, "tickets": {1: 1}}),
    "a later offer": ("rdt", {"tickets": {0: ["random"] * 3, 1: 4}, "to_move": 1, "offers": {1: "random"}}),
    "long tickets": ("classic", {"map": "europe", "tickets": {0: ["long"], 1: ["long"] * 3}}),
}


def positions():
    for label, (name, given) in POSITIONS.items():
        yield pytest.param(
            lambda name=name, given=given: nbapp.set_up(name, seed=1, turn_limit=10, **given), id=label
        )
    for name, settings in (("solo", {"segment": "player"}), ("rdt", {"map": "europe", "players": 3})):
        yield pytest.param(lambda name=name, settings=settings: sampled(name, settings), id=f"{name} sampled")


def sampled(name, settings):
    game = nbapp.new_game(name, seed=2, turn_limit=36, **settings)
    while game.turns < 30:
        play_move(game, nbapp.find_bot("novice", game.variant.engine))
    return game.view(game.seat).sample(random.Random(0))


@pytest.mark.slow
@pytest.mark.parametrize("make", list(positions()))
def test_a_rail_position_takes_every_analysis_and_bot(make):
    game = make()
    seat, view = game.seat, game.view(game.seat)
    state = StateSampler(view, random.Random(0)).state()
    assert [step[:2] for step in state.steps] == [step[:2] for step in game.history.state.steps]
    assert (state.moves(), state.view(seat, ()).ticket_counts) == (game.legal_moves(), view.ticket_counts)

    moves = [choose(game, nbapp.find_bot(bot, "rails")) for bot in ("novice", "planner", "expert")]
    moves += [*nbapp.hint(game).move, *(nbapp.ticket_advice(game).move if view.offer else ())]
    assert {game.why_not(move) for move in moves} == {None}
    best = nbapp.best_possible(game, time_limit=0.1).score
    assert best["played"] <= best["open"] <= best["empty"]
    if game.name == "solo":
        assert nbapp.blocker_forecast(game).chance.sum() >= 1 - 1e-9

    game.play(moves[0])
    assert len(nbapp.review(game, seat, games=4)) == (view.step != "second_card")
    assert nbapp.event_table(game).turn[0] == view.turns
    nbapp.play_out(game, "planner")
    for node in game.history.head.line():
        if any(event["type"] == "block" for event in node.events):
            assert block_story(game, node).after == game.history.state_at(node).position


@pytest.mark.parametrize("hands", [{0: [], 1: []}, {0: 7, 1: 1}, {0: 20}], ids=str)
def test_the_bucket_planner_plays_on_from_odd_hands(hands):
    game = nbapp.set_up("bucket", players=3, seed=1, hands=hands, turn_limit=12)
    assert nbapp.play_out(game, "planner").over


def test_the_bucket_planner_plays_on_from_any_point_of_a_game():
    game, planner = nbapp.new_game("bucket", players=3, seed=3), nbapp.find_bot("planner", "bucket")
    while game.turns < 30:
        guess = game.view(game.seat).sample(random.Random(0))
        assert game.why_not(choose(guess, planner)) is None
        play_move(game, planner)
