import random

import pytest

from nbapp import InputError, new_game
from nbapp.analysis.advice import advise, ranked, ticket_advice
from nbapp.board.map import Ticket
from nbapp.games.rails.pairing import Offer
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules
from tests.analysis.small_maps import drawn, fewest_trains, joins, scattered

LINE = drawn("A-B 2, B-C 2, C-D 2, D-E 6")
AC, BD, CE = Ticket(("A", "C"), 4), Ticket(("B", "D"), 4), Ticket(("C", "E"), 9)


def start(**settings):
    return Position.empty(LINE, 2, RailRules(**settings))


def test_tickets_that_share_track_rank_above_those_that_do_not():
    choices = ranked(start(), 0, (), Offer(LINE, (AC, BD, CE), printed_needed=2))
    assert [(c.tickets, c.points, c.network.trains) for c in choices] == [
        ((AC, BD, CE), 17, 12),
        ((BD, CE), 13, 10),
        ((AC, BD), 8, 6),
        ((AC, CE), 13, 12),
    ]


def test_choices_that_need_more_trains_than_are_left_come_last():
    choices = ranked(start(trains=10), 0, (), Offer(LINE, (AC, BD, CE), printed_needed=2))
    assert [c.short for c in choices] == [0, 0, 2, 2]


def test_own_tracks_are_free_and_held_tickets_are_needed_anyway():
    position = start().claim(0, LINE.track("AB"))
    (choice,) = ranked(position, 0, (AC,), Offer(LINE, (BD,), printed_needed=1))
    assert (choice.network.trains, choice.extra) == (4, 2)
    assert [link.cities for link in choice.to_claim] == [("B", "C"), ("C", "D")]


def test_a_ticket_that_is_cut_off_is_a_sure_loss_unless_a_station_already_borrows_the_way():
    position, offer = start(stations=1).claim(1, LINE.track("BC")), Offer(LINE, (BD,), printed_needed=1)
    (choice,) = ranked(position, 0, (AC,), offer)
    assert (choice.points, choice.lost, choice.network.trains) == (0, 4, 0)
    (choice,) = ranked(position.claim(0, LINE.track("AB")).build(0, "B"), 0, (AC,), offer)
    assert (choice.points, choice.lost, choice.network.trains) == (4, 0, 2)


def test_an_invalid_ticket_of_a_dead_deal_is_lost_and_not_built():
    offer = Offer(LINE, red=("A", "D"), blue=("C", "E"), pairs_needed=2, valid_needed=1)
    assert [(c.points, c.lost, c.network.trains) for c in ranked(start(), 0, (), offer)] == [
        (12, 2, 12),
        (4, 6, 4),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_every_legal_choice_is_ranked_with_its_true_fewest_trains(seed):
    board, rng = scattered(seed, 7, extra=2, doubles=2, tickets=8), random.Random(seed)
    game = new_game("rdt", board, seed=seed, trains=12, four_card=True, printed_kept=3, three_ticket=True)
    deals = 0
    while not game.over:
        view = game.view(game.seat)
        if view.offer:
            deals += 1
            assert set(ticket_advice(game).move) == set(game.legal_moves())
            for choice in advise(view):
                every = view.tickets + choice.tickets
                pairs = [t.cities for t in every if view.trains_needed(t) is not None]
                assert choice.network.trains == fewest_trains(board, pairs, view.position.costs(game.seat))
                assert joins(choice.network.links, pairs)
        moves = game.legal_moves()
        game.play(rng.choice([m for m in moves if m.kind == "claim" and rng.random() < 0.4] or moves))
    assert deals >= 2


def test_the_top_move_can_be_played_and_then_there_is_nothing_to_advise():
    game = new_game("solo", seed=1, tickets="random")
    game.play(ticket_advice(game).move[1])
    with pytest.raises(InputError, match="not choosing tickets"):
        ticket_advice(game)
    with pytest.raises(InputError, match="classic, rdt or solo"):
        ticket_advice(new_game("bucket", seed=1))
