"""Final scoring, the longest path, and Europe's ferries, tunnels, stations and long tickets."""

import random
from dataclasses import replace

import pytest

import nbapp
from nbapp.board import trail
from nbapp.board.map import Map, Route
from nbapp.formats.serialize import Counts
from nbapp.games.rails import scoring
from nbapp.games.rails.moves import DrawTickets, LeaveTunnel, PayTunnel, Station
from nbapp.games.rails.settings import RailRules
from tests.support import Table, deck, of_type, position_on, random_map, sketch, track

USA, LOCO = nbapp.load_map("usa"), "locomotive"
STAR = sketch("Hub-A 1, Hub-B 1, Hub-C 1, Hub-D 1, A-E 2, B-F 2")


def scored(position, *tickets, **rules):
    return scoring.results(position, [deck(text) for text in tickets], RailRules(**rules))


@pytest.mark.parametrize(
    ("names", "longest"),
    [
        (["Portland-Seattle"], 1),
        (["Portland-Seattle", "Seattle-Vancouver", "Calgary-Vancouver", "Calgary-Seattle"], 9),
        (["Portland-Seattle", "Calgary-Seattle", "Helena-Seattle"], 10),
        ([], 0),
    ],
)
def test_the_longest_path_may_repeat_cities_but_not_tracks(names, longest):
    assert trail.longest_trail([track(USA, name) for name in names])[0] == longest


def every_trail(tracks, city):
    onward = ((t, t.ends[t.ends[0] == city]) for t in tracks if city in t.ends)
    return max((t.spaces + every_trail(tracks - {t}, other) for t, other in onward), default=0)


@pytest.mark.parametrize("few_loops", [0, 99], ids=["pruning", "walking"])
def test_the_longest_path_agrees_with_brute_force(few_loops, monkeypatch):
    monkeypatch.setattr(trail, "FEW_LOOPS", few_loops)
    for seed in range(40):
        rng = random.Random(seed)
        tracks = rng.sample(random_map(rng, 8, 5, 6).tracks, 9)
        length, used = trail.longest_trail(tracks)
        assert (
            length
            == max(every_trail(frozenset(tracks), city) for city in range(8))
            == sum(t.spaces for t in used)
        )


def test_the_longest_path_of_a_mesh_is_found():
    steps = [((x, y), (x + dx, y + 1 - dx)) for x in range(5) for y in range(5) for dx in (0, 1)]
    grid = Map("Grid", [Route((str(a), str(b)), 1) for a, b in steps if max(b) < 5])
    assert (
        trail.longest_trail(grid.tracks)[0] == 34
    )  # 12 odd cities: 4 neighbouring pairs, 1 pair round a corner, 2 ends


def test_tickets_add_or_subtract_and_every_player_tied_on_the_longest_path_scores():
    first, second, third = scored(
        position_on(STAR, ["Hub-A", "Hub-B"], ["A-E"], ["Hub-C"]), "A-B 5, A-F 7", "", ""
    )
    assert first.parts == {
        "routes": 2,
        "tickets_won": 5,
        "tickets_lost": -7,
        "longest_path": 10,
        "network": 0,
        "stations": 0,
    }
    assert (first.total, second.parts["longest_path"], third.parts["longest_path"]) == (10, 10, 0)


def test_an_invalid_ticket_is_subtracted_even_when_its_cities_are_joined():
    invalid = replace(deck("Hub-A 1")[0], kind="random", valid=False)
    (result,) = scoring.results(position_on(STAR, ["Hub-A"]), [[invalid]], RailRules())
    assert (result.parts["tickets_won"], result.parts["tickets_lost"]) == (0, -1)


def test_a_tie_goes_to_three_completed_tickets_against_two():
    position = position_on(STAR, ["Hub-A", "Hub-B"], ["Hub-C", "Hub-D"])
    results = scored(position, "A-B 3, Hub-A 3", "C-D 2, Hub-C 2, Hub-D 2")
    assert (results[0].total, scoring.winners(position, results)) == (results[1].total, [1])


def test_then_to_the_longest_path_and_otherwise_it_is_shared():
    position = position_on(STAR, ["Hub-C"], ["A-E"])
    results = scored(position, "Hub-C 12", "A-E 1")
    assert (results[0].total, scoring.winners(position, results)) == (results[1].total, [1])
    position = position_on(STAR, ["Hub-C"], ["Hub-D"])
    assert scoring.winners(position, scored(position, "", "")) == [0, 1]


def test_fewer_stations_break_a_tie_before_the_longest_path():
    position = position_on(STAR, ["Hub-C"], ["A-E"], stations=3).build(1, "F")
    results = scored(position, "Hub-C 8", "A-E 1")
    assert (results[0].total, scoring.winners(position, results)) == (results[1].total, [0])


def test_a_station_borrows_the_one_track_that_scores_most_and_adds_nothing_to_the_longest_path():
    position = position_on(STAR, ["Hub-C"], ["Hub-A", "Hub-B"], stations=3).build(0, "Hub")
    own, _ = scored(position, "A-C 4, B-C 9", "")
    assert (own.completed, own.loans, own.longest) == ((False, True), (track(STAR, "Hub-B"),), 1)
    assert own.parts["stations"] == 8


def test_stations_combine_and_a_free_track_cannot_be_borrowed():
    position = position_on(STAR, [], ["Hub-A", "A-E"], stations=3).build(0, "Hub").build(0, "E").build(0, "F")
    assert scored(position, "Hub-E 3, B-F 9", "")[0].completed == (True, False)


def test_a_station_may_borrow_from_black_for_tickets_but_not_for_the_bonus():
    position = position_on(STAR, ["Hub-A"], black=["Hub-B"], stations=1).build(0, "B")
    (result,) = scored(position, "A-B 2", network_bonus=10)
    assert (result.completed, result.parts["network"]) == ((True,), 0)


def test_the_trains_that_a_ticket_needs_count_own_tracks_detours_and_stations():
    board, tickets = sketch("A-B 1, B-C 1, A-C 5, C-D 1"), deck("A-C 2, A-D 3")
    position = position_on(board, ["A-B"], ["B-C"], black=["C-D"], stations=1)
    assert [way and way[0] for way in scoring.ways_to_finish(position, 0, tickets)] == [5, None]
    assert [way and way[0] for way in scoring.ways_to_finish(position.build(0, "D"), 0, tickets)] == [5, 5]


def europe(**hand):
    return Table(board="europe").cards(["red"] * 5).hand(**hand)


def test_europe_deals_a_long_ticket_and_refused_first_tickets_leave_the_game():
    game = nbapp.new_game("classic", "europe", seed=1)
    assert [ticket.long for ticket in game.view(0).offer.printed] == [True, False, False, False]
    game.play(
        next(m for m in game.legal_moves() if len(m.tickets) == 2 and not any(t.long for t in m.tickets))
    )
    assert game.view(0).tickets_left["printed"] == 40 - 6


@pytest.mark.parametrize("game", ["rdt", "solo"])
def test_the_variants_leave_long_tickets_out(game):
    assert [t.long for t in nbapp.new_game(game, "europe", seed=1).view(0).offer.printed] == [False] * 3


def test_a_later_draw_on_europe_is_of_regular_tickets_and_returns_them():
    table = europe()
    table.play(DrawTickets("printed"))
    table.play(table.state.moves()[0])
    assert [table.map.tickets[card].long for card in table.state.supply.printed.under] == [False, False]


def test_a_ferry_takes_its_locomotives():
    table = europe(red=6, locomotive=1)
    assert "2 locomotives and 4 cards of one colour; you have 1 locomotive." in table.why_not(
        table.claim("Palermo-Smyrna", red=6)
    )
    assert [m.paid for m in table.state.payments(table.claim("Athina-Smyrna"))] == [{"red": 1, LOCO: 1}]


def test_a_tunnel_asks_a_card_for_each_shown_locomotive_or_card_of_the_colour_paid():
    table = europe(red=3, locomotive=1, blue=5)
    table.play(table.claim("Barcelona-Pamplona", red=2), "red", LOCO, "blue")
    assert table.state.moves() == [PayTunnel(Counts(red=1, locomotive=1)), LeaveTunnel()]
    assert "2 red cards" in table.why_not(PayTunnel(Counts(blue=2)))
    (claim,) = of_type(table.play(table.state.moves()[0]), "claim")
    assert (claim["paid"], claim["points"], table.state.position.trains[0]) == ({"red": 3, LOCO: 1}, 2, 43)
    assert sum(table.state.cards.discards.values()) == 7


def test_a_tunnel_paid_in_locomotives_counts_and_takes_only_locomotives():
    table = europe(red=3, locomotive=2)
    assert table.play(table.claim("Barcelona-Pamplona", locomotive=2), "red", LOCO, "red")[0]["extra"] == 1
    assert table.state.moves() == [LeaveTunnel()]


def test_leaving_a_tunnel_returns_the_payment_and_ends_the_turn():
    table = europe(red=3)
    table.play(table.claim("Barcelona-Pamplona", red=2), "red", "blue", "blue")
    table.play(LeaveTunnel())
    assert (table.held(), table.step, table.state.position.held) == ({"red": 3}, ("turn", 1), (0, 0))
    assert sum(table.state.cards.discards.values()) == 3


@pytest.mark.parametrize("left", [0, 2])
def test_a_short_deck_shows_what_it_has(left):
    table = europe(red=2).cards(["blue"] * 5, {}, {"green": left})
    events = table.play(table.claim("Barcelona-Pamplona", red=2))
    assert of_type(events, "tunnel")[0]["shown"] == ["green"] * left
    assert of_type(events, "claim")


def test_stations_cost_one_two_then_three_cards_and_a_city_holds_one():
    table = europe(red=9, locomotive=1)
    table.play(Station("Paris", Counts(red=1)))
    assert table.step == ("turn", 1)
    assert table.why_not(Station("Paris", Counts(red=1))) == "Paris already has a station."
    assert "2 cards of one colour" in table.turn(0).why_not(Station("Wien", Counts(red=1)))
    table.play(Station("Wien", Counts(red=1, locomotive=1)))
    table.turn(0).play(Station("Roma", Counts(red=3)))
    assert "all your stations" in table.turn(0).why_not(Station("Riga", Counts(red=4)))
    assert Table().why_not(Station("Denver", Counts(red=1))) == "This game has no stations."
