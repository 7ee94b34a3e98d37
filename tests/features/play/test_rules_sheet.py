"""The rules sheet is read as a player would read it, and each figure in it is checked against played games."""

import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise

import networkx as nx
import pytest
from bs4 import BeautifulSoup

import nbapp
from nbapp.bots.registry import find_bot, play_move
from nbapp.features.play.rails.board_marks import unfinished_cities
from nbapp.features.play.rules.sheet import sheet
from nbapp.games import catalogue
from nbapp.games.settings import described
from tests.forging import check_forgeries
from tests.page import Dashboard, words
from tests.session.test_game_session import game_of, play
from tests.support import of_type

RAIL_GAMES = [
    ("classic", "usa", 2, {"trains": 20}),
    (
        "classic",
        "europe",
        4,
        {"trains": 18, "hand": 7, "later_dealt": 5, "later_kept": 2, "station_points": 9},
    ),
    ("classic", "usa", 3, {"trains": 16, "doubles": "open", "last_round": False, "longest_bonus": 3}),
    ("rdt", "usa", 2, {"trains": 15, "end_trains": 5, "printed_dealt": 5, "printed_kept": 1}),
    ("rdt", "usa", 2, {"trains": 15, "three_ticket": True, "four_card": True, "value": "links"}),
    ("solo", "usa", 1, {}),
    ("solo", "usa", 1, {"black_trains": 12, "end_trains": 0, "tickets": "random", "four_card": True}),
    ("solo", "classroom", 1, {"trains": 8, "black_trains": 60, "last_round": True, "longest_bonus": 6}),
]


def page_of(game):
    return BeautifulSoup(str(sheet(game)), "html.parser")


def said(game, pattern):
    """The numbers in the sentence, or None if the sheet has no such sentence."""
    found = re.search(pattern.replace("#", r"(\d+)"), words(page_of(game)))
    return found and tuple(map(int, found.groups()))


def marked(game, mark):
    return " ".join(words(line) for line in page_of(game).select(f"li[data-mark={mark}]"))


def sizes(game, kind):
    """How many tickets of a kind the legal choices keep."""
    return {
        sum(t.kind == "random" for t in m.tickets)
        if kind == "random"
        else sum(t.kind != "random" for t in m.tickets)
        for m in game.legal_moves()
    }


@pytest.mark.parametrize(("name", "board", "players", "settings"), RAIL_GAMES)
def test_the_deal_and_the_ticket_draws_are_as_the_sheet_says(name, board, players, settings):
    game = nbapp.new_game(name, board, players=players, seed=4, **settings)
    view = game.view(0)
    assert said(game, "You start with # trains and # train cards") == (view.trains[0], view.hand_sizes[0])

    def check_offer(printed, random):
        offer = game.view(0).offer
        if offer.printed:
            least = (
                said(game, printed + "[^.]*keep at least #") or said(game, printed + "[^.]*keep them all") * 2
            )
            assert least == (len(offer.printed), min(sizes(game, "printed")))
        if offer.red:
            assert said(game, random) == (len(offer.red), len(offer.blue), min(sizes(game, "random")))
            by = "links" if said(game, "fewest routes that join") == () else "spaces"
            made = [t for move in game.legal_moves() for t in move.tickets if t.kind == "random"]
            assert all(t.value == game.material.distance(*t.cities, by) for t in made)
        assert (said(game, printed) is not None, said(game, random) is not None) == (
            bool(offer.printed),
            bool(offer.red),
        )

    check_offer(
        "dealt # printed tickets", "dealt # red and # blue city cards: pair them into (?:at least )?#"
    )
    while game.view(0).step != "turn":
        game.play(game.legal_moves()[0])
    assert (said(game, "or build a station") == ()) == any(m.kind == "station" for m in game.legal_moves())
    game.play(next(move for move in game.legal_moves() if move.kind == "draw_tickets"))
    check_offer("Printed tickets: draw #", "draw # red and # blue cards, and make at least #")


@pytest.mark.parametrize(("name", "board", "players", "settings"), RAIL_GAMES)
def test_the_points_and_the_end_are_as_the_sheet_says(name, board, players, settings):
    game, planner = (
        nbapp.new_game(name, board, players=players, seed=4, **settings),
        find_bot("planner", "rails"),
    )
    (few,) = said(game, "# trains or fewer") or [0]
    low_after = None
    while not game.over:
        play_move(game, planner)
        if low_after is None and min(game.view(0).trains) <= few:
            low_after = game.turns
    if game.events[-1]["reason"] == "trains":
        assert game.turns - low_after == players * (said(game, "one more turn") == ())
    else:
        assert said(game, "at most # turns") == (game.turns,)
        assert said(game, "Black has # trains") == (len(of_type(game.events, "block")) + few,)

    lengths, points = ([int(cell.text) for cell in row("td")] for row in page_of(game)("tr"))
    assert all(points[lengths.index(e["spaces"])] == e["points"] for e in of_type(game.events, "claim"))
    scores, built = game.scores(), Counter(event["seat"] for event in of_type(game.events, "station"))
    assert (said(game, "line of trains earns #") or (0,)) == (max(s["longest_path"] for s in scores),)
    mine = nx.Graph(event["cities"] for event in of_type(game.events, "claim") if event["seat"] == 0)
    cities = {city for ticket in game.view(0).tickets for city in ticket.cities}
    joined = any(cities <= part for part in nx.connected_components(mine))
    assert (scores[0]["network"],) == ((joined and said(game, "network of your own earns #")) or (0,))
    stations, each = said(game, "You have # stations.*not built earns #") or (0, 0)
    assert scores[0]["stations"] == (stations - built[0]) * each

    if players > 1:
        first, second = next(link.tracks for link in game.material.links if len(link.tracks) == 2)
        position = (
            nbapp.set_up(name, board, players=players, routes={0: [first.cities]}, **settings)
            .view(0)
            .position
        )
        second = first if position.owner(second) == 0 else second
        assert (position.why_not_claim(1, second) is None) == (said(game, "leaves the other open") == ())


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {
            "starting_hand": 1,
            "hand_limit": 5,
            "recycle_cost": 3,
            "steal_card_cost": 2,
            "travel_cost": 2,
            "steal_country_cost": 1,
            "events": False,
        },
    ],
)
def test_bucket_lists_costs_and_limits_are_as_the_sheet_says(settings):
    game, paid, most = nbapp.new_game("bucket", players=3, seed=2, turn_limit=200, **settings), {}, 0
    assert said(game, "a passport and # other") == (game.view(0).hand_sizes[0] - 1,)
    while not game.over:
        paid |= {move.kind: (len(move.pay),) for move in game.legal_moves() if hasattr(move, "pay")}
        view = game.view(game.seat)
        most = max(most, *view.hand_sizes) if view.step == "turn" else most
        play_move(game, find_bot("planner" if game.seat else "random", "bucket"))
    assert paid == {
        "travel": said(game, "top country: pay #"),
        "steal_country": said(game, "rival’s country: pay #"),
        "recycle": said(game, "Recycle: pay any #"),
        "steal_card": said(game, "Steal card: pay any #"),
    }
    assert said(game, "discard down to #") == (most,)
    drawn = {event["card"] for event in of_type(game.events, "event")}
    assert bool(drawn) == (said(game, "An event happens") == ())
    assert all(card in words(page_of(game)) for card in drawn)


@pytest.mark.parametrize("settings", [{}, {"occupied": "any"}, {"segment": "player"}])
def test_black_blocks_as_the_sheet_says(settings):
    game = nbapp.play_out(nbapp.new_game("solo", seed=4, black_trains=20, **settings), "planner")
    held, partly_held = set(), 0
    for event in game.events:
        if event["type"] == "block" and not event["fallback"]:
            partly_held += any(frozenset(link) in held for link in pairwise(event["path"]))
        if event["type"] in ("block", "claim"):
            held.add(frozenset(event["cities"]))
    assert (said(game, "passes over a path that holds any train") == ()) == (partly_held == 0)
    assert (said(game, "You pick which") == ()) == any(move.kind == "block" for move in game.moves)


def test_tunnels_and_stations_cost_what_the_sheet_says():
    game = nbapp.play_out(nbapp.new_game("solo", "europe", seed=2), "random")
    paid = tuple(sum(event["paid"].values()) for event in of_type(game.events, "station"))
    assert said(game, "In turn they cost #, # and # cards") == paid
    assert {said(game, "At a tunnel, # cards")} == {
        (len(e["shown"]),) for e in of_type(game.events, "tunnel")
    }


def playable(name, choices):
    for settings in choices:
        with suppress(nbapp.InputError):
            yield nbapp.new_game(name, **settings)


def other_values(about, usual):
    if about.kind is int:
        return [usual + 1, usual + 5, usual - 1]
    return [not usual] if about.kind is bool else set(about.choices) - {usual}


@pytest.mark.parametrize("name", catalogue.GAMES)
def test_every_setting_shows_on_the_sheet_and_is_marked_as_changed(name):
    variant = catalogue.variant(name)
    base = {} if name == "bucket" else {"map": "europe"}
    usual, silent = nbapp.new_game(name, **base), set()
    assert not marked(usual, "setting")
    for setting, about in described(variant.settings, variant.offered).items():
        values = other_values(about, usual.settings[setting])
        changed = list(playable(name, [base | {setting: value} for value in values]))
        if not any(marked(game, "setting") for game in changed):
            silent.add(setting)
    without_effect = {
        "solo": {"three_ticket", "four_card", "value", "dead_deal"},
        "rdt": {"later_dealt", "later_kept"},
    }
    assert silent == without_effect.get(name, set())


def test_what_a_variant_changes_is_marked_and_nothing_else():
    solo, rdt = (marked(nbapp.new_game(name), "variant") for name in ("solo", "rdt"))
    assert not marked(nbapp.new_game("classic"), "variant")
    assert "set-up position" in marked(nbapp.set_up("classic", hands={0: {"red": 1}}), "setting")
    assert all(words in solo for words in ("2 train cards", "keep them all", "Black has 45", "one network"))
    assert ("red and 3 blue" in rdt, "train cards" in rdt, "locomotive" in solo) == (True, False, False)
    assert "Steal a rival’s country" in marked(nbapp.new_game("bucket"), "variant")


def test_the_sheet_opens_for_the_form_and_for_a_locked_game_with_its_house_rule_as_text():
    class Toll(nbapp.HouseRule):
        """<b>No</b> tolls."""

        def is_over(self, view):
            return False

    page = Dashboard().press("More settings").fill("Trains", 30).fill("Deal number", 7).press("Rules")
    assert "✱ You start with 30 trains" in page.text("dialog")
    assert "Dialog.dismiss" in check_forgeries(page)
    assert page.press("Close").press("Start").browser.session.game.seed == 7
    page.browser.open(nbapp.new_game("solo", house_rules=[Toll()])).locked = "Not now."
    assert "Toll : <b>No</b> tolls." in page.press("Rules").text("dialog")


def test_only_the_viewers_unfinished_tickets_are_marked():
    page = Dashboard()
    session, seen = page.browser.open(game_of("classic", [None, "planner"])), set()
    play(session, 1)
    while session.can_act:
        view = session.game.view(0)
        wanted = {city for ticket in view.tickets if view.trains_needed(ticket) for city in ticket.cities}
        assert set(unfinished_cities(page.panel.view.play.draft)) == wanted
        seen.add(len(wanted))
        play(session, 1)
    assert len(seen) > 1
    session.go(20)
    session.look("none")
    assert unfinished_cities(page.panel.view.play.draft) == []
    assert page.text(".bl-route-points").startswith("Route length 1 2 3")
