"""How a class is doing. Every figure comes from playing the recorded moves again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from nbapp.features.classroom.room import Challenge, ChallengeAttempt, Pupil, Room, pupils_seat
from nbapp.formats.safe_csv import to_csv
from nbapp.games.game import Game
from nbapp.session.bests import rules_text

STATUSES = ("finished", "playing", "unfinished", "not started")
"""An unfinished game was cut short, by the closing or the turn limit."""


class Standing(NamedTuple):
    pupil: Pupil
    status: str
    turns: int
    """The rounds completed."""
    moves: int
    """The decisions made at the pupil's seat."""
    won: float | None
    """1, 0 or a share of a tie; None before the end, and in a game played alone."""
    score: dict[str, int]
    """`total` and its parts, were the game to end now."""
    tallies: dict[str, int]
    links: frozenset[int]
    """On a map, those that the pupil has claimed."""

    def columns(self) -> dict[str, Any]:
        """What every CSV of games says of a pupil. There are no figures for one who has not started."""
        parts = dict(self.score)
        figures = {"score": parts.pop("total"), "won": self.won, "turns": self.turns, "moves": self.moves}
        figures |= parts | self.tallies
        who = {"pupil": self.pupil.number, "nickname": self.pupil.nickname, "status": self.status}
        return who | (figures if self.status in STATUSES[:3] else dict.fromkeys(figures))


def standing_at(game: Game, seat: int, pupil: Pupil, closed: bool) -> Standing:
    """`closed` says that no more moves can be made."""
    claims = (event for event in game.events if event["type"] == "claim" and event["seat"] == seat)
    return Standing(
        pupil,
        "finished" if game.finished else "unfinished" if game.over or closed else "playing",
        game.turns // game.players,
        sum(node.seat == seat for node in game.history.head.line()),
        (seat in game.winners) / len(game.winners) if game.winners else None,
        game.scores()[seat],
        game.history.state.tallies()[seat],
        frozenset(game.material.track(claim["cities"]).link for claim in claims),
    )


def settings_text(game: Game) -> str:
    """Its house rules, and the settings that are not the usual ones."""
    return "; ".join(filter(None, [rules_text(game), *game.house_rules.names]))


def rows_csv(rows: Sequence[Mapping[str, Any]], columns: Iterable[str] = ()) -> str:
    """With `columns`, and then any others that a row has."""
    names = list(dict.fromkeys(chain(columns, *rows)))
    return to_csv(names, (map(row.get, names) for row in rows))


def _standing(attempt: ChallengeAttempt) -> Standing:
    """Opening the game is no start: with no tickets to lose yet, doing nothing would lead the class."""
    standing = standing_at(attempt.game, pupils_seat(attempt.game), attempt.pupil, attempt.challenge.closed)
    started = attempt.ref and (standing.moves or attempt.game.over)
    return standing if started else standing._replace(status="not started")


class ClassResults:
    """One challenge's standings. `update` reads only the moves made since the last time."""

    def __init__(self, room: Room, challenge: Challenge) -> None:
        self.room, self.challenge = room, challenge
        self.deal = room.deal(challenge)
        self.standings: list[Standing] = []
        """By status, and then the best score first."""
        self._known: dict[Pupil, tuple[ChallengeAttempt, Standing]] = {}
        self.update()

    def update(self) -> None:
        self._known = {pupil: self._follow(pupil) for pupil in self.room.pupils()}
        self.standings = sorted(
            (standing for _, standing in self._known.values()),
            key=lambda standing: (STATUSES.index(standing.status), -standing.score["total"]),
        )

    def _follow(self, pupil: Pupil) -> tuple[ChallengeAttempt, Standing]:
        attempt, standing = self._known.get(pupil) or (self.room.attempt(self.challenge, pupil), None)
        moved = self.room.catch_up(attempt)
        return attempt, _standing(attempt) if moved or standing is None else standing

    def choices(self) -> Counter[int]:
        """How many pupils claimed each link."""
        return Counter(link for standing in self.standings for link in sorted(standing.links))

    def csv(self) -> str:
        """A row for each pupil, in the order that they joined."""
        blank = _standing(ChallengeAttempt(self.challenge, Pupil("", 0, ""), self.deal, None))
        about = {
            "challenge": self.challenge.number,
            "game": self.deal.name,
            "played_with": self.deal.material.name,
        }
        in_order = sorted(self.standings, key=lambda standing: standing.pupil.number)
        dealt = {
            "deal": self.deal.seed if self.challenge.closed else None,
            "settings": settings_text(self.deal),
        }
        rows = [about | standing.columns() | dealt for standing in in_order]
        return rows_csv(rows, about | blank.columns() | dealt)
