"""Personal bests in games played alone, for each map and settings."""

from __future__ import annotations

import dataclasses
import hashlib
import json
import time
from functools import lru_cache
from typing import NamedTuple

from nbapp.bots.registry import play_out
from nbapp.games import record
from nbapp.games.game import Game
from nbapp.games.settings import in_words
from nbapp.session.game_session import GameSession
from nbapp.session.visitor_data import VisitorData

NEW_BEST = "A new personal best"


class PersonalBest(NamedTuple):
    key: str
    score: int
    planner: int
    """The planner's score on the same deal."""
    seed: int
    when: float
    material: str
    settings: str


class DealResult(NamedTuple):
    """A game that counted."""

    score: int
    planner: int
    seed: int
    when: float
    material: str
    settings: str


def key_of(game: Game) -> str:
    """Only settings that differ from the defaults count, so that adding a setting keeps old bests."""
    defaults = {field.name: field.default for field in dataclasses.fields(game.rules)}
    chosen = {name: value for name, value in game.settings.items() if value != defaults[name]}
    text = json.dumps([game.name, game.material.digest, chosen], sort_keys=True)
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def changed_settings(game: Game) -> dict[str, object]:
    """The settings that differ from this game's usual ones on this map or deck."""
    usual = game.variant.resolve_rules(game.material, {})
    return {name: value for name, value in game.settings.items() if value != getattr(usual, name)}


def rules_text(game: Game) -> str:
    return "; ".join(
        ": ".join(words) for words in in_words(game.variant.settings, changed_settings(game)).values()
    )


def dealt_again(game: Game) -> Game:
    """A game played alone, before its first move."""
    again = Game(
        game.variant, game.material, 1, game.seed, game.settings, game.house_rules, game.start_position
    )
    again.seats = [dataclasses.replace(game.seats[0], bot=None)]
    return again


@lru_cache(maxsize=4)
def planner_score(game: Game) -> int:
    return play_out(dealt_again(game), "planner").scores()[0]["total"]


def bests(data: VisitorData) -> list[PersonalBest]:
    found = ((key, data.get("best", key)) for key in data.names("best"))
    return sorted((PersonalBest(key, **best) for key, best in found if best), key=lambda best: -best.when)


def results(data: VisitorData) -> list[DealResult]:
    """Oldest first. A store from before results were kept has only its bests to add."""
    found = {f"{best.key} {best.seed}": DealResult(*best[1:]) for best in bests(data)}
    found |= {name: DealResult(**kept) for name in data.names("result") if (kept := data.get("result", name))}
    return sorted(found.values(), key=lambda result: result.when)


def result_on(data: VisitorData, game: Game) -> DealResult | None:
    kept = data.get("result", f"{key_of(game)} {game.seed}")
    return DealResult(**kept) if kept else None


def best_game(data: VisitorData, key: str) -> Game:
    return record.from_data(data.get("best game", key), "The personal best")


def judge(data: VisitorData, session: GameSession) -> str:
    """What the line on show comes to, if it is a finished game alone. One that beats the best is recorded."""
    game, end = session.game, session.game.history.state_at(session.line[-1])
    if not (end.finished and game.players == len(session.people) == 1):
        return ""
    key, score, planner = key_of(game), end.scores()[0]["total"], planner_score(game)
    old, rival = (
        data.get("best", key),
        f"The planner scores {planner} {'from this position' if game.start_position else 'on this deal'}.",
    )
    if old and (old["seed"], old["score"]) == (game.seed, score) and _same_moves(data, key, session):
        just_set = session.verdict.startswith(NEW_BEST)  # and no other line has been shown since
        return session.verdict if just_set else f"This is your personal best. {rival}"
    if session.practice_reasons:
        return f"{session.why_practice} {rival}"
    result = DealResult(score, planner, game.seed, time.time(), game.material.name, rules_text(game))
    if not result_on(data, game):
        data.put("result", f"{key} {game.seed}", result._asdict())
    if old and score <= old["score"]:
        return f"Your best with this map and these settings is {old['score']}. {rival}"
    if old:
        data.put("result", f"{key} {old['seed']}", old)
    data.put("best game", key, json.loads(record.dumps(game)))
    data.put("best", key, result._asdict())
    gain = f", up from {old['score']}" if old else ""
    return f"{NEW_BEST}{gain}! {rival}"


def _same_moves(data: VisitorData, key: str, session: GameSession) -> bool:
    return best_game(data, key).moves == [node.move for node in session.line[1:]]
