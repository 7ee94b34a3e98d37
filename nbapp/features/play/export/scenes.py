"""What the Play panel would show at each move, made by the same functions."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, ClassVar

from nbapp.analysis.blocks import block_story
from nbapp.features.play.bucket.cards import ART
from nbapp.features.play.bucket.draft import BucketDraft
from nbapp.features.play.bucket.prompt import prompt
from nbapp.features.play.bucket.surface import surface
from nbapp.features.play.log import log_item
from nbapp.features.play.rails.draft import RailDraft
from nbapp.features.play.rails.standing import ending, standing
from nbapp.features.play.rails.tray import tray
from nbapp.figures import marks
from nbapp.figures.blocks import stage_marks
from nbapp.figures.style import Trace
from nbapp.session.game_session import GameSession
from nbapp.widgets import Html, join, tag
from nbapp.widgets.board_drawing import drawing, painted
from nbapp.widgets.controls import read_only


class Scenes:
    """A scene for each node. It lists its markup and marks by number, as most last for many moves."""

    styles: ClassVar[tuple[str, ...]]
    stage: ClassVar[Html]
    """The elements that the scenes fill, each named by its `data-part`."""
    side: ClassVar[Html]

    def __init__(self, session: GameSession) -> None:
        self.session = session
        self._numbers: dict[str, int] = {}

    def data(self) -> dict[str, Any]:
        scenes = []
        for node in self.session.game.history.nodes:
            self.session.follow(node)
            with read_only():
                scene = self.scene()
            scenes.append(scene | {"log": log_item(self.session, node), "totals": self.session.totals(node)})
        return {"scenes": scenes, "pieces": list(self._numbers)}

    def scene(self) -> dict[str, Any]:
        raise NotImplementedError

    def _number(self, pieces: Iterable[str]) -> list[int]:
        return [self._numbers.setdefault(piece, len(self._numbers)) for piece in pieces]

    def _parts(self, **parts: list[Any]) -> dict[str, list[int]]:
        return {name: self._number(str(join(piece)) for piece in pieces) for name, pieces in parts.items()}

    def _news(self) -> Html:
        node = self.session.cursor
        return join(
            (tag("p", sentence) for sentence in self.session.sentences(node)),
            node.comment and tag("p.bl-comment", node.comment),
        )


class RailScenes(Scenes):
    styles = ("../../widgets/static/board.css", "rails/rails.css", "rails/blocks.css", "rules/goal.css")
    stage = join(tag(".bl-board"), tag(".bl-tray", data_part="tray"))
    side = tag(
        ".widget-box.bl-rail-side",
        tag(".bl-sheet.bl-stack.bl-prompt", data_part="news", role="status"),
        tag(".bl-sheet.bl-stack.bl-scroll.bl-standing", data_part="standing"),
    )

    def data(self) -> dict[str, Any]:
        return super().data() | {"board": drawing(self.session.game.material)}

    def scene(self) -> dict[str, Any]:
        draft, events = RailDraft(self.session), self.session.cursor.events
        board = draft.view.map
        placed = (event["cities"] for event in events if event["type"] in ("claim", "block"))
        glow = marks.lit_links(board, {board.track(cities).link for cities in placed if cities}, opacity=0.5)
        news = self._news() if draft.view.step else ending(draft)
        return {
            "parts": self._parts(tray=tray(draft), news=[news], standing=[standing(draft)]),
            "trains": self._trains(draft.view.position),
            "glow": self._marks(glow),
            "story": self._story() if any(event["type"] == "block" for event in events) else None,
        }

    def _marks(self, traces: Iterable[Trace]) -> list[int]:
        return self._number(json.dumps(trace, separators=(",", ":")) for trace in painted(traces))

    def _trains(self, position: Any) -> list[int]:
        return self._marks(marks.pieces(position, [seat.colour for seat in self.session.game.seats]))

    def _story(self) -> dict[str, Any]:
        story = block_story(self.session.game, self.session.cursor)
        stages = [
            {
                "words": join(tag("strong", stage.title), " ", stage.text),
                "marks": self._marks(stage_marks(story.after.map, stage)),
            }
            for stage in story.stages
        ]
        return {"before": self._trains(story.before), "chosen": story.chosen, "stages": stages}


class BucketScenes(Scenes):
    styles = ("bucket/cards.css", "bucket/table.css")
    stage = join(tag(".bl-unseen", ART), tag(".bk-felt", data_part="felt"))
    side = tag(".widget-box.bl-sheet.bk-side", tag(".bl-stack.bk-prompt", data_part="news", role="status"))

    def scene(self) -> dict[str, Any]:
        draft = BucketDraft(self.session)
        return {
            "parts": self._parts(
                felt=surface(draft), news=[self._news() if draft.view.step else prompt(draft)]
            )
        }


SCENES: dict[str, type[Scenes]] = {"rails": RailScenes, "bucket": BucketScenes}
