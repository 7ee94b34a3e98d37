import io
import multiprocessing
import os
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import nbapp
from nbapp.analysis.events import event_table
from nbapp.analysis.experiments import FIRST_COLUMNS, reopen, simulate
from nbapp.bots.registry import BotError
from nbapp.errors import InputError
from nbapp.jobs.parallel import run_in_batches

GAMES = {"classic": 2, "rdt": 3, "solo": 1, "bucket": 4}


def cell(source):
    """A function as a notebook would define it: in a `__main__` that no other process can import."""
    names = {"__name__": "__main__"}
    exec(source, names)
    return names["bot"]


HASTY = cell("def bot(view, moves, rng): return rng.choice(moves[-3:])")


def quick(game="classic", **options):
    short = {} if game == "bucket" else {"trains": 12}
    return simulate(game, **{"bots": "random", "games": 4, "jobs": 1, **short, **options})


@pytest.mark.parametrize(("game", "players"), GAMES.items())
@pytest.mark.slow
def test_a_row_is_a_seat_of_a_game_that_can_be_reopened_even_from_csv(game, players):
    results = quick(game, players=players)

    assert tuple(results.columns[:11]) == FIRST_COLUMNS
    assert list(zip(results.run, results.seat, strict=True)) == [
        (r, s) for r in range(4) for s in range(players)
    ]
    for _, row in pd.read_csv(io.StringIO(results.to_csv())).tail(players).iterrows():
        again = reopen(row)
        assert (row.score, row.turns, row.finished) == (
            again.scores()[row.seat]["total"],
            again.turns,
            again.finished,
        )
        assert row.moves == sum(node.seat == row.seat for node in again.history.nodes)
        assert pd.isna(row.won) if game == "solo" else (row.won > 0) == (row.seat in again.winners)


def test_a_tie_is_shared_and_an_unfinished_game_is_won_by_nobody():
    cut = quick(turn_limit=3)
    tiny = quick(trains=4, end_trains=3, printed_dealt=0, printed_kept=0, games=40, bots=no_tickets)

    assert (cut.won.tolist(), cut.finished.any()) == ([0] * 8, False)
    assert set(tiny.won) == {0, 0.5, 1}
    assert set(tiny.groupby("run").won.sum()) == {1}


def no_tickets(view, moves, rng):
    return rng.choice([move for move in moves if move.kind != "draw_tickets"])


def test_every_bot_takes_every_seat_of_each_deal_in_each_setup():
    results = quick(bots=["random", HASTY, "novice"], games=6, sweep={"hand": [2, 4]})

    assert (results.run.nunique(), results.seed.nunique()) == (12, 2)
    assert results.groupby(["seed", "hand", "bot", "seat"]).size().tolist() == [1] * 36


def test_one_bot_at_every_seat_never_repeats_a_game_and_seeds_share_no_deals():
    first, second = quick(seed=1), quick(seed=2)

    assert len({*first.seed, *second.seed}) == 8


def test_more_games_only_add_rows():
    assert_frame_equal(quick(games=7).head(8), quick())


def test_maps_players_bots_and_games_can_be_swept():
    maps = quick("rdt", games=1, sweep={"map": ["usa", "italy"], "players": [2, 3]})
    bots = quick(
        bots=None, games=1, sweep={"bots": ["random", ["random", HASTY]], "game": ["classic", "rdt"]}
    )

    assert maps.groupby(["map", "players"]).size().tolist() == [2, 3, 2, 3]
    assert set(zip(bots.bots, bots.game, strict=True)) == {
        (names, game) for names in ("random,random", "random,bot") for game in ("classic", "rdt")
    }


def test_a_swept_setting_never_hides_a_result():
    results = quick("solo", games=1, sweep={"tickets": ["printed", "random"]})

    assert results.tickets_setting.tolist() == ["printed", "random"]
    assert results.tickets.min() >= 3
    assert reopen(results.iloc[1]).settings["tickets"] == "random"


def test_two_bots_of_one_name_stay_apart():
    bots = [lambda view, moves, rng: rng.choice(moves), lambda view, moves, rng: moves[-1]]
    results = quick(bots=bots, games=2, turn_limit=30)

    assert results.bot.tolist() == ["<lambda>", "<lambda> 2", "<lambda> 2", "<lambda>"]
    assert reopen(results.iloc[2], bots=bots).seed == results.seed[2]


def test_reopen_runs_no_file_unasked_and_notices_a_changed_bot(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("def bot(view, moves, rng): return rng.choice(moves)")
    row = quick(bots=f"{path}:bot", games=1).iloc[0]
    path.write_text("def bot(view, moves, rng): return moves[0]")

    with pytest.raises(InputError, match="pass that bot"):
        reopen(row)
    with pytest.raises(InputError, match="went differently"):
        reopen(row, bots=f"{path}:bot")


def test_a_column_is_one_value_for_the_game_or_a_list_for_the_seats():
    results = quick(
        columns={"deal": lambda game: game.seed, "total": lambda g: [s["total"] for s in g.scores()]}
    )

    assert results.deal.equals(results.seed)
    assert results.total.equals(results.score)


OPTIONS = {"bots": ["random", HASTY], "games": 24, "columns": {"events": lambda game: len(game.events)}}


@pytest.mark.slow
def test_results_are_the_same_on_any_workers_with_a_bot_from_a_cell():
    alone = quick(**OPTIONS)

    assert_frame_equal(quick(**OPTIONS, jobs=3), alone)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert_frame_equal(quick(**OPTIONS, jobs=None, executor=pool), alone)


@pytest.mark.slow
def test_results_are_the_same_on_a_dask_cluster():
    from distributed import Client

    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as client:
        assert_frame_equal(quick(**OPTIONS, jobs=None, executor=client.get_executor()), quick(**OPTIONS))


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_a_bot_that_raises_is_reported_with_the_first_seed_that_breaks_it(jobs):
    fussy = cell("def bot(view, moves, rng): return moves[rng.randrange(len(moves) + (rng.random() < 0.02))]")
    with pytest.raises(
        BotError, match=r"of seed (\d+).*IndexError.*run (\d+): classic usa trains=12"
    ) as caught:
        quick(bots=fussy, games=200, jobs=jobs)

    seed = int(str(caught.value).split("seed ")[1].split(",")[0])
    with pytest.raises(BotError, match="IndexError"):
        nbapp.play_out(nbapp.new_game("classic", seed=seed, trains=12), fussy)
    earlier = list(range(quick(games=1).seed[0], seed))
    assert caught.value.results.seed.unique().tolist() == earlier != []


@pytest.mark.slow
def test_a_worker_that_dies_is_reported():
    with pytest.raises(InputError, match="worker process died"):
        quick(bots=lambda view, moves, rng: os._exit(1), jobs=2)


def test_an_interrupt_keeps_the_games_so_far():
    seen = []

    def impatient(game):
        seen.append(game.seed)
        if len(seen) == 30:
            raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="Interrupted"):
        results = quick(games=1000, columns={"nothing": impatient})

    assert 0 < len(results) < 60
    assert_frame_equal(results.drop(columns="nothing"), quick(games=len(results) // 2))


def test_only_a_few_batches_are_ever_waiting():
    class Counting(Executor):
        sent = 0

        def submit(self, function, *args):
            self.sent += 1
            future = Future()
            future.set_result(function(*args))
            return future

    executor, numbers = Counting(), []
    for taken, batch in enumerate(run_in_batches(abs, 100_000, 2, executor)):
        assert executor.sent - taken <= 4
        numbers += batch

    assert numbers == list(range(100_000))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 0}, "games must be a whole number of at least 1"),
        ({"games": 2.5}, "whole number"),
        ({"jobs": 0}, "jobs must be a whole number of at least 1"),
        ({"bots": ["random", "planer"]}, "Did you mean 'planner'"),
        ({"bots": []}, "at least one bot"),
        ({"bots": ["random"] * 2, "players": 3}, "2 bots for 3 players"),
        ({"sweep": {"hnad": [1]}}, "Did you mean 'hand'"),
        ({"sweep": {"hand": 3}}, "needs a list"),
        ({"sweep": {"hand": [3, "3"]}}, "same value twice"),
        ({"sweep": {"trains": [20]}}, "both set and swept"),
        ({"sweep": {"seed": [1, 2]}}, "cannot be swept"),
        ({"columns": {"score": len}}, "already have a column"),
        ({"columns": len}, "dict of names and functions"),
        ({"columns": {"odd": lambda game: [1]}}, r"seed \d+, the column odd gave 1 value"),
        ({"columns": {"odd": lambda game: 1 / 0}}, r"seed \d+, the column odd raised ZeroDivisionError"),
        ({"columns": {"odd": lambda game, lock=threading.Lock(): 1}, "jobs": 2}, "Use jobs=1"),  # noqa: B008
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(InputError, match=message):
        quick(**options)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_the_event_table_has_a_row_for_each_event(name):
    game = nbapp.play_out(nbapp.new_game(name, seed=3), "random")
    table = event_table(game)

    assert list(table.columns[:4]) == ["move", "type", "seat", "text"]
    assert table.type.tolist() == [event["type"] for event in game.events]
    assert (table.move.min(), table.move.max()) == (0, len(game.moves))
    assert table.seat.dtype == "Int64"
    assert table.text.iloc[-1]
