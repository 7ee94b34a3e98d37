"""The solo game."""

import random
from collections import Counter
from itertools import combinations

import networkx as nx
import pytest

import nbapp
from nbapp.board.map import Map, Route
from nbapp.games.chance import Sampled
from nbapp.games.rails import blocker, scoring
from nbapp.games.rails.detours import detours, links_along
from nbapp.games.rails.moves import Block, Draw, DrawTickets, Take
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.supply import Supply
from tests.support import Scripted, Table, deck, of_type, position_on, random_map, sketch

DIAMOND = "Ash-Elm 1, Elm-Oak 1, Ash-Fir 2, Fir-Oak 2"
WHOLE_DRAW = Take("locomotive", 0)


def black_turn(position, chance=None, held="", **rules):
    supply, chance = Supply.full(position.map, RailRules(**rules)), chance or Scripted()
    aim = blocker.take_aim(position, supply, chance, [])
    return aim.event(*blocker.pick(aim, supply.rules.segment, deck(held), chance))


def solo(board="usa", **settings):
    return Table("solo", board, **settings).cards(["locomotive", "red", "red", "red", "red"])


def test_the_player_keeps_three_tickets_starts_with_two_cards_and_moves_first():
    game = nbapp.new_game("solo", seed=1)
    (only,) = game.legal_moves()
    assert not of_type(game.play(only), "block")
    view = game.view(0)
    assert (len(view.tickets), view.hand_sizes, view.step, view.position.black_trains) == (
        3,
        (2,),
        "turn",
        45,
    )


def test_black_answers_each_turn_with_one_train_that_closes_a_track_of_any_length():
    table = solo(sketch("Ash-Oak 6", "Ash-Oak 6," * 4)).hand(red=6)
    assert not of_type(table.play(Draw()), "block")
    (block,) = of_type(table.play(Draw()), "block")
    expected = {
        "ticket": ["Ash", "Oak"],
        "path": ["Ash", "Oak"],
        "cities": ["Ash", "Oak"],
        "track": 0,
        "colour": "grey",
        "fallback": None,
    }
    assert block.items() >= expected.items()
    assert table.state.position.black_trains == 44
    assert "blocked by a black train" in table.why_not(table.claim("Ash-Oak", red=6))


def test_black_takes_one_track_of_a_double_and_the_other_stays_open():
    table = solo(sketch("Ash-Oak 1, Ash-Oak 1, Oak-Elm 1", "Ash-Oak 1," * 4)).hand(red=1)
    first = of_type(table.play(WHOLE_DRAW), "block")[0]
    assert first["twin_open"]
    assert table.why_not(table.claim("Ash-Oak/1", red=1)) is None
    assert of_type(table.play(DrawTickets("printed")) + table.play(table.state.moves()[0]), "block")[0][
        "cities"
    ] == ["Elm", "Oak"]


def test_the_player_owns_one_track_of_a_double_at_most():
    table = solo().own(0, "Portland-Seattle").hand(red=1)
    assert "other half" in table.why_not(table.claim("Portland-Seattle/1", red=1))


def test_black_takes_the_next_shortest_path_when_the_shortest_is_occupied():
    block = black_turn(
        position_on(sketch(DIAMOND, "Ash-Oak 2"), ["Ash-Elm"], black=["Elm-Oak"]),
        Scripted("Ash–Oak", "Fir–Oak"),
    )
    assert (block["path"], block["cities"]) == (["Ash", "Fir", "Oak"], ["Fir", "Oak"])


def test_the_next_shortest_path_may_overlap_the_shortest():
    board = sketch("Ash-Elm 1, Elm-Oak 1, Elm-Fir 1, Fir-Oak 1", "Ash-Oak 2")
    assert black_turn(position_on(board, ["Ash-Elm", "Elm-Oak"]))["path"] == ["Ash", "Elm", "Fir", "Oak"]


def test_the_two_readings_of_occupied():
    position = position_on(sketch(DIAMOND, "Ash-Oak 2"), ["Ash-Elm"])
    assert black_turn(position, occupied="all")["cities"] == ["Elm", "Oak"]
    assert black_turn(position, occupied="any")["path"] == ["Ash", "Fir", "Oak"]


def test_any_falls_back_to_all_when_no_path_is_wholly_free():
    block = black_turn(position_on(sketch(DIAMOND, "Ash-Oak 2"), ["Ash-Elm", "Ash-Fir"]), occupied="any")
    assert (block["cities"], block["fallback"]) == (["Elm", "Oak"], "partly_occupied")


def test_the_fallbacks_are_another_ticket_then_any_link_then_nothing():
    board = sketch("Ash-Elm 1, Elm-Oak 1, Oak-Yew 1", "Ash-Elm 1, Elm-Oak 1")
    again = black_turn(position_on(board, ["Ash-Elm"]))
    anywhere = black_turn(position_on(board, ["Ash-Elm", "Elm-Oak"]))
    nothing = black_turn(position_on(board, ["Ash-Elm", "Elm-Oak", "Oak-Yew"]))
    assert (again["fallback"], again["skipped"], again["ticket"]) == (
        "another_ticket",
        [["Ash", "Elm"]],
        ["Elm", "Oak"],
    )
    assert (anywhere["fallback"], anywhere["ticket"], anywhere["path"], anywhere["cities"]) == (
        "any_link",
        None,
        None,
        ["Oak", "Yew"],
    )
    assert (nothing["fallback"], nothing["cities"], nothing["track"]) == ("no_link", None, None)


def test_black_blocks_any_link_when_the_player_holds_every_ticket():
    assert of_type(solo(sketch(DIAMOND, "Ash-Oak 2")).play(WHOLE_DRAW), "block")[0]["fallback"] == "any_link"


def test_tied_paths_their_free_links_and_the_tracks_of_a_double_are_equally_likely():
    board = sketch("A-Z 3, A-Z 3, A-B 1, B-Z 2, B-C 1, C-Z 1", "A-Z 3")
    position, chance = position_on(board, ["A-B"]), Sampled(random.Random(1))
    blocks = (black_turn(position, chance) for _ in range(3000))
    counts = Counter(("".join(block["cities"]), block["track"]) for block in blocks)
    expected = {("AZ", 0): 500, ("AZ", 1): 500, ("BZ", 0): 1000, ("BC", 0): 500, ("CZ", 0): 500}
    assert counts == pytest.approx(expected, rel=0.13)


def test_meanest_cuts_a_ticket_off_before_it_lengthens_one_and_kindest_does_least_harm():
    board = sketch("A-B 1, B-C 1, C-D 1, B-E 9, C-E 9", "A-D 3")
    for segment, held, link in [
        ("meanest", "A-B 1, B-C 1", "AB"),
        ("meanest", "B-C 1", "BC"),
        ("kindest", "A-B 1, B-C 1", "CD"),
    ]:
        assert "".join(black_turn(position_on(board), held=held, segment=segment)["cities"]) == link


def test_the_person_may_pick_link_and_track_among_all_tied_paths():
    table = solo(sketch("A-B 1, B-Z 1, A-C 1, A-C 1, C-Z 1, Y-Z 1", "A-Z 2," * 4), segment="player")
    table.play(WHOLE_DRAW)
    assert ["".join(move.cities) for move in table.state.moves()] == ["AB", "AC", "AC", "BZ", "CZ"]
    assert "not on black's path" in table.why_not(Block(("Y", "Z"), 0))
    (block,) = table.play(Block(("A", "C"), 1))
    assert (block["path"], block["track"], table.step) == (["A", "C", "Z"], 1, ("turn", 0))


def test_blacks_ticket_is_discarded_and_shuffled_back_when_the_deck_runs_out():
    table = solo()
    printed = table.state.supply.printed
    table.play(WHOLE_DRAW)
    assert (len(printed.bag), len(printed.discards)) == (26, 1)
    printed.bag, printed.discards = [], printed.cards()
    table.play(Draw())
    assert of_type(table.play(Draw()), "reshuffle")
    assert (len(printed.bag), len(printed.discards)) == (26, 1)


def test_drawing_tickets_shuffles_back_the_discards_and_the_returned_tickets():
    table = solo()
    printed = table.state.supply.printed
    table.play(DrawTickets("printed"))
    table.play(table.state.moves()[0])
    assert (len(printed.under), len(printed.discards)) == (2, 1)
    table.play(DrawTickets("printed"))
    assert (len(printed.bag), printed.under, printed.discards) == (23, [], [])


def test_the_game_ends_at_once_when_the_player_has_three_trains():
    table = solo().trains(4).hand(red=1)
    assert [event["type"] for event in table.play(table.claim("Portland-Seattle", red=1))] == ["claim", "end"]


def test_the_game_ends_after_42_blocks():
    game = nbapp.play_out(nbapp.new_game("solo", seed=1), lambda view, moves, rng: moves[0])
    assert (len(of_type(game.events, "block")), game.events[-1]["reason"], game.winners) == (
        42,
        "black_trains",
        [],
    )


@pytest.mark.parametrize(
    ("own", "bonus"), [(["A-B", "C-D"], 0), (["A-B", "B-C", "C-D"], 10), (["A-B", "B-C"], 0)]
)
def test_ten_points_for_one_network_and_none_for_the_longest_path(own, bonus):
    rules = nbapp.new_game("solo").rules
    (result,) = scoring.results(
        position_on(sketch("A-B 1, B-C 1, C-D 1"), own), [deck("A-B 1, C-D 1")], rules
    )
    assert (result.parts["network"], result.parts["longest_path"]) == (bonus, 0)


def test_with_random_tickets_three_pairs_are_kept_and_black_draws_until_its_pair_is_valid():
    game = nbapp.new_game("solo", seed=1, tickets="random")
    assert {tuple(t.kind for t in move.tickets) for move in game.legal_moves()} == {("random",) * 3}
    block = black_turn(
        position_on(sketch(DIAMOND)),
        Scripted("Ash", "Ash", "Oak", "Elm", "Fir", "Oak", "Elm", "Fir"),
        tickets="random",
    )
    assert block["ticket"] == ["Elm", "Fir"]
    assert nbapp.new_game("solo", sketch(DIAMOND), tickets="printed").settings["tickets"] == "random"


@pytest.mark.parametrize("seed", range(40))
def test_blacks_paths_agree_with_trying_every_path(seed):
    rng = random.Random(seed)
    board = random_map(rng, 8, rng.randint(1, 8))
    position = position_on(board)
    for link in rng.sample(board.links, rng.randint(2, len(board.links))):
        position = position.block(link.tracks[0])
    for cities in combinations(board.cities, 2):
        free = {
            tuple(p): list(map(position.is_free, links_along(board, p)))
            for p in nx.all_simple_paths(board.graph, *cities)
        }
        some, whole = ([path for path in free if test(free[path])] for test in (any, all))
        for reading, paths in (("all", some), ("any", whole or some)):
            found = detours(position, cities, reading)
            assert (found is None) == (not paths)
            if found:
                least = min(nx.path_weight(board.graph, path, "spaces") for path in paths)
                tied = sorted(path for path in paths if nx.path_weight(board.graph, path, "spaces") == least)
                links = sorted(
                    {link for path in tied for link in links_along(board, path) if position.is_free(link)}
                )
                assert (found.spaces, found.count, sorted(found.paths()), found.free_links()) == (
                    least,
                    len(tied),
                    tied,
                    links,
                )
                assert found.sample(Sampled(rng)) in tied
                assert all(
                    found.through(link) in tied and link in links_along(board, found.through(link))
                    for link in links
                )


def grid(size):
    steps = [((x, y), (x + dx, y + 1 - dx)) for x in range(size) for y in range(size) for dx in (0, 1)]
    return [Route((str(a), str(b)), 1) for a, b in steps if max(b) < size]


def test_tied_paths_are_counted_and_not_listed():
    assert detours(position_on(Map("Grid", grid(20))), ["(0, 0)", "(19, 19)"]).count == 35_345_263_800


def test_a_free_dead_end_does_not_send_black_through_every_path():
    board = Map("Grid", [*grid(8), Route(("(3, 3)", "Spur"), 1)])
    position = position_on(board)
    for link in board.links:
        position = position if "Spur" in link.cities else position.block(link.tracks[0])
    assert detours(position, ["(0, 0)", "(7, 7)"]) is None
