"""Personal bests in games played alone, for each map and settings."""

from __future__ import annotations

import dataclasses
import hashlib
import json
import time
from typing import TYPE_CHECKING, NamedTuple

from nbapp.bots.registry import play_out
from nbapp.games import record
from nbapp.games.game import Game
from nbapp.games.settings import in_words

if TYPE_CHECKING:
    from nbapp.session.browser_session import BrowserSession
    from nbapp.session.game_session import GameSession


class PersonalBest(NamedTuple):
    key: str
    score: int
    planner: int
    """The planner's score on the same deal."""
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


def house_rules(game: Game) -> dict[str, object]:
    """The settings that differ from this game's usual ones on this map or deck."""
    usual = game.variant.resolve_rules(game.material, {})
    return {name: value for name, value in game.settings.items() if value != getattr(usual, name)}


def rules_text(game: Game) -> str:
    return "; ".join(
        ": ".join(words) for words in in_words(game.variant.settings, house_rules(game)).values()
    )


def planner_score(game: Game) -> int:
    rival = Game(game.variant, game.material, game.players, game.seed, game.settings)
    return play_out(rival, "planner").scores()[0]["total"]


def bests(browser: BrowserSession) -> list[PersonalBest]:
    found = (PersonalBest(key, **browser.get("best", key)) for key in browser.names("best"))
    return sorted(found, key=lambda best: -best.when)


def best_game(browser: BrowserSession, key: str) -> Game:
    return record.from_data(browser.get("best game", key), "The personal best")


def judge(browser: BrowserSession, session: GameSession) -> str:
    """Record a finished game if it is a best, and say what it came to."""
    game, key = session.game, key_of(session.game)
    score, planner, old = game.scores()[0]["total"], planner_score(game), browser.get("best", key)
    rival = f"The planner scores {planner} on this deal."
    if old and (old["seed"], old["score"]) == (game.seed, score):
        return f"This is your personal best. {rival}"
    if session.practice:
        return f"{session.why_practice} {rival}"
    if old is None or score > old["score"]:
        browser.put("best game", key, json.loads(record.dumps(game)))
        browser.put(
            "best",
            key,
            {
                "score": score,
                "planner": planner,
                "seed": game.seed,
                "when": time.time(),
                "material": game.material.name,
                "settings": rules_text(game),
            },
        )
        gain = f", up from {old['score']}" if old else ""
        return f"A new personal best{gain}! {rival}"
    return f"Your best with this map and these settings is {old['score']}. {rival}"
