"""Bots choose a move from one seat's view: `bot(view, moves, rng) -> move`."""
