"""House rules reach legal moves, refusals, scores, events, undo, copies and records."""

import copy
import dataclasses
import json
import pickle
import random
import subprocess
import sys
from importlib import import_module

import pytest

import nbapp
from nbapp.bots.registry import play_move, random_bot
from nbapp.games import catalogue, record
from nbapp.session.bests import key_of
from tests.games.house_rule_examples import Globetrotter, PlusTwo, SpareTheLast, Spiteful, ThirtyRounds
from tests.games.test_random_play import check_moves, check_seen_events
from tests.support import of_type


def rule(**hooks):
    return type("Mine", (nbapp.HouseRule,), hooks)()


def played(name, *rules, bot="random", seed=1, **settings):
    return nbapp.play_out(nbapp.new_game(name, seed=seed, house_rules=rules, **settings), bot)


def test_black_blocks_the_players_own_ticket_every_third_turn():
    game, ruled = nbapp.new_game("solo", seed=1, house_rules=[Spiteful()]), 0
    while game.turns < 12:
        before = game.view(0)
        for block in of_type(game.play(game.legal_moves()[0]), "block"):
            assert (block["fallback"] == "house_rule") == (game.turns % 3 == 0)
            if game.turns % 3 == 0:
                ruled += 1
                assert any(tuple(block["cities"]) in before.links_needed(t) for t in before.tickets)
                assert game.view(0).owner(block["cities"], block["track"]) == -1
                assert "By the house rule Spiteful" in game.variant.describe(block, ["Blue"])
    assert (ruled, game.view(0).position.black_trains) == (4, 33)


def test_a_random_ticket_is_worth_two_more_wherever_it_is_shown():
    game = played("rdt", PlusTwo())
    for seat, score in enumerate(game.scores()):
        tickets = game.view(seat).tickets
        pairs = [ticket for ticket in tickets if ticket.kind == "random"]
        assert [t.value for t in pairs] == [game.material.distance(*t.cities) + 2 for t in pairs] != []
        assert set(tickets) - set(pairs) <= set(game.material.tickets)
        assert score["tickets_won"] - score["tickets_lost"] == sum(t.value for t in tickets)
        kept = [t["value"] for e in of_type(game.events, "keep") if e["seat"] == seat for t in e["tickets"]]
        assert kept == [ticket.value for ticket in tickets]


def test_a_printed_tickets_value_changes_once_and_the_deal_does_not():
    game = played("classic", rule(ticket_value=lambda self, map, ticket: ticket.value * 2), map="europe")
    printed = {ticket.cities: ticket.value for ticket in game.material.tickets}
    assert {t.value / printed[t.cities] for seat in (0, 1) for t in game.view(seat).tickets} == {2}
    assert game.history.nodes[0].chance == nbapp.new_game("classic", "europe", seed=1).history.head.chance


@pytest.mark.parametrize("name", catalogue.GAMES)
def test_the_game_ends_after_30_rounds_and_is_finished(name):
    game = played(name, ThirtyRounds())
    assert (game.turns, game.finished, game.events[-1]["rule"]) == (30 * game.players, True, "ThirtyRounds")
    assert bool(game.winners) == (name != "solo")


def test_15_points_go_to_whoever_completes_most_tickets():
    plain = played("classic", bot=["planner", "random"])
    game = nbapp.new_game("classic", seed=1, house_rules=[Globetrotter()])
    for move in plain.moves:
        game.play(move)
    assert [score["house_rules"] for score in game.scores()] == [15, 0]
    assert game.events[-1]["totals"] == [plain.scores()[0]["total"] + 15, plain.scores()[1]["total"]]
    assert "house_rules" not in plain.scores()[0]


@pytest.mark.parametrize("name", ["classic", "bucket"])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_bonus_decides_the_winner(name, seat):
    game = played(name, ThirtyRounds(), rule(bonus=lambda self, view, views: 900 * (view.seat == seat)))
    assert game.winners == game.events[-1]["winners"] == [seat]
    assert "countries" not in game.variant.describe(game.events[-1], ["Blue", "Red"])


def test_nobody_steals_from_the_player_with_fewest_countries():
    def steals_from_the_last(*rules):
        game, found = nbapp.new_game("bucket", players=3, seed=1, turn_limit=150, house_rules=rules), 0
        while not game.over:
            scores = game.view(None).scores
            play_move(game, random_bot)
            found += sum(
                scores[e["victim"]] == min(scores) for e in of_type(game.history.head.events, "steal")
            )
        return found

    assert steals_from_the_last(SpareTheLast()) == 0 < steals_from_the_last()


def test_a_banned_payment_gives_way_to_the_next_cheapest():
    def why_not(self, view, move):
        return (
            "Pay with a passport."
            if move.kind == "steal_card" and view.passports[view.seat] not in move.pay
            else None
        )

    game = nbapp.new_game("bucket", seed=1, house_rules=[rule(why_not=why_not)])
    [steal] = [move for move in game.legal_moves() if move.kind == "steal_card"]
    assert steal.pay == (game.view(None).passports[game.seat],)
    assert game.payments(steal) == [steal]


def test_a_ban_sees_a_routes_cities_in_name_order():
    closed = rule(
        why_not=lambda self, view, move: (
            "Closed." if move.kind == "claim" and move.cities[0] < move.cities[1] else None
        )
    )
    game = nbapp.new_game("solo", seed=1, hand=20, house_rules=[closed])
    plain = nbapp.new_game("solo", seed=1, hand=20)
    for one in (game, plain):
        one.play(one.legal_moves()[0])
    claim = next(move for move in plain.legal_moves() if move.kind == "claim")
    with pytest.raises(nbapp.IllegalMove, match="Closed"):
        game.play(dataclasses.replace(claim, cities=claim.cities[::-1]))


@dataclasses.dataclass
class Fickle(nbapp.HouseRule):
    """Bans a share of the moves, and on some turns every move within the turn. As a dataclass, it has no hash."""

    share: float

    def why_not(self, view, move):
        parts = [
            sorted(part, key=str) if isinstance(part, tuple) else part
            for part in dataclasses.astuple(move, tuple_factory=list)
            if not isinstance(part, dict)
        ]
        unlucky = random.Random(f"{view.turns} {move.kind} {parts}").random() < self.share
        return "Not now." if unlucky or (view.step != "turn" and view.turns % 3 == 0) else None


@pytest.mark.parametrize(
    ("name", "settings", "steps"),
    [
        ("classic", {"map": "europe", "hand": 20}, {"keep", "second_card", "tunnel"}),
        ("solo", {"segment": "player", "tickets": "random"}, {"keep", "block"}),
        ("bucket", {"players": 3, "hand_limit": 4}, {"answer", "discard"}),
    ],
)
@pytest.mark.slow
def test_a_rule_that_leaves_no_move_gives_a_pass_at_any_step(name, settings, steps):
    passed, rng = set(), random.Random(1)
    for seed in range(3):
        game = nbapp.new_game(name, seed=seed, turn_limit=60, house_rules=[Fickle(0.3)], **settings)
        probe = import_module(f"tests.games.{game.variant.engine}.probe")
        while not game.over:
            probe.check_conserved(game.history.state)
            if game.legal_moves() == [game.move("pass")]:
                passed.add(game.view(None).step)
            if rng.random() < 0.2:
                check_moves(game, probe, rng)
            game.play(rng.choice(game.legal_moves()))
        check_seen_events(game)
        assert game.copy().events == game.events
    assert passed >= steps


@pytest.mark.parametrize("name", catalogue.GAMES)
def test_a_game_with_every_move_banned_still_ends(name):
    game = played(name, rule(why_not=lambda self, view, move: "No."), turn_limit=50)
    assert {move.kind for move in game.moves} == {"pass"}


def test_undo_copies_and_records_keep_the_rules(tmp_path):
    rules = [Spiteful(), PlusTwo(), Globetrotter()]
    game = played("solo", *rules, tickets="random")
    events, moves = game.events, game.moves
    game.undo(20)
    for move in moves[-20:]:
        game.play(move)
    game.save(tmp_path / "game.json")
    loaded = nbapp.load_game(tmp_path / "game.json", house_rules=[ThirtyRounds(), *rules[::-1]])
    for twin in (game, loaded, game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (twin.events, twin.house_rules.names) == (events, ["Spiteful", "PlusTwo", "Globetrotter"])
    with pytest.raises(nbapp.InputError, match=r"game\.json: .* house rules 'Spiteful' and 'Globetrotter'"):
        nbapp.load_game(tmp_path / "game.json", house_rules=[PlusTwo()])


def test_a_rule_with_no_module_of_its_own_reaches_another_process():
    cell = {"__name__": "__main__", "nbapp": nbapp}
    exec("class Brief(nbapp.HouseRule):\n def is_over(self, view): return view.turns == 4", cell)
    script = "import nbapp, pickle, sys; print(nbapp.play_out(pickle.load(sys.stdin.buffer), 'random').turns)"
    game = pickle.dumps(nbapp.new_game("classic", house_rules=[cell["Brief"]()]))
    assert subprocess.check_output([sys.executable, "-c", script], input=game).strip() == b"4"


@pytest.mark.parametrize("hook", ["why_not", "ticket_value", "bonus", "block", "is_over"])
def test_a_rule_that_raises_is_reported_with_its_name_line_and_seed(hook):
    def broken(self, *_):
        return 1 / 0

    place = rf"\(test_house_rules.py, line {broken.__code__.co_firstlineno + 1}\)"
    with pytest.raises(nbapp.InputError, match=rf"Mine failed in {hook} {place}: Zero.*[^7]* seed is 77\.$"):
        played("solo", rule(**{hook: broken}), seed=77)


def test_a_rule_that_raises_leaves_the_game_as_it_was():
    game = nbapp.new_game("bucket", seed=1, house_rules=[rule(is_over=lambda self: True)])
    before = game.view(0)
    with pytest.raises(nbapp.InputError, match="takes 1 positional argument"):
        nbapp.play_out(game, "random")
    game.undo(len(game.moves))
    assert game.view(0) == before


@pytest.mark.parametrize(
    ("hook", "answer", "wanted"),
    [
        ("why_not", True, "a sentence"),
        ("ticket_value", 2.5, "a whole number of 0 or more"),
        ("ticket_value", -1, "a whole number of 0 or more"),
        ("bonus", "15", "a whole number"),
        ("block", ("Boston", "Miami"), "the two cities of a link"),
        ("block", ("Denver", "Omaha"), "the two cities of a link that holds no train"),
        ("block", 3, "the two cities of a link"),
    ],
)
def test_an_answer_that_cannot_be_used_says_what_was_wanted(hook, answer, wanted):
    with pytest.raises(nbapp.InputError, match=f"Mine gave .* from {hook} .* must give {wanted}.* seed is 1"):
        played("solo", rule(**{hook: lambda self, *_: answer}))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (PlusTwo(), "must be a list"),
        ("PlusTwo", "must be a list"),
        ([PlusTwo], "with the brackets"),
        ([len], "instance of an nbapp.HouseRule"),
        ([Spiteful()], "Spiteful would change nothing: rdt calls only why_not"),
        ([rule(whynot=lambda self, view, move: "No.")], "Mine would change nothing"),
    ],
)
def test_what_is_not_a_list_of_useful_rules_is_refused(given, words):
    with pytest.raises(nbapp.InputError, match=words):
        nbapp.new_game("rdt", house_rules=given)


def test_analyses_and_bots_can_ask_about_the_rules():
    house = nbapp.new_game("solo", house_rules=[PlusTwo(), Spiteful()]).view(0).rules.house
    assert (list(house.hooks), nbapp.new_game("solo").rules.house.hooks) == (["ticket_value", "block"], {})
    assert house.valued(nbapp.load_map(), nbapp.Ticket(("Boston", "Duluth"), 10, "random")).value == 12
    assert house[0].description == "A random ticket is worth its path plus 2."


def test_black_has_its_own_number_of_trains():
    game = played("solo", black_trains=10)
    assert (len(of_type(game.events, "block")), game.events[-1]["reason"]) == (7, "black_trains")
    assert game.copy().settings["black_trains"] == 10
    with pytest.raises(nbapp.InputError, match="must be more than “Trains at the end”"):
        nbapp.new_game("solo", black_trains=3)


def test_bucket_lists_costs_are_settings():
    costs = {"travel_cost": 2, "steal_country_cost": 1, "recycle_cost": 1, "steal_card_cost": 3}
    countries = nbapp.load_deck().countries
    top, theirs = list(countries)[:2]
    hand = sorted({*countries[top].items[:2], countries[theirs].items[0]})
    passports = [name for name, card in nbapp.load_deck().cards.items() if card.kind == "passport"]
    position = {"top": top, "countries": {1: [theirs]}, "hands": {0: [*hand, passports[0]]}}
    game = nbapp.set_up("bucket", **position, discards=["Mouse Trap"], **costs).copy()
    paid = [move for move in game.legal_moves() if hasattr(move, "pay")]
    assert {f"{move.kind}_cost": len(move.pay) for move in paid} == costs
    assert "exactly 2 cards" in game.why_not(game.move("travel", pay=countries[top].items[:1]))


def test_the_added_settings_leave_records_and_personal_bests_as_they_were():
    solo, bucket = (nbapp.new_game(name, seed=1) for name in ("solo", "bucket"))
    assert key_of(solo) == "31f6e48ea08c8f78af0986a5"
    assert [
        name
        for game in (solo, bucket)
        for name in json.loads(record.dumps(game))["settings"]
        if "_cost" in name or "black" in name
    ] == []
