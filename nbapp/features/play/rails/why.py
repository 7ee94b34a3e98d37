"""The Why tab: a block, stage by stage on the board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from nbapp.analysis.blocks import Story, block_story
from nbapp.features.play.parts import SideTab
from nbapp.figures.blocks import stage_marks
from nbapp.figures.style import Trace
from nbapp.games.history import Node
from nbapp.widgets import HtmlView, button, icon, tag

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel

WATCH_MS = 2200


def _blocks(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if any(event["type"] == "block" for event in node.events)]


class Why(SideTab):
    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.head, self.stages = HtmlView(self, "bl-row"), HtmlView(self, "bl-scroll bl-grow")
        self.story: Story | None = None
        self._told: object = None
        self.stage, self.watching = 0, False
        self.hold([self.head, self.stages])

    def refresh(self) -> None:
        session = self.session
        every, past = _blocks(session.line), _blocks(session.line[: session.cursor.depth + 1])
        if (told := (past[-1:], session.seat_shown)) != self._told:
            self._told, self.watching = told, False
            self.story = block_story(session.game, past[-1], session.seat_shown) if past else None
            self.stage = self.story.chosen if self.story else 0
        depths = [node.depth for node in every]
        back, ahead = depths[: max(len(past) - 1, 0)][-1:], depths[len(past) :][:1]
        self.head.show(
            tag("strong.bl-grow", f"Block {len(past)} of {len(every)}" if past else "No block yet"),
            button(
                icon("back"), "jump", *back, cls="bl-quiet", aria_label="Previous block", disabled=not back
            ),
            button(icon("next"), "jump", *ahead, cls="bl-quiet", aria_label="Next block", disabled=not ahead),
            button("Stop" if self.watching else "Watch", "watch", disabled=not past),
            self.watching and button("", "beat", cls="bl-hidden", data_after=WATCH_MS, data_beat=self.stage),
        )
        with self.stages.hold_sync():
            self.stages.show(
                self._stages(self.story)
                if self.story
                else tag(
                    "p.bl-note",
                    "After each of your turns, black draws a ticket and blocks one link of its path.",
                )
            )
            self.stages.current = str(self.stage)

    def _stages(self, story: Story) -> Any:
        return [
            button(
                [tag("strong", stage.title), " ", stage.text],
                "stage",
                i,
                cls="bl-stage-line",
                aria_pressed=i == self.stage,
                data_key=i,
            )
            for i, stage in enumerate(story.stages)
        ]

    @property
    def drawn(self) -> Story | None:
        """While the person picks black's next link, the board shows that choice alone."""
        return None if self.session.can_act and self.session.live and self.session.view.aim else self.story

    def marks(self) -> list[Trace]:
        return stage_marks(story.after.map, story.stages[self.stage]) if (story := self.drawn) else []

    def position(self) -> Any:
        """Until the choice is shown, the board is as black found it."""
        return story.before if (story := self.drawn) and self.stage < story.chosen else None

    def do_jump(self, depth: int) -> None:
        self.play.timeline.do_go(depth)

    def do_stage(self, stage: int) -> None:
        if self.story and 0 <= stage < len(self.story.stages):
            self.stage, self.watching = stage, False
        self.play.refresh()

    def do_watch(self) -> None:
        self.watching = not self.watching
        self.stage = 0 if self.watching else self.stage
        self.play.refresh()

    def do_beat(self) -> None:
        if self.story and self.watching:
            self.stage += 1
            self.watching = self.stage < len(self.story.stages) - 1
            self.play.refresh()
