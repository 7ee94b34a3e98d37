"""Shared games with no page: each session has a connection of its own, as each kernel does."""

from random import Random

import nbapp
from nbapp.games.game import SEAT_COLOURS
from nbapp.session.shared.games import SharedGames
from nbapp.session.shared.session import SharedGameSession
from nbapp.session.shared.summary import SharedSeat
from nbapp.session.store import Store

SHARED = ("serve", "--host", "127.1")
"""Branchline takes this spelling of loopback for a network, so a test opens no port to one."""
BOTS = ("planner", "random", "expert")


def deal(game, *who, host="ann", **settings):
    """Each of `who` is a visitor, a bot's name, or None for an open seat. It returns the game's id."""
    seats = [
        SharedSeat(colour.title(), colour, bot=one)
        if one is None or one in BOTS
        else SharedSeat(one.title(), colour, one)
        for one, colour in zip(who, SEAT_COLOURS, strict=False)
    ]
    pattern = nbapp.new_game(game, None if game == "bucket" else "classroom", seed=1, **settings)
    return SharedGames(Store()).create(pattern, seats, host).id


def device(id, visitor):
    return SharedGameSession(SharedGames(Store()), id, visitor)


def play_to_the_end(*sessions):
    while any(session.locked for session in sessions):
        for session in sessions:
            session.refresh()
            if session.locked and session.can_act:
                bot = nbapp.find_bot("planner", session.game.variant.engine)
                session.play(bot(session.view, session.moves(), Random(0)))
