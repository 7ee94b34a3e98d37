from itertools import combinations, pairwise, permutations

import pytest

from nbapp.board.map import Map, Route
from nbapp.board.reading import load_map
from nbapp.errors import IllegalMove
from nbapp.features.companion.mode import TableSetup, Tap
from nbapp.features.companion.pairing import Pairing, keep_tap, worth

USA = load_map("usa")
CLUSTER = ["Dallas", "Little Rock", "Oklahoma City"]  # each is next to both others


def table(board=USA, players=1, seed=1, **settings):
    return Pairing(board, TableSetup("rdt", players, seed, settings))


def enter(mode, red, blue, seat=0):
    for colour, cities in (("red", red), ("blue", blue)):
        for city in cities:
            mode.take(Tap(colour, seat, (city,)))
    return mode.hands[seat]


def test_entered_cards_give_every_legal_way_and_no_other():
    red, blue = ["Denver", "Boston", "Miami"], ["Salt Lake City", "Boston", "Duluth"]
    ways = enter(table(), red, blue).ways()
    legal = {
        frozenset(pairs)
        for size in (2, 3)
        for reds in combinations(red, size)
        for blues in permutations(blue, size)
        if not {("Denver", "Salt Lake City"), ("Boston", "Boston")}
        & set(pairs := [*zip(reds, blues, strict=True)])
    }
    assert {frozenset(ticket.cities for ticket in way) for way in ways} == legal
    assert len(ways) == len(legal) == 14
    assert [(len(way), worth(way)) for way in ways] == sorted(
        ((len(w), worth(w)) for w in ways), reverse=True
    )
    assert {t.value for way in ways for t in way if t.cities == ("Boston", "Duluth")} == {10}


def test_nothing_is_offered_until_all_the_cards_are_in():
    mode = table()
    assert enter(mode, ["Denver", "Boston", "Miami"], ["Duluth"]).ways() == []
    assert (mode.missing(0, "red"), mode.missing(0, "blue")) == (0, 2)
    with pytest.raises(IllegalMove, match="all your red cards"):
        mode.take(Tap("red", 0, ("Omaha",)))
    with pytest.raises(IllegalMove, match="one blue Duluth card"):
        mode.take(Tap("blue", 0, ("Duluth",)))


def test_a_later_draw_keeps_one_or_more_and_never_repeats_a_pair():
    mode = table(four_card=True)
    enter(mode, ["Boston", "Denver", "Miami"], ["Duluth", "Seattle", "Omaha"])
    mode.take(Tap("keep", 0, ("Boston", "Duluth", "Miami", "Seattle")))
    hand = enter(mode, ["Duluth", "Denver"], ["Boston", "Omaha"])  # Denver and Omaha were discarded
    assert [[ticket.cities for ticket in way] for way in hand.ways()] == [[("Denver", "Boston")]]
    with pytest.raises(IllegalMove, match="already formed Boston–Duluth"):
        mode.take(Tap("keep", 0, ("Duluth", "Boston")))


def test_someone_who_joins_in_the_middle_can_make_a_later_draw():
    mode = table()
    mode.take(Tap("later"))
    hand = enter(mode, ["Denver", "Boston", "Miami"], ["Seattle", "Calgary", "Duluth"])
    assert {len(way) for way in hand.ways()} == {1, 2, 3}


def test_a_dead_deal_is_discarded_and_the_next_is_still_the_first():
    mode = table()
    assert enter(mode, CLUSTER, CLUSTER).dead
    with pytest.raises(IllegalMove, match="dead"):
        mode.take(Tap("keep", 0, ("Dallas", "Little Rock")))
    mode.take(Tap("keep"))
    assert mode.hands[0].first
    assert len(mode.unseen("red")) == 36


def test_under_the_penalty_a_dead_deal_is_kept_and_subtracted():
    hand = enter(table(dead_deal="penalty"), CLUSTER, CLUSTER)
    assert not hand.dead
    assert {worth(way) for way in hand.ways()} == {0, -2, -4}


@pytest.mark.parametrize("seed", range(5))
def test_players_share_the_decks_until_they_run_out(seed):
    towns = [f"Town {letter}" for letter in "ABCDEFGHIJK"]
    mode = table(Map("Line", [Route(cities, 1) for cities in pairwise(towns)]), 2, seed)

    def deal_on():
        for seat in (0, 1) * 12:
            mode.take(Tap("deal", seat))
            mode.take(keep_tap(seat, mode.hands[seat].ways()[0]))

    with pytest.raises(IllegalMove, match="cannot make you a valid ticket"):
        deal_on()
    kept = [ticket.cities for hand in mode.hands for ticket in hand.kept]
    for side, colour in enumerate(("red", "blue")):
        assert sorted([cities[side] for cities in kept] + mode.unseen(colour)) == towns
