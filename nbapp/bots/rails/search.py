"""The expert."""

import random

from nbapp.bots.rails.policy import planner
from nbapp.games.protocol import Move
from nbapp.games.rails.view import View


def expert(view: View, moves: list[Move], rng: random.Random, budget: int = 250) -> Move:
    return planner(view, moves, rng)
