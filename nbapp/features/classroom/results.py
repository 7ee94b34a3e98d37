"""How a class is doing. Every figure comes from playing the recorded moves again."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from nbapp.features.classroom.room import Challenge, ChallengeAttempt, Pupil, Room
from nbapp.formats.safe_csv import to_csv

STATUSES = ("finished", "playing", "unfinished", "not started")
"""An unfinished game was cut short, by the closing or the turn limit."""


class Standing(NamedTuple):
    pupil: Pupil
    status: str
    turns: int
    """The rounds completed."""
    moves: int
    """The pupil's own decisions."""
    won: float | None
    """1, 0 or a share of a tie; None before the end, and in a game played alone."""
    score: dict[str, int]
    """`total` and its parts, were the game to end now."""
    tallies: dict[str, int]
    links: frozenset[int]
    """On a map, those that the pupil has claimed."""


def _standing(attempt: ChallengeAttempt) -> Standing:
    game, state = attempt.game, attempt.game.history.state
    cut_short = game.over or attempt.challenge.closed
    status = "finished" if game.finished else "unfinished" if cut_short else "playing"
    claims = (event for event in game.events if event["type"] == "claim" and event["seat"] == 0)
    return Standing(
        attempt.pupil,
        status if attempt.ref else "not started",
        game.turns // game.players,
        sum(node.seat == 0 for node in game.history.nodes),
        (0 in game.winners) / len(game.winners) if game.winners else None,
        game.scores()[0],
        state.tallies()[0],
        frozenset(game.material.track(claim["cities"]).link for claim in claims),
    )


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
        parts = [part for part in blank.score if part != "total"]
        columns = ["challenge", "game", "played_with", "pupil", "nickname", "status", "score", "won"]
        columns += ["turns", "moves", *parts, *blank.tallies]

        def row(standing: Standing) -> list[Any]:
            pupil, score = standing.pupil, standing.score
            who = [
                self.challenge.number,
                self.deal.name,
                self.deal.material.name,
                pupil.number,
                pupil.nickname,
            ]
            figures = [score["total"], standing.won, standing.turns, standing.moves, *map(score.get, parts)]
            figures += standing.tallies.values()
            return [
                *who,
                standing.status,
                *(None if standing.status == "not started" else f for f in figures),
            ]

        return to_csv(columns, map(row, sorted(self.standings, key=lambda standing: standing.pupil.number)))
