"""Hints and the review."""

import random
from dataclasses import replace

import pytest

import nbapp
from nbapp.analysis.coach.hints import Hint, hints
from nbapp.analysis.coach.reasons import Reasoner
from nbapp.analysis.coach.review import mean_interval
from nbapp.bots.rails.policy import plan_for
from nbapp.bots.registry import choose, find_bot, play_move
from nbapp.figures.coach import hint_marks
from nbapp.games.rails.moves import Draw, Keep, Take
from tests.games.rails.probe import disguise
from tests.support import Table, deck, sketch

PLANNER = find_bot("planner", "rails")
BOARD = sketch(
    "Ash-Elm 2 red, Elm-Oak 2 blue, Ash-Fir 4, Fir-Elm 3, Oak-Yew 1",
    "Ash-Oak 4, Ash-Oak 4, Ash-Oak 4, Ash-Elm 2",
)


def reason(table, move, instead_of=None):
    view = table.state.view(0, ())
    return Hint(move, Reasoner(view, plan_for(view), ["Blue", "Red"]).reasons(move, instead_of)).reason


def holding(tickets, game="classic", board=BOARD, **settings):
    table = Table(game, board, **settings).cards(["pink"] * 5)
    table.state.tickets[0] = tuple(deck(tickets))
    return table


def test_a_reason_gives_the_detour_and_blacks_exact_chance():
    table = holding("Ash-Oak 4", "solo").hand(red=2).cards(["blue"] * 5)
    table.state.supply.printed.bag = [3]
    assert reason(table, table.claim("Ash-Elm", red=2)) == (
        "It is on your shortest way for Ash–Oak: going round takes 5 more trains. "
        "If you draw cards instead, black takes it 50% of the time."
    )
    assert reason(table, table.claim("Elm-Oak", blue=2)).startswith("It is your only way left for Ash–Oak")
    assert reason(table, Take("blue", 0)) == "The plan needs 2 blue for Elm–Oak, and you hold none."


def test_a_reason_names_a_ticket_completed_and_an_opponent_nearby():
    table = holding("Ash-Oak 4").own(0, "Ash-Elm").own(1, "Oak-Yew")
    assert (
        reason(table, table.claim("Elm-Oak", blue=2))
        == "It completes Ash–Oak, worth 4. Red has built as far as Oak."
    )


def test_cards_that_the_plan_wants_twice_are_counted_for_both_routes():
    board = sketch("Ash-Elm 6 green, Elm-Oak 6 green", ", ".join(["Ash-Oak 12"] * 4))
    table = holding("Ash-Oak 12", "solo", board).hand(green=6).cards(["green"] * 5)
    assert (
        reason(table, Take("green", 0)) == "The plan needs 12 green for Ash–Elm and Elm–Oak, and you hold 6."
    )


def test_a_blind_draw_shows_the_routes_that_the_plan_lacks_cards_for():
    view = holding("Ash-Oak 4", "solo").hand(red=2).state.view(0, ())
    hint = Hint(Draw(), Reasoner(view, plan_for(view), ["Blue"]).reasons(Draw()))
    assert hint.reason.startswith("The plan is short of black, blue and red")
    assert BOARD.track(("Elm", "Oak")).link in hint.links
    assert str(replace(hint.facts[0], chance=1.0)).endswith("so any blind card helps.")


def test_a_ticket_that_a_station_has_completed_needs_no_way():
    board = sketch("Ash-Elm 2, Elm-Oak 2, Ash-Fir 3, Fir-Oak 3", ", ".join(["Ash-Oak 4"] * 6))
    table = holding("Ash-Oak 4", board=board, stations=1).own(0, "Ash-Elm").own(1, "Elm-Oak").hand(red=3)
    assert "only way left for Ash–Oak" in reason(table, table.claim("Ash-Fir", red=3))
    table.state.position = table.state.position.build(0, "Oak")
    assert (
        reason(table, table.claim("Ash-Fir", red=3)) == "It scores 4 points and takes your longest path to 5."
    )


def test_a_route_can_wait_only_if_there_is_a_way_round():
    table = holding("Ash-Oak 4")
    assert reason(table.hand(red=2), Draw()).endswith(
        "Ash–Elm can wait: if it is taken, going round costs a ticket at most 5 more trains."
    )
    assert reason(table.hand(blue=2), Draw()).endswith(
        "But waiting risks Elm–Oak, and you cannot complete Ash–Oak without it."
    )


def test_a_ticket_that_needs_more_trains_than_are_left_is_no_reason():
    board = sketch("Ash-Elm 2, Elm-Oak 6, Oak-Yew 6", ", ".join(["Ash-Yew 14"] * 6))
    table = holding("Ash-Yew 14", board=board).hand(red=2)
    assert "Ash–Yew" in reason(table.trains(14, 45), table.claim("Ash-Elm", red=2))
    assert reason(table.trains(13, 45), table.claim("Ash-Elm", red=2)) == "It scores 2 points."


def test_a_route_that_cannot_be_claimed_in_the_turns_left_is_no_reason():
    board = sketch("Ash-Elm 4 blue, Elm-Oak 1 red", ", ".join(["Ash-Elm 4"] * 4))
    table = holding("Ash-Elm 4", "solo", board).hand(blue=2).cards(["locomotive", *["pink"] * 4])
    take, position = Take("locomotive", 0), table.state.position
    for turns_after_this, named in ((2, True), (1, False)):
        table.state.position = position._replace(
            black_trains=table.state.rules.end_trains + 1 + turns_after_this
        )
        assert ("Ash–Elm" in reason(table, take, instead_of=Draw())) == named


def test_a_reason_says_what_a_ticket_would_lose():
    table = holding("Ash-Oak 4").trains(4, 45)
    assert reason(table, Keep(tuple(deck("Fir-Yew 3")))).endswith("It gives up Fir–Yew, losing 3.")


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("solo", {"map": "classroom", "segment": "player"}),
        ("rdt", {"map": "europe", "trains": 12}),
        ("classic", {"map": "classroom", "players": 3}),
    ],
)
def test_hints_are_legal_different_and_blind_to_hidden_cards(name, settings):
    game, rng, names = nbapp.new_game(name, seed=2, **settings), random.Random(1), ["A", "B", "C"]
    while not game.over:
        if rng.random() < 0.3:
            view, moves = game.view(game.seat), game.legal_moves()
            found = hints(view, moves, names[: game.players])
            assert 1 <= len({hint.words for hint in found}) == len(found) <= 3
            assert all(
                game.why_not(h.move) is None and h.reason.endswith(".") and hint_marks(view.map, h)
                for h in found
            )
            other = disguise(game.history.state, game.seat, rng).view(game.seat, view.events)
            assert hints(other, moves, names[: game.players]) == found
        play_move(game, find_bot(rng.choice(["planner", "planner", "random"]), "rails"))


def blundered():
    """A planner's game, but for keeping every ticket of a draw made with almost no trains left."""
    game = nbapp.new_game("solo", "classroom", seed=3, later_dealt=5)
    while not (game.view(0).trains[0] < 10 and game.view(0).step == "turn"):
        play_move(game, PLANNER)
    game.play(game.move("draw_tickets", deck="printed"))
    game.play(max(game.legal_moves(), key=lambda move: len(move.tickets)))
    return len(game.moves), nbapp.play_out(game, "planner")


@pytest.mark.slow
def test_the_review_finds_a_blunder_and_its_better_move_can_be_played():
    number, game = blundered()
    table = nbapp.review(game, games=4).set_index("number")
    worst = table.loc[table.cost.idxmax()]
    assert (worst.name, worst.mistake, worst.cost_low > 5) == (number, True, True)
    assert table.expected.iloc[-1] == game.scores()[0]["total"]
    assert (table.low < table.high).tolist() == [True] * (len(table) - 1) + [False]
    assert table.cost.count() <= 3
    game.undo(len(game.moves) - number + 1)
    assert game.why_not(worst.move) is None


@pytest.mark.slow
def test_the_review_does_not_call_noise_a_mistake(monkeypatch):
    """Where every move is truly as good as any other, the worst-looking of them still looks bad."""
    rng = random.Random(1)

    def noise(rollouts, moves):
        for move in moves:
            rollouts.scores[move].append(0)
            rollouts.margins[move].append(rng.gauss(0, 20))

    game = nbapp.play_out(nbapp.new_game("solo", "classroom", seed=1), "planner")
    monkeypatch.setattr("nbapp.bots.rails.rollout.Rollouts.round", noise)
    assert sum(nbapp.review(game, games=4).mistake.any() for _ in range(60)) <= 4


@pytest.mark.slow
def test_the_review_judges_by_what_was_known_and_not_by_what_followed():
    start = nbapp.new_game("classic", "classroom", seed=1, turn_limit=10)
    first, games = choose(start, PLANNER), []
    for answer in (0, -1):
        games.append(nbapp.new_game("classic", "classroom", seed=1, turn_limit=10))
        games[-1].play(first)
        games[-1].play(games[-1].legal_moves()[answer])
    one, other = (nbapp.review(game, games=4) for game in games)
    assert games[0].moves != games[1].moves
    assert one.equals(other)


def test_an_interval_is_students():
    assert mean_interval([0, 2] * 5).high - 1 == pytest.approx(2.262 / 3, rel=1e-4)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: nbapp.hint(nbapp.new_game("bucket")), "classic, rdt or solo"),
        (lambda: nbapp.review(nbapp.new_game("solo")), "no move to review"),
        (lambda: nbapp.review(nbapp.new_game("solo"), 3), "no seat 3"),
    ],
)
def test_a_bad_question_is_refused(ask, message):
    with pytest.raises(nbapp.InputError, match=message):
        ask()
