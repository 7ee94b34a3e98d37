"""The PettingZoo environment."""

import random
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import nbapp
from tests.games.house_rule_examples import PlusTwo, ThirtyRounds
from tests.games.rails.probe import disguise
from tests.games.test_house_rules import Fickle

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("name", ["classic", "rdt", "solo"])
def test_it_passes_pettingzoos_own_tests(name):
    api_test(nbapp.env(name), num_cycles=300)
    seed_test(lambda: nbapp.env(name), num_cycles=100)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("classic", {"map": "europe", "players": 3}),
        ("rdt", {"printed_later": True, "house_rules": [PlusTwo(), ThirtyRounds(), Fickle(0.2)]}),
        ("solo", {"segment": "player", "tickets": "random", "dead_deal": "penalty"}),
    ],
)
def test_every_legal_move_has_its_own_action_and_nothing_hidden_is_observed(name, settings):
    env, rng = nbapp.env(name, render_mode="ansi", **settings), random.Random(1)
    env.reset(seed=1)
    while not (game := env.game).over:
        seen = env.observe(env.agent_selection)
        assert set(np.flatnonzero(seen["action_mask"])) == set(env.legal_moves)
        assert set(game.legal_moves()) <= set(env.legal_moves.values())
        other = disguise(game.history.state, game.seat, rng).view(game.seat, ())
        assert (env.encoder.encode(other) == seen["observation"]).all()
        assert not any(env.observe(a)["action_mask"].any() for a in env.agents if a != env.agent_selection)
        action = rng.choice(sorted(env.legal_moves))
        assert game.why_not(env.legal_moves[action]) is None
        env.step(action)
        assert game.moves[-1].kind == env.actions[action][0]
    totals = [score["total"] for score in game.scores()]
    wins = [1 if seat in game.winners else -1 for seat in range(game.players)]
    assert list(env.rewards.values()) == (totals if name == "solo" else wins)
    assert "The game is over" in env.render()


def test_the_action_numbers_and_the_observation_are_fixed():
    env = nbapp.env("rdt")
    assert (len(env.actions), env.encoder.size) == (691, 1378)
    assert env.actions[11] == ("claim", ("Atlanta", "Charleston"), 0, "black")
    env.reset(seed=7)
    view = nbapp.new_game("rdt", seed=7).view(1)
    parts = env.encoder.parts(env.observe("player_1")["observation"])
    assert (list(parts["hand"]), list(parts["to_move"])) == (list(view.hand.values()), [0, 1])
    assert list(parts["offer"][:, -1]) == [ticket.value for ticket in view.offer.printed]


def test_the_turn_limit_truncates():
    env = nbapp.env("classic", turn_limit=2)
    while env.legal_moves:
        env.step(min(env.legal_moves))
    assert env.last()[1:4] == (0, False, True)


@pytest.mark.parametrize(
    ("action", "words"), [(0, "not legal"), (10**6, "not legal"), (None, "whole number")]
)
def test_an_illegal_action_changes_nothing(action, words):
    env = nbapp.env("solo")
    with pytest.raises(nbapp.InputError, match=words):
        env.step(action)
    assert env.game.moves == []


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("bucket", {}, "rail games"),
        ("solo", {"seed": 1}, "reset"),
        ("solo", {"render_mode": "human"}, "'ansi'"),
    ],
)
def test_wrong_arguments_say_what_was_wanted(name, settings, words):
    with pytest.raises(nbapp.InputError, match=words):
        nbapp.env(name, **settings)


def test_without_pettingzoo_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "nbapp.learning.environment", raising=False)
    with pytest.raises(ImportError, match=r"\[env\]"):
        nbapp.env("solo")
