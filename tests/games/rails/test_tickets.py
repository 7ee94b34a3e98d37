"""Printed tickets, and Random Destination Tickets."""

import random
from itertools import combinations

import networkx as nx
import pytest

import nbapp
from nbapp.games.rails.moves import Draw, DrawTickets, Keep
from nbapp.games.rails.pairing import Offer, appraise
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.supply import Supply
from tests.support import Scripted, Table, of_type, random_map, sketch

USA = nbapp.load_map("usa")
PRINTED, RANDOM = DrawTickets("printed"), DrawTickets("random")
LINE = sketch("A-B 1, B-C 2, C-D 3, D-E 1, E-F 2")
TRIANGLE = sketch("A-B 1, B-C 1, A-C 1")
DEAD = ["A", "B", "C", "A", "B", "C"]
"""Red, then blue. On the line, only A with C is valid, and it may be formed once."""


def offer_of(table):
    return table.state.steps[-1].data


def keep(table, printed=(), pairs=()):
    return Keep(offer_of(table).tickets(printed, pairs))


def first_deal(board, script, **rules):
    supply, events = Supply.full(board, RailRules(tickets="random", **rules)), []
    return supply.first_deal(0, Scripted(*script), events), events


def test_a_later_draw_is_three_of_which_one_is_kept_and_the_rest_go_under_the_deck():
    table = Table()
    table.state.supply.printed.under = []
    table.play(PRINTED)
    first, *returned = offer_of(table).printed
    assert table.why_not(keep(table)) == "Keep at least 1 ticket."
    table.play(keep(table, [first]))
    table.state.supply.printed.bag = table.state.supply.printed.bag[:1]
    table.play(PRINTED)
    assert list(offer_of(table).printed[1:]) == returned


def test_the_last_ticket_must_be_kept_and_then_none_can_be_drawn():
    table = Table()
    table.state.supply.printed.bag, table.state.supply.printed.under = [0], []
    table.play(PRINTED)
    assert table.state.moves() == [Keep(USA.tickets[:1])]
    table.play(Keep(USA.tickets[:1]))
    assert table.why_not(PRINTED) == "No tickets are left to draw."


def test_a_ticket_drawn_on_the_last_turn_is_subtracted():
    table = Table()
    table.state.turns_left, before = 1, table.state.scores()[0]["total"]
    table.play(PRINTED)
    ticket = offer_of(table).printed[0]
    table.play(keep(table, [ticket]))
    assert (table.step, table.state.scores()[0]["total"]) == (None, before - ticket.value)


def test_only_what_was_dealt_can_be_kept():
    table = Table()
    table.play(PRINTED)
    other = next(ticket for ticket in USA.tickets if ticket not in offer_of(table).printed)
    assert "not dealt" in table.why_not(keep(table, [other]))
    assert "not dealt" in table.why_not(keep(table, offer_of(table).printed[:1] * 2))


def test_a_map_without_tickets_cannot_play_classic_and_deals_none_in_rdt():
    with pytest.raises(nbapp.InputError, match="Random tickets"):
        nbapp.new_game("classic", LINE)
    assert nbapp.new_game("rdt", LINE, seed=1).view(0).offer.printed == ()


def test_there_is_a_red_and_a_blue_card_for_every_city():
    supply = Supply.full(USA, RailRules(tickets="both"))
    assert supply.red.bag == supply.blue.bag == list(range(36))


@pytest.mark.parametrize(
    ("settings", "printed", "pairs"),
    [
        ({}, {2, 3}, {2, 3}),
        ({"three_ticket": True}, {2, 3}, {3}),
        ({"printed_kept": 0}, {0, 1, 2, 3}, {2, 3}),
    ],
)
def test_the_first_deal_is_nine_cards(settings, printed, pairs):
    game = nbapp.new_game("rdt", seed=1, **settings)
    offer, kinds = game.view(0).offer, [[t.kind for t in move.tickets] for move in game.legal_moves()]
    assert (len(offer.printed), len(offer.red), len(offer.blue)) == (3, 3, 3)
    assert ({k.count("printed") for k in kinds}, {k.count("random") for k in kinds}) == (printed, pairs)


def test_the_two_cities_must_differ_and_not_be_adjacent():
    (same, why_same), (near, why_near) = appraise(USA, [("Denver", "Denver"), ("Denver", "Salt Lake City")])
    assert (same.valid, same.value, near.valid, near.value) == (False, 0, False, 3)
    assert "different cities" in why_same
    assert "next to each other" in why_near


def test_of_a_pair_repeated_within_a_deal_only_the_second_is_invalid():
    assert [ticket.valid for ticket, _ in appraise(USA, [("Boston", "Duluth"), ("Duluth", "Boston")])] == [
        True,
        False,
    ]


def test_a_city_may_recur():
    assert all(ticket.valid for ticket, _ in appraise(USA, [("Montreal", "Dallas"), ("Dallas", "Toronto")]))


def test_a_player_never_forms_a_pair_twice_but_two_players_may():
    table = Table("rdt")
    table.state.supply = Supply.full(USA, table.state.rules)
    table.play(RANDOM, "Boston", "Miami", "Omaha", "Duluth", "Helena", "Seattle")
    table.play(keep(table, pairs=[("Boston", "Duluth")]))
    table.play(RANDOM, "Duluth", "Atlanta", "Calgary", "Boston", "Phoenix", "Portland")
    again = keep(table, pairs=[("Duluth", "Boston")])
    assert table.why_not(again) is None
    table.state.steps.clear()
    table.turn(0).state.supply = Supply.full(USA, table.state.rules)
    table.play(RANDOM, "Duluth", "Atlanta", "Calgary", "Boston", "Phoenix", "Portland")
    assert table.why_not(again) == "You have already formed Boston–Duluth."


def test_a_ticket_needs_one_red_and_one_blue_card_and_its_true_value():
    offer = Offer(LINE, red=("A", "C"), blue=("E", "F"), pairs_needed=1, valid_needed=1)
    assert offer.why_not(offer.tickets([], [("A", "C")])) == "You have no blue C card."
    assert offer.why_not(offer.tickets([], [("A", "E"), ("A", "F")])) == "You have only one red A card."
    assert offer.why_not(offer._replace(by="links").tickets([], [("A", "E")])) == "A–E is valid and worth 7."


@pytest.mark.parametrize(("settings", "cards"), [({}, 3), ({"four_card": True}, 2)])
def test_a_later_draw_keeps_one_or_more_pairs_and_discards_the_rest(settings, cards):
    table = Table("rdt", **settings)
    supply = table.state.supply = Supply.full(USA, table.state.rules)
    table.play(RANDOM, *["Boston", "Miami", "Omaha"][:cards], *["Calgary", "Phoenix", "Seattle"][:cards])
    assert {len(move.tickets) for move in table.state.moves()} == set(range(1, cards + 1))
    table.play(keep(table, pairs=[("Boston", "Calgary")]))
    assert [USA.cities[card] for card in supply.red.discards] == ["Miami", "Omaha"][: cards - 1]
    assert [USA.cities[card] for card in supply.blue.discards] == ["Phoenix", "Seattle"][: cards - 1]


def test_each_discard_pile_is_reshuffled_when_its_deck_runs_out():
    table = Table("rdt")
    red = table.state.supply.red
    red.bag, red.discards = red.bag[:1], red.bag[1:]
    assert [event["deck"] for event in of_type(table.play(RANDOM), "reshuffle")] == ["red"]
    assert len(offer_of(table).red) == 3


def test_printed_tickets_are_drawn_later_only_when_the_setting_allows():
    assert "random tickets" in Table("rdt").why_not(PRINTED)
    assert {PRINTED, RANDOM} <= set(Table("rdt", printed_later=True).state.moves())


def test_tickets_are_hidden_from_other_players():
    game = nbapp.new_game("rdt", seed=1)
    game.play(game.legal_moves()[0])
    (own,), (other,) = (of_type(game.view(seat).events, "keep") for seat in (0, 1))
    assert (len(own["tickets"]), other["tickets"], other["count"]) == (4, None, 4)
    assert set(own["tickets"][0]) == {"cities", "value", "kind", "valid"}


def test_a_dead_deal_is_discarded_and_dealt_again():
    offer, events = first_deal(LINE, [*DEAD, "D", "E", "F", "D", "E", "F", "A", "B", "C", "D", "E", "F"])
    assert len(of_type(events, "dead_deal")) == 2
    assert (offer.red, offer.blue) == (("A", "B", "C"), ("D", "E", "F"))


def test_with_the_penalty_a_dead_deal_keeps_all_the_valid_it_can_and_invalid_ones_too():
    offer, events = first_deal(LINE, DEAD, dead_deal="penalty")
    assert not events
    assert {tuple(sorted(t.valid for t in tickets)) for tickets in offer.choices()} == {(False, True)}
    assert "dead" in offer.why_not(offer.tickets([], [("A", "A"), ("B", "B")]))


def test_with_the_penalty_a_live_deal_still_refuses_an_invalid_ticket():
    offer, _ = first_deal(LINE, ["A", "B", "C", "D", "E", "F"], dead_deal="penalty")
    assert (
        offer.why_not(offer.tickets([], [("A", "E"), ("B", "F"), ("C", "D")]))
        == "C and D are next to each other."
    )


def test_when_no_deal_could_work_the_first_keeps_what_it_can_and_there_is_no_later_draw():
    table = Table("solo", TRIANGLE)
    assert table.state.tickets == [()]
    assert "cannot make you a valid ticket" in table.why_not(RANDOM)
    assert table.why_not(Draw()) is None


def test_short_decks_deal_what_they_have():
    table = Table("rdt")
    supply = table.state.supply
    supply.red.bag, supply.blue.bag = [USA.city("Miami")], [USA.city("Seattle")]
    supply.red.discards = supply.blue.discards = []
    table.state.formed[0] = frozenset()
    table.play(RANDOM)
    assert [[t.cities for t in move.tickets] for move in table.state.moves()] == [[("Miami", "Seattle")]]


def test_a_map_needs_three_cities_a_player():
    with pytest.raises(nbapp.InputError, match="3 cities a player"):
        nbapp.new_game("rdt", LINE, players=3)


def test_usa_values():
    values, printed = nbapp.ticket_values("usa"), nbapp.printed_tickets(USA)
    assert (len(values), values.valid.sum(), values[values.valid].value.sum(), values.value.max()) == (
        630,
        552,
        6084,
        23,
    )
    assert (printed.printed == printed.value).sum() == 25
    assert (USA.distance("Boston", "Duluth"), USA.distance("Boston", "Duluth", "links")) == (10, 3)


@pytest.mark.parametrize("seed", range(15))
def test_values_and_tied_paths_agree_with_trying_every_path(seed):
    board = random_map(random.Random(seed), 7, 6)
    for a, b in combinations(board.cities, 2):
        paths = {
            tuple(p): nx.path_weight(board.graph, p, "spaces") for p in nx.all_simple_paths(board.graph, a, b)
        }
        tree, least = board.tree(board.city(b)), min(paths.values())
        tied = [tuple(board.cities[city] for city in path) for path in tree.paths(board.city(a))]
        assert (board.distance(a, b), board.distance(a, b, "links")) == (least, min(map(len, paths)) - 1)
        assert tied == sorted(path for path, spaces in paths.items() if spaces == least)
        assert tree.ways[board.city(a)] == len(tied)


def test_values_are_counted_as_the_map_counts_them_unless_asked_otherwise():
    board = sketch("A-B 4, B-C 5", "A-C 9", settings={"value": "links"})
    assert (nbapp.ticket_values(board).value.max(), nbapp.ticket_values(board, "spaces").value.max()) == (
        2,
        9,
    )
    assert nbapp.printed_tickets(board).value.tolist() == [2]
