"""The built-in bots under house rules and changed costs."""

import random
from math import inf
from zlib import crc32

import pytest

import nbapp
from nbapp.bots.bucket import MoveEvaluator
from nbapp.bots.rails.house_rules import turns_allowed, without_closed_tracks
from nbapp.bots.rails.policy import plan_for
from nbapp.bots.rails.sampler import StateSampler
from nbapp.bots.registry import BOTS, choose
from tests.games.house_rule_examples import PlusTwo, SpareTheLast, ThirtyRounds
from tests.support import sketch


class Ban(nbapp.HouseRule):
    def __init__(self, banned):
        self.banned = banned

    def why_not(self, view, move):
        assert not view.events
        return "No." if self.banned(view, move) else None


def spaces(view, move):
    return view.map.track(move.cities, move.track).spaces if move.kind == "claim" else 0


SHORT_HOPS = Ban(lambda view, move: spaces(view, move) > 4)
CAPRICE = Ban(lambda view, move: crc32(f"{view.turns} {move}".encode()) % 5 < 2)
"""Bans some moves and payments of every kind, and at times all that there are."""


@pytest.mark.slow
@pytest.mark.parametrize("bot", [bot.replace("expert", "expert:25") for bot in BOTS["rails"]])
@pytest.mark.parametrize(
    ("name", "settings"), [("rdt", {"map": "europe"}), ("solo", {"segment": "player", "map": "classroom"})]
)
def test_rail_bots_obey_any_ban(bot, name, settings):
    game = nbapp.new_game(
        name, seed=1, trains=12, turn_limit=80, house_rules=[CAPRICE, PlusTwo()], **settings
    )
    assert "claim" in [move.kind for move in nbapp.play_out(game, bot).moves]


@pytest.mark.parametrize("bot", BOTS["bucket"])
@pytest.mark.parametrize("rule", [CAPRICE, SpareTheLast()], ids=["any", "steals"])
def test_bucket_bots_obey_any_ban(bot, rule):
    game = nbapp.new_game("bucket", players=3, seed=1, turn_limit=60, house_rules=[rule])
    assert nbapp.play_out(game, bot).over


@pytest.mark.parametrize("cost", [1, 3])
def test_the_bucket_planner_pays_changed_costs(cost):
    costs = dict.fromkeys(("recycle_cost", "steal_card_cost", "steal_country_cost"), cost)
    item = next(card.name for card in nbapp.load_deck().cards.values() if card.kind == "item")
    game = nbapp.set_up("bucket", seed=2, hands={0: 6}, discards=[item], travel_cost=2, **costs)
    judge = MoveEvaluator(game.view(0))
    ways = [way for move in game.legal_moves() for way in judge.ways(move)]
    assert {game.why_not(way) for way in ways} == {None}
    assert {(way.kind, len(way.pay)) for way in ways if way.kind in ("recycle", "steal_card")} == {
        ("recycle", cost),
        ("steal_card", cost),
    }


def two_ways(*rules, **settings):
    board = sketch("Ash-Oak 5 red, Ash-Elm 3 blue, Elm-Fir 3 green, Fir-Oak 3 pink", "Ash-Oak 9")
    tickets = {0: [("Ash", "Oak")], 1: []}
    return nbapp.set_up("classic", board, seed=1, tickets=tickets, trains=12, house_rules=rules, **settings)


@pytest.mark.parametrize("stations", [0, 1])
def test_the_plan_goes_round_a_closed_route(stations):
    plain, ruled = (plan_for(two_ways(*rules, stations=stations).view(0)) for rules in ([], [SHORT_HOPS]))
    assert (plain.trains, ruled.trains, ruled.stations) == (5, 9, [])


@pytest.mark.parametrize(
    "banned",
    [
        lambda view, move: move.kind == "claim" and view.turns < 4,
        lambda view, move: move.kind == "claim" and "locomotive" not in move.paid,
        lambda view, move: move.kind == "claim" and view.tickets[0].value < 0,
    ],
    ids=["every route for now", "a payment", "fails on the empty board"],
)
def test_other_bans_close_no_route(banned):
    view = two_ways(Ban(banned)).view(0)
    assert without_closed_tracks(view) == view.position


def test_a_banned_payment_gives_way_to_an_allowed_one():
    rule = Ban(lambda view, move: move.kind == "claim" and "locomotive" not in move.paid)
    move = choose(two_ways(rule, hands={0: {"red": 5, "locomotive": 1}}), nbapp.find_bot("planner", "rails"))
    assert (move.cities, dict(move.paid)) == (("Ash", "Oak"), {"red": 4, "locomotive": 1})


def test_the_turns_before_a_rule_ends_the_game():
    def allowed(turns, rule):
        return turns_allowed(two_ways(rule, turns=turns).view(0))

    class FirstToFifty(nbapp.HouseRule):
        def is_over(self, view):
            return max(view.scores) >= 50

    assert [allowed(turns, ThirtyRounds()) for turns in (0, 57, 58, 59)] == [30, 2, 1, 1]
    assert allowed(0, FirstToFifty()) == inf


def test_tickets_that_are_guessed_or_hoped_for_have_their_changed_values():
    class Sevens(nbapp.HouseRule):
        def ticket_value(self, map, ticket):
            return 77

    game = nbapp.new_game("rdt", seed=1, house_rules=[Sevens()])
    for _ in range(2):
        game.play(game.legal_moves()[0])
    view = game.view(0)
    assert {ticket.value for ticket in StateSampler(view, random.Random(0)).state().tickets[1]} == {77}
    assert {value for value, *_ in plan_for(view).drawable_costs} == {77}
