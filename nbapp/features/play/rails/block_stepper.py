"""One of black's blocks, stage by stage, with buttons to go from block to block."""

from collections.abc import Callable, Sequence

from traitlets import Bool

from nbapp.analysis.blocks import Story
from nbapp.features.play.model import Annotation
from nbapp.figures.blocks import stage_marks
from nbapp.games.history import Node
from nbapp.session.notices import Notices
from nbapp.session.traits import AnyOf
from nbapp.widgets import Html, Panel, action, button, icon, tag, timer
from nbapp.widgets.assets import source

WATCH_MS = 2200
NO_BLOCK = "After each of your turns, black draws a ticket and blocks one link of its path."


def blocks_in(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if any(event["type"] == "block" for event in node.events)]


class BlockStepper(Panel):
    css = source(__file__, "blocks.css")
    story = AnyOf[Story | None]()
    place = AnyOf[tuple[int, int]]((0, 0))
    """The block's number, from 1, and how many there are."""
    stage = AnyOf[int](0)
    watching = Bool()

    def __init__(self, notices: Notices, go_to_block: Callable[[int], object]) -> None:
        super().__init__("bl-stack bl-block-stepper", notices)
        self._go_to_block = go_to_block
        self.head, self.stages = self.html_view("bl-row"), self.html_view("bl-scroll")
        self.hold([self.head, self.stages])
        self.watch(self, self._draw, "story", "place", "stage", "watching")
        self._draw()

    def show(self, story: Story | None, number: int, total: int) -> None:
        """Another story starts at the stage where its train goes down."""
        with self.hold_trait_notifications():
            if story is not self.story:
                self.story, self.stage, self.watching = story, story.chosen if story else 0, False
            self.place = number, total

    @property
    def annotation(self) -> Annotation:
        """Until the choice is shown, the board is as black found it."""
        if (story := self.story) is None:
            return Annotation()
        before = story.before if self.stage < story.chosen else None
        return Annotation(stage_marks(story.after.map, story.stages[self.stage]), before)

    def _draw(self) -> None:
        number, total = self.place

        def step(name: str, label: str, blocks: int) -> Html:
            more = {"aria_label": label, "disabled": not 1 <= number + blocks <= total, "data_repeat": True}
            return button(icon(name), self.step, blocks, cls="bl-quiet", **more)

        self.head.show(
            tag("strong.bl-grow", f"Block {number} of {total}" if number else "No block yet"),
            step("back", "Previous block", -1),
            step("next", "Next block", 1),
            button("Stop" if self.watching else "Watch", self.toggle_watching, disabled=not self.story),
            self.watching and timer(self.advance, WATCH_MS, self.stage),
        )
        lines = [
            button(
                [tag("strong", stage.title), " ", stage.text],
                self.show_stage,
                i,
                cls="bl-stage-line",
                aria_pressed=i == self.stage,
                data_key=i,
            )
            for i, stage in enumerate(self.story.stages if self.story else ())
        ]
        with self.stages.hold_sync():
            self.stages.show(lines or tag("p.bl-note", NO_BLOCK))
            self.stages.current = str(self.stage)

    @action
    def step(self, blocks: int) -> None:
        self._go_to_block(self.place[0] + blocks)

    @action
    def show_stage(self, stage: int) -> None:
        with self.hold_trait_notifications():
            self.stage, self.watching = stage, False

    @action
    def toggle_watching(self) -> None:
        assert self.story
        with self.hold_trait_notifications():
            self.stage = self.stage if self.watching else 0
            self.watching = not self.watching and len(self.story.stages) > 1

    @action
    def advance(self) -> None:
        assert self.story
        with self.hold_trait_notifications():
            self.stage += 1
            self.watching = self.stage < len(self.story.stages) - 1
