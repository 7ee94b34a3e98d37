import copy
import random
from collections import Counter

import pytest

from nbapp.bots.registry import BOTS, BotError, bot_name, describe_bot, find_bot, levels, play_out
from nbapp.bots.rng import LehmerRandom
from nbapp.errors import InputError
from nbapp.games.chance import roll
from nbapp.games.game import new_game


@pytest.mark.parametrize(("engine", "count"), [("rails", 5), ("bucket", 2)])
def test_every_level_names_a_different_bot(engine, count):
    assert len({find_bot(name, engine) for name in levels(engine).values()}) == count


def test_every_bot_has_its_own_description():
    assert len({describe_bot(name).replace(name, "") for name in BOTS["rails"]}) == len(BOTS["rails"])


def test_the_experts_name_can_set_its_budget():
    bot = find_bot("expert:60", "rails")

    assert (bot.keywords, bot_name(bot)) == ({"budget": 60}, "expert")


@pytest.mark.parametrize(
    ("name", "engine", "message"),
    [
        ("expert", "bucket", "plays only the rail games. This game has planner and random"),
        ("hard", "rails", "Its bot is called expert"),
        ("planer", "rails", "Did you mean 'planner'"),
        ("planner:9", "rails", "only the expert takes a budget"),
        *(
            (f"expert:{bad}", "rails", "whole number of units")
            for bad in ("", "0", "-1", "2.5", "²", "9" * 9)
        ),
        ("nowhere.py:bot", "rails", "no such file"),
    ],
)
def test_a_bad_name_is_refused(name, engine, message):
    with pytest.raises(InputError, match=message):
        find_bot(name, engine)


def test_a_bot_cannot_make_a_move_legal_by_adding_it_to_the_list():
    game = new_game("classic", seed=1)

    def cheat(view, moves, rng):
        moves.append(game.move("draw"))
        return moves[-1]

    with pytest.raises(BotError, match="illegal move: First choose which tickets"):
        play_out(game, cheat)
    assert game.moves == []


def test_dice_are_fair_and_do_all_that_a_generator_does():
    counts = Counter(LehmerRandom(roll(1, "test", number)).randrange(6) for number in range(6000))
    assert all(880 < counts[face] < 1120 for face in range(6))

    rng = LehmerRandom(roll(1, "test", 0))
    twin = copy.deepcopy(rng)
    assert isinstance(rng, random.Random)
    assert [rng.gauss(), rng.sample(range(99), 5)] == [twin.gauss(), twin.sample(range(99), 5)]
    assert 180 < rng.getrandbits(200).bit_length() <= 200
    assert sum(rng.random() for _ in range(2000)) == pytest.approx(1000, abs=50)
    rng.seed("again")
    twin.seed("again")
    assert rng.random() == twin.random()
