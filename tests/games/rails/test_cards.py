"""Set-up, drawing cards, and claiming routes in the base game."""

import pytest

import nbapp
from nbapp.games.protocol import Pass
from nbapp.games.rails.cards import FULL_DECK
from nbapp.games.rails.moves import Claim, Draw, DrawTickets, Take
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.state import RailState
from tests.support import Scripted, Table, of_type, sketch

LOCO = "locomotive"
ROW = ["red", LOCO, "blue", "green", "pink"]


def test_set_up_deals_four_cards_three_tickets_and_a_row_of_five():
    game = nbapp.new_game("classic", players=3, seed=1)
    view = game.view(0)
    assert (game.seat, view.trains, view.hand_sizes, len(view.row)) == (0, (45, 45, 45), (4, 4, 4), 5)
    assert [len(game.view(seat).offer.printed) for seat in range(3)] == [3, 3, 3]
    assert sorted(len(move.tickets) for move in game.legal_moves()) == [2, 2, 2, 3]
    assert sorted(FULL_DECK.values()) == [12] * 8 + [14]


@pytest.mark.parametrize(("game", "players"), [("classic", 1), ("classic", 6), ("rdt", 1), ("solo", 2)])
def test_a_wrong_number_of_players_is_refused(game, players):
    with pytest.raises(nbapp.InputError, match=f"not {players}"):
        nbapp.new_game(game, players=players)


def test_a_turn_of_drawing_is_two_cards_and_the_row_is_refilled_between():
    table = Table().cards(ROW).hand()
    table.play(Take("red", 0), "white")
    assert (table.step, table.state.cards.row[0]) == (("second_card", 0), "white")
    assert "second card" in table.why_not(DrawTickets("printed"))
    table.play(Take("white", 0))
    assert (table.step, table.held()) == (("turn", 1), {"red": 1, "white": 1})


def test_a_face_up_locomotive_is_the_whole_draw():
    table = Table().cards(ROW)
    table.play(Take(LOCO, 1))
    assert table.step == ("turn", 1)


def test_a_blind_locomotive_is_one_card_and_a_face_up_one_cannot_be_the_second():
    table = Table().cards(ROW)
    table.play(Draw(), LOCO)
    assert table.step == ("second_card", 0)
    assert "cannot be your second card" in table.why_not(Take(LOCO, 1))


def test_three_face_up_locomotives_clear_the_row():
    table = Table().cards([LOCO, LOCO, "red", "red", "red"])
    events = table.play(Take("red", 2), LOCO, *["blue"] * 5)
    assert table.state.cards.row == ["blue"] * 5
    assert table.state.cards.discards[LOCO] == 3
    assert of_type(events, "clear_row")


def test_three_locomotives_clear_the_row_at_set_up_too():
    state = RailState(nbapp.load_map("usa"), 2, RailRules(hand=0))
    state.start(Scripted(LOCO, LOCO, LOCO, "red", "red", *["green"] * 5))
    assert state.cards.row == ["green"] * 5


def test_the_row_stays_when_five_cards_are_left_and_three_are_locomotives():
    table = Table().cards([LOCO, LOCO, "red", "red", "blue"], {LOCO: 1})
    assert not of_type(table.play(Take("blue", 4)), "clear_row")
    assert table.state.cards.row == [LOCO, LOCO, "red", "red", LOCO]


def test_an_empty_deck_is_rebuilt_from_the_discards():
    table = Table().cards(ROW, {}, {"yellow": 2}).hand()
    assert of_type(table.play(Draw()), "reshuffle")
    assert (table.held(), table.state.cards.deck["yellow"]) == ({"yellow": 1}, 1)


def test_a_draw_ends_with_one_card_when_only_a_face_up_locomotive_is_left():
    table = Table().cards(["red", LOCO], {}).hand()
    assert table.why_not(Draw()) == "The deck and the discards are empty."
    table.play(Take("red", 0))
    assert (table.step, table.held()) == (("turn", 1), {"red": 1})


def test_an_empty_row_shows_the_cards_that_a_claim_pays():
    table = Table().cards([], {}).hand(red=3)
    table.play(table.claim("Chicago-Duluth", red=3))
    assert table.state.cards.row == ["red"] * 3


def test_a_player_with_no_move_passes_and_the_game_ends_when_all_do():
    table = Table().cards([], {}).hand(0).hand(1)
    assert "only when" in table.why_not(Pass())
    table.state.supply.printed.bag = table.state.supply.printed.under = []
    assert table.state.moves() == [Pass()]
    table.play(Pass())
    assert table.play(Pass())[-1]["reason"] == "passes"
    assert table.state.finished


@pytest.mark.parametrize(("spaces", "points"), list(enumerate([1, 2, 4, 7, 10, 15, 18, 21, 27], 1)))
def test_a_route_scores_by_its_length_and_uses_up_trains(spaces, points):
    table = Table(board=sketch(f"Ash-Elm {spaces} red", "Ash-Elm 1")).hand(red=9)
    table.play(table.claim("Ash-Elm", red=spaces))
    assert (table.state.position.points[0], table.state.position.trains[0]) == (points, 45 - spaces)


def test_a_longer_route_is_played_only_when_the_map_gives_its_points():
    with pytest.raises(nbapp.InputError, match="length 10"):
        Table(board=sketch("Ash-Elm 10", "Ash-Elm 1"))
    table = Table(board=sketch("Ash-Elm 10", "Ash-Elm 1", points={10: 33})).hand(red=10)
    assert table.play(table.claim("Ash-Elm", red=10))[0]["points"] == 33


def test_a_route_takes_its_colour_with_locomotives_wild():
    table = Table().hand(pink=3, blue=4, locomotive=1)
    assert (
        table.why_not(table.claim("Denver-Omaha", blue=4)) == "Denver–Omaha takes 4 pink cards, not 4 blue."
    )
    assert table.why_not(table.claim("Denver-Omaha", pink=4)) == "You do not hold 4 pink."
    claimed = table.play(table.claim("Denver-Omaha", pink=3, locomotive=1))[0]
    assert (
        claimed.items()
        >= {"cities": ["Denver", "Omaha"], "track": 0, "colour": "pink", "paid": {"pink": 3, LOCO: 1}}.items()
    )


def test_a_grey_route_takes_any_one_colour_and_the_cheapest_payment_comes_first():
    table = Table().hand(red=2, blue=1, yellow=2, locomotive=2)
    (listed,) = (
        m for m in table.state.moves() if isinstance(m, Claim) and m.cities == ("Denver", "Santa Fe")
    )
    ways = [dict(move.paid) for move in table.state.payments(listed)]
    assert listed.paid == {"red": 2}
    assert ways == [
        {"red": 2},
        {"yellow": 2},
        *({colour: 1, LOCO: 1} for colour in ("blue", "red", "yellow")),
        {LOCO: 2},
    ]
    assert "of one colour" in table.why_not(table.claim("Denver-Santa Fe", red=1, blue=1))


def test_two_trains_cannot_claim_a_route_of_three():
    table = Table().hand(red=3).trains(2, 45)
    assert table.why_not(table.claim("Chicago-Duluth", red=3)) == "Chicago–Duluth takes 3 trains; you have 2."


@pytest.mark.parametrize(("players", "stays_open"), [(2, False), (3, False), (4, True), (5, True)])
def test_the_other_half_of_a_double(players, stays_open):
    table = Table(players=players).own(0, "Portland-Seattle").hand(0, red=1).hand(1, red=1)
    other = table.claim("Portland-Seattle/1", red=1)
    assert "already own the other half" in table.why_not(other)
    assert (table.turn(1).why_not(other) is None) == stays_open
    assert "already taken" in table.why_not(table.claim("Portland-Seattle", red=1))


def test_after_two_trains_everyone_has_one_more_turn():
    table = Table(players=3).turn(1).trains(45, 3, 45).hand(1, red=1).cards([LOCO] + ["red"] * 4)
    assert of_type(table.play(table.claim("Portland-Seattle", red=1)), "last_round")
    seats = []
    while table.step:
        seats.append(table.step[1])
        table.play(Draw())
        table.play(Draw())
    assert (seats, table.state.finished) == ([2, 0, 1], True)


def test_three_trains_do_not_start_the_last_round():
    table = Table().trains(4, 45).hand(red=1)
    assert not of_type(table.play(table.claim("Portland-Seattle", red=1)), "last_round")


def test_the_turn_limit_leaves_a_game_unfinished_with_no_winner():
    game = nbapp.play_out(nbapp.new_game("classic", seed=1, turn_limit=7), "random")
    assert (game.over, game.finished, game.winners, game.turns) == (True, False, [], 7)


def test_house_rules_are_settings():
    game = nbapp.new_game("classic", seed=1, trains=20, hand=7, printed_dealt=5, printed_kept=4)
    view = game.view(0)
    assert (view.trains, view.hand_sizes, len(view.offer.printed)) == ((20, 20), (7, 7), 5)
    assert min(len(move.tickets) for move in game.legal_moves()) == 4


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"trians": 3}, "Did you mean 'trains'"),
        ({"occupied": "any"}, "no classic setting"),
        ({"trains": True}, "whole number"),
        ({"trains": 4.5}, "whole number"),
        ({"doubles": "ajar"}, "auto, open or closed"),
        ({"trains": 5, "end_trains": 5}, "more than “Trains at the end”"),
        ({"printed_kept": 4}, "more than the tickets dealt"),
        ({"seed": "x"}, "seed must be"),
        ({"deck": "x"}, "with a map, not a deck"),
    ],
)
def test_a_bad_setting_is_refused_by_name(settings, message):
    with pytest.raises(nbapp.InputError, match=message):
        nbapp.new_game("classic", **settings)
