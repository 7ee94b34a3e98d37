"""Hints and the review."""

import random

import pytest

import nbapp
from nbapp.analysis.coach.hints import hints
from nbapp.analysis.coach.reasons import Reasoner
from nbapp.analysis.coach.review import Estimate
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


def reason(table, move):
    view = table.state.view(0, ())
    return Reasoner(view, plan_for(view), ["Blue", "Red"]).reason(move).text


def test_a_reason_gives_the_detour_and_blacks_exact_chance():
    table = Table("solo", BOARD).hand(red=2).cards(["blue"] * 5)
    table.state.tickets[0], table.state.supply.printed.bag = tuple(deck("Ash-Oak 4")), [3]
    assert reason(table, table.claim("Ash-Elm", red=2)) == (
        "It is your only short way for Ash–Oak (going round takes 5 more trains), and black takes it 50% of turns."
    )
    assert reason(table, table.claim("Elm-Oak", blue=2)).startswith("It is your only way left for Ash–Oak")
    assert "blue for Elm–Oak" in reason(table, Take("blue", 0))


def test_a_reason_names_a_ticket_completed_and_an_opponent_nearby():
    table = Table("classic", BOARD).own(0, "Ash-Elm").own(1, "Oak-Yew")
    table.state.tickets[0] = tuple(deck("Ash-Oak 4"))
    assert (
        reason(table, table.claim("Elm-Oak", blue=2))
        == "It completes Ash–Oak, worth 4, and Red has built as far as Oak."
    )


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


def test_the_review_finds_a_blunder_and_its_better_move_can_be_played():
    number, game = blundered()
    table = nbapp.review(game, games=4).set_index("number")
    worst = table.loc[table.cost.idxmax()]
    assert (worst.name, worst.mistake, worst.cost_low > 5) == (number, True, True)
    assert table.expected.iloc[-1] == game.scores()[0]["total"]
    assert table.cost.count() <= 3
    game.undo(len(game.moves) - number + 1)
    assert game.why_not(worst.move) is None


def test_the_review_does_not_call_noise_a_mistake(monkeypatch):
    """Where every move is truly as good as any other, the worst-looking of them still looks bad."""
    rng = random.Random(1)

    def noise(trial, moves):
        for move in moves:
            trial.scores[move].append(0)
            trial.margins[move].append(rng.gauss(0, 20))

    game = nbapp.play_out(nbapp.new_game("solo", "classroom", seed=1), "planner")
    monkeypatch.setattr("nbapp.bots.rails.rollout.Trial.round", noise)
    assert sum(nbapp.review(game, games=4).mistake.any() for _ in range(60)) <= 4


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


def test_an_interval_is_close_to_students():
    assert Estimate.of([0, 2] * 5).high - 1 == pytest.approx(2.262 / 3, rel=0.01)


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


def test_a_reason_says_why_to_wait_and_what_a_ticket_would_lose():
    table = Table("classic", BOARD).hand(red=2).cards(["pink"] * 5)
    table.state.tickets[0] = tuple(deck("Ash-Oak 4"))
    assert reason(table, Draw()).endswith(
        "Ash–Elm can wait: claiming it would show the others where you are going."
    )
    assert reason(table.trains(4, 45), Keep(tuple(deck("Fir-Yew 3")))).endswith(
        "It gives up Fir–Yew, losing 3."
    )
