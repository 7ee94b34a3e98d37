"""The Why tab: the latest block before the cursor, stage by stage on the game's board."""

from nbapp.analysis.blocks import Story, block_story
from nbapp.features.play.model import Annotation, PlayModel
from nbapp.features.play.rails.block_stepper import BlockStepper, blocks_in
from nbapp.features.play.side_tabs import SideTab
from nbapp.session.notices import Notices


class WhyTab(SideTab):
    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.stepper = BlockStepper(
            notices, lambda number: play.session.go(blocks_in(play.session.line)[number - 1].depth)
        )
        self._told: object = None
        self._story: Story | None = None
        self.hold([self.stepper])
        self.redraw_on(self.stepper, "stage")

    def draw(self) -> None:
        session = self.session
        past = blocks_in(session.line[: session.move_number + 1])
        if (told := (past[-1:], session.seat_shown)) != self._told:
            self._told, self._story = (
                told,
                block_story(session.game, past[-1], session.seat_shown) if past else None,
            )
        self.stepper.show(self._story, len(past), len(blocks_in(session.line)))

    def annotation(self) -> Annotation:
        """While the person picks black's next link, the board shows that choice alone."""
        picking = self.session.can_act and self.session.live and self.play.draft.view.aim
        return Annotation() if picking else self.stepper.annotation
