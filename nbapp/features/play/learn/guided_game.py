"""A guided game: a script of stages, and the real game that a learner plays through them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from nbapp.errors import IllegalMove, InputError, refuse
from nbapp.formats.serialize import decode, encode
from nbapp.games.game import Game
from nbapp.games.protocol import Move

LEARNER = 0
READ_FIRST = "Read the guide, then press Next."
NEWS = ("claim", "block", "travel", "steal", "trap", "event")
"""The events that the guide tells of, when they are not the learner's own doing."""
Wanted = Callable[[Any], bool]
Entry = dict[str, Any] | None
"""What the learner did at a stage, as it is stored: a move, or None for pressing Next."""


def like(*kinds: str, **fields: Any) -> Wanted:
    """Any move of these kinds that has these fields."""
    return lambda move: move.kind in kinds and all(getattr(move, name) == fields[name] for name in fields)


@dataclass(frozen=True)
class GuideStage:
    rules: Sequence[str] = ()
    """The names of the rules that it states."""
    say: str = ""
    """About this position."""
    ask: str = ""
    wanted: Wanted | None = None
    """The moves that lead on. With none, the stage is only to be read."""
    why: str = ""
    """The reply to any other legal move."""
    answer: Wanted | None = None
    """The rival's turn that follows. By default it draws from the deck."""
    to_the_end: bool = False
    """Whether it lasts until the game is over, and not for one move."""
    routes: Sequence[tuple[str, str]] = ()
    """To light on the board, as `towns` are to ring."""
    towns: Sequence[str] = ()
    control: Sequence[Any] = ()
    """The button to point at: its action's name, and its first arguments."""


@dataclass(frozen=True)
class GuideScript:
    name: str
    """The game's, which progress is stored under."""
    title: str
    deal: Callable[[], Game]
    rules: Mapping[str, str]
    """Each rule's words, with the game's settings as `{rules.trains}`."""
    stages: Sequence[GuideStage]
    parting: str
    """How a real game differs."""


class GuidedGame:
    """A script as far as some entries lead. It stops at the first that does not fit."""

    def __init__(self, script: GuideScript, entries: Iterable[Entry] = ()) -> None:
        self.script, self.game, self.index = script, script.deal(), 0
        self.entries: list[Entry] = []
        self.game.seats[1:] = [replace(seat, bot="scripted") for seat in self.game.seats[1:]]
        with suppress(InputError):
            for entry in entries:
                self.enter(entry if entry is None else self._move(entry))

    def _move(self, entry: Entry) -> Move:
        fields = decode(dict[str, Any], entry, "A move")
        return self.game.move(fields.pop("kind", ""), **fields)

    @property
    def stage(self) -> GuideStage | None:
        """None at the end."""
        return None if self.game.over else self.script.stages[self.index]

    @property
    def rules(self) -> list[str]:
        names = self.stage.rules if self.stage else ()
        return [self.script.rules[name].format(rules=self.game.rules) for name in names]

    @property
    def news(self) -> list[str]:
        """What others did in answer to the learner's last entry."""
        if not (self.entries and self.entries[-1]):
            return []
        game, line = self.game, self.game.history.head.line()
        last = max(node.depth for node in line if node.seat == LEARNER)
        events = [event for node in line[last:] for event in node.events if event["type"] in NEWS]
        names = [seat.name for seat in game.seats]
        return [game.variant.describe(event, names) for event in events if event.get("seat") != LEARNER]

    def objection(self, move: Move) -> str | None:
        """Why the guide holds back a legal move."""
        stage = self.stage
        if not (stage and stage.wanted):
            return READ_FIRST
        return None if stage.wanted(move) else f"A real game would allow that. {stage.why}"

    def enter(self, move: Move | None) -> None:
        """Make the learner's move and the rival's answer or, with None, go on from a stage that is only read."""
        game, stage = self.game, self.stage
        if stage is None:
            raise IllegalMove("This guided game is over.")
        if move is None:
            refuse(stage.wanted and stage.ask)
        else:
            refuse(game.why_not(move) or self.objection(move))
            game.play(move)
            self._answer(stage)
        self.entries.append({"kind": move.kind, **encode(move)} if move else None)
        self.index += not stage.to_the_end

    def _answer(self, stage: GuideStage) -> None:
        while self.game.seat not in (LEARNER, None):
            moves = self.game.legal_moves()
            choices = (stage.answer or like("draw"), like("draw"), like("allow"))
            self.game.play(next(move for wanted in choices for move in moves if wanted(move)))
