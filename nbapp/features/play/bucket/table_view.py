"""The card table: its surface, the prompt and the five actions."""

from nbapp.features.play.bucket.cards import ART
from nbapp.features.play.bucket.prompt import actions, prompt
from nbapp.features.play.bucket.surface import surface
from nbapp.features.play.house_rules import house_rules
from nbapp.features.play.model import PlayModel
from nbapp.features.play.table_view import TableView
from nbapp.session.notices import Notices
from nbapp.widgets import box, tag
from nbapp.widgets.assets import source

GOAL = tag("p.bl-note.bk-goal", tag("strong", "Goal:"), " the most countries, once their pile is empty.")


class BucketTable(TableView):
    css = source(__file__, "cards.css", "table.css")

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        art, self.surface = self.html_view("bl-unseen"), self.html_view("bk-felt")
        art.show(ART)
        self.prompt, self.actions = self.html_view("bl-stack bk-prompt"), self.html_view("bk-actions")
        self.side = box("bl-sheet bk-side", self.prompt, self.actions)
        self.hold([art, self.surface])

    def draw(self) -> None:
        draft = self.play.draft
        self.surface.show(surface(draft))
        going = draft.view.step is not None
        self.prompt.show(prompt(draft), going and GOAL, house_rules(draft.session.game))
        self.actions.show(going and actions(draft))


create_table = BucketTable
