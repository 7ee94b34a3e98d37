"""A small bot made from a few choices, and a paired test of a house rule on it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from nbapp.analysis.intervals import Totals
from nbapp.bots.registry import Bot, play_out
from nbapp.features.lessons.board_tasks import classroom
from nbapp.games.game import Game, new_game
from nbapp.games.protocol import Move
from nbapp.games.rails.view import RailView

Recipe = Mapping[str, str]
GAME = "classic"
CONTROLS = {
    "keep": ("Which tickets does it keep?", {"few": "The fewest and cheapest", "all": "All of them"}),
    "claim": (
        "Which routes does it claim?",
        {
            "tickets": "Its tickets’ routes first",
            "long": "Only those of 3 spaces or more",
            "any": "Any, at once",
        },
    ),
    "cards": (
        "Where does it take cards?",
        {"deck": "From the deck", "row": "Face up, if the colour is needed"},
    ),
    "more": ("Does it draw more tickets?", {"never": "Never", "done": "When its tickets are done"}),
}
RIVAL: Recipe = {name: next(iter(options)) for name, (_, options) in CONTROLS.items()}
HOUSE_RULES: dict[str, tuple[str, Any]] = {
    "The longest path earns 20 points.": ("longest_bonus", 20),
    "Only one track of a double route may be claimed.": ("doubles", "closed"),
    "Everyone starts with 10 train cards.": ("hand", 10),
    "Everyone has only 14 trains.": ("trains", 14),
}


def make_bot(recipe: Recipe, name: str) -> Bot:
    def bot(view: RailView, moves: list[Move], rng: Random) -> Move:
        return next(_preferred_moves(recipe, view, moves), moves[0])

    bot.__name__ = name
    return bot


def _preferred_moves(recipe: Recipe, view: RailView, moves: list[Any]) -> Iterator[Move]:
    """The moves that a recipe likes, best first."""
    if view.step == "keep":
        choose = max if recipe["keep"] == "all" else min
        yield choose(moves, key=lambda move: sum(ticket.value for ticket in move.tickets))
    needed = {link for ticket in view.tickets for link in view.links_needed(ticket)}
    claims = [move for move in moves if move.kind == "claim"]
    claims.sort(key=lambda move: (move.cities not in needed, -sum(move.paid.values())))
    if recipe["more"] == "done" and not needed and view.turns_left is None:
        yield from (move for move in moves if move.kind == "draw_tickets")
    if recipe["claim"] == "any" or view.turns_left is not None:
        yield from claims
    elif recipe["claim"] == "long":
        yield from (move for move in claims if sum(move.paid.values()) >= 3)
    else:
        yield from (move for move in claims if move.cities in needed or not needed)
    if recipe["cards"] == "row":
        colours = {track.colour for track in view.map.tracks if track.cities in needed}
        yield from (move for move in moves if move.kind == "take" and move.card in colours)
    yield from (move for move in moves if move.kind == "draw")
    yield from claims


def _bots(recipe: Recipe) -> list[Bot]:
    return [make_bot(recipe, "yours"), make_bot(RIVAL, "rival")]


def trial_game(recipe: Recipe, seed: int) -> Game:
    return play_out(new_game(GAME, classroom(), players=2, seed=seed), _bots(recipe))


class PairedResult(NamedTuple):
    """How far a house rule moves the bot's lead over the rival, in points, with a 95% interval."""

    deals: int
    mean: float
    low: float
    high: float


def paired_test(recipe: Recipe, rule: str, deals: int, seed: int) -> Iterator[tuple[str, PairedResult]]:
    """The finding so far. Each deal is played with and without the rule, and from both seats."""
    from nbapp.analysis.experiments import Experiment

    setting, value = HOUSE_RULES[rule]
    usual = new_game(GAME, classroom(), seed=0).settings[setting]
    plan = Experiment(
        GAME, 2 * deals, seed, {"map": classroom(), "bots": _bots(recipe)}, {setting: [usual, value]}
    )
    tally = Totals()
    for deal in range(deals):
        rows = (
            dict(zip(plan.columns, row, strict=True)) for i in range(4) for row in plan.rows(4 * deal + i)
        )
        # The lead is the bot's score less the rival's, and the change is the house rule's lead less the usual one.
        tally.add(
            sum(r["score"] * (1 if (r["bot"] == "yours") == (r[setting] == value) else -1) for r in rows) / 2
        )
        if deal:
            yield "finding", PairedResult(deal + 1, *tally.estimate(share=False))
