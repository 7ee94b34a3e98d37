"""The rail table: the board, the cards, the prompt and the standing."""

from nbapp.board.map import Track
from nbapp.features.play.model import PlayModel
from nbapp.features.play.rails.board_marks import draft_marks, latest_marks
from nbapp.features.play.rails.focus import BoardFocus
from nbapp.features.play.rails.prompt import prompt
from nbapp.features.play.rails.standing import ending, standing
from nbapp.features.play.rails.tray import tray
from nbapp.features.play.table_view import TableView
from nbapp.figures import marks
from nbapp.session.notices import Notices
from nbapp.widgets import box
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView


class RailTable(TableView):
    css = source(__file__, "rails.css")

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.board = BoardView(play.session.game.material, notices=notices, most_selected=0)
        self.board.on_track_click(self._track_clicked)
        self.tray = self.html_view("bl-tray")
        self.prompt = self.html_view("bl-sheet bl-stack bl-prompt")
        self.standing = self.html_view("bl-sheet bl-stack bl-scroll bl-standing")
        self.side = box("bl-rail-side", self.prompt, self.standing)
        self._focus, self._named = BoardFocus(), tuple[str, ...]()
        self._stations = False
        self.hold([self.board, self.tray])

    def draw(self) -> None:
        draft, (explained, position) = self.play.draft, self.play.annotation
        view, colours = draft.view, [seat.colour for seat in draft.session.seats]
        if self._stations != bool(view.rules.stations):
            self.board.on_city_click(self._city_clicked, remove=self._stations)
            self._stations = not self._stations
        pieces = marks.pieces(position or view.position, colours)
        self.board.show(
            view.map,
            [*pieces, *(explained or latest_marks(draft)), *draft_marks(draft, bool(explained))],
            self._focus.follow(draft, explained),
            draft.can_take,
        )
        if draft.focus != self._named:
            self._named = draft.focus
            self.board.bring_into_view(draft.focus)
        self.tray.show(tray(draft))
        self.prompt.show(prompt(draft) if view.step else ending(draft, self.play.after_game))
        self.standing.show(standing(draft))

    def situation(self) -> list[str]:
        view = self.play.draft.view
        if view.offer and self.play.session.can_act:
            return ["choosing", *["pairing"] * bool(view.offer.red)]
        return [] if view.step else ["scored"]

    def _track_clicked(self, track: Track) -> None:
        self.play.draft.pick_track(track)

    def _city_clicked(self, city: str) -> None:
        self.play.draft.pick_city(city)


create_table = RailTable
