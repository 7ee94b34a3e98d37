"""The screen for watching: the board, what is happening on it, and the buttons to pause, step and take over."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from nbapp.english import count
from nbapp.errors import InputError
from nbapp.features.play.rails.cards import ticket_face
from nbapp.features.play.rails.standing import ticket_status
from nbapp.features.play.watch.model import WatchModel
from nbapp.figures import marks
from nbapp.figures.blocks import stage_marks
from nbapp.games import record
from nbapp.games.game import Game, new_game
from nbapp.games.rails.scoring import best_loans, ways_to_finish
from nbapp.session.bests import dealt_again
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import Html, Panel, action, box, button, icon, select, tag, timer
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.score_sheet import fate

STEP_MS, LETTER_MS, TURN_MS = 900, 22, 1300
TAKEN_OVER = "the planner’s moves"
"""A reason for practice."""
INTRO = (
    "The planner bot plays your side. After each turn, black blocks a link between two neighbouring cities."
)
PACES = {True: "Every stage", False: "Moves only"}


def remember_deal(browser: BrowserSession, deal: Game, every_stage: bool) -> None:
    """Say what the next WatchScreen is to show, from its start."""
    browser.remember(watch=record.dumps(dealt_again(deal)), watch_place=[0, 0, 1, int(every_stage)])


def _remembered_deal(browser: BrowserSession) -> Game:
    """With none, a new deal on the USA map."""
    with suppress(InputError):
        deal = record.loads(browser.recall("watch", str) or "", "The watched game", browser.house_rules)
        if deal.name == "solo":
            return deal
    remember_deal(browser, deal := new_game("solo"), every_stage=True)
    return deal


class WatchScreen(Panel):
    css = source(__file__, "../rails/rails.css", "watch.css")

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-watch", browser.notices)
        self.browser, self.model = browser, WatchModel(_remembered_deal(browser))
        if len(place := browser.recall("watch_place", list[int]) or []) == 4:
            self.model.go(place[0], place[1], bool(place[2]))
            self.model.every_stage = bool(place[3])
        self.board = BoardView(self.model.game.material, notices=self.notices, most_selected=0)
        self.head, self.controls = self.html_view("bl-watch-head"), self.html_view("bl-watch-controls")
        self.story = self.html_view("bl-scroll bl-watch-story")
        self.standing = self.html_view("bl-stack bl-watch-standing")
        side = box("bl-sheet bl-watch-side", self.head, self.controls, self.story, self.standing)
        self.hold([self.board, side])
        self.watch(self.model, self._draw)
        self._draw()

    def _draw(self) -> None:
        model = self.model
        stage, position = model.steps[model.step]
        self.browser.remember(
            watch_place=[model.turn, model.step, int(model.playing), int(model.every_stage)]
        )
        pieces = marks.pieces(position, [model.game.seats[0].colour])
        self.board.show(position.map, [*pieces, *stage_marks(position.map, stage)])
        links = [stage.track.link] if stage.track else [*stage.path, *stage.detour]
        self.board.bring_into_view(
            {city for i in links for city in position.map.links[i].cities} or stage.cities
        )
        turns = model.view.turns
        self.head.show(
            tag(
                ".bl-row",
                tag("h2.bl-grow", f"Turn {turns} of {model.game.turns}" if turns else "The deal"),
                button("Take over", self.take_over, cls="bl-button bl-primary", disabled=not model.view.step),
                button("Back", self.browser.show, "", aria_keyshortcuts="Escape"),
            ),
            tag("p.bl-note", INTRO),
        )
        wait = STEP_MS + LETTER_MS * len(stage.text) if model.every_stage else TURN_MS
        self.controls.show(
            self._buttons(),
            select("Pace", PACES, model.every_stage, model.choose_pace),
            model.playing and timer(model.advance, wait, [model.turn, model.step]),
        )
        with self.story.hold_sync():
            self.story.show(map(self._line, range(model.step + 1)))
            self.story.current = str(model.step)
        self._draw_standing()

    def _buttons(self) -> Html:
        model = self.model

        def one(picture: str, label: str, key: str, method: Callable[..., None], *arguments: Any) -> Html:
            more = {"aria_label": label, "title": label, "aria_keyshortcuts": key}
            repeats = method != model.autoplay
            return button(icon(picture), method, *arguments, cls="bl-quiet", data_repeat=repeats, **more)

        picture, label = ("pause", "Pause") if model.playing else ("play", "Play on")
        return tag(
            ".bl-row",
            one("first", "Previous turn", "ArrowUp", model.skip, -1),
            one("back", "Previous step", "ArrowLeft", model.back),
            one(picture, label, "p", model.autoplay, not model.playing),
            one("next", "Next step", "ArrowRight", model.forward),
            one("last", "Next turn", "ArrowDown", model.skip, 1),
        )

    def _line(self, step: int) -> Html:
        stage = self.model.steps[step].stage
        words = [tag("strong", stage.title), " ", stage.text]
        return button(words, self.model.show_step, step, cls="bl-watch-line", data_key=step)

    def _draw_standing(self) -> None:
        position, tickets = self.model.steps[self.model.step].position, self.model.view.tickets
        trains = position.trains[0]
        if self.model.at_end:
            states = list(map(fate, tickets, best_loans(position, 0, tickets)[1]))
        else:
            ways = ways_to_finish(position, 0, tickets)
            states = [ticket_status(ticket, way, trains) for ticket, way in zip(tickets, ways, strict=True)]
        rows = (tag(".bl-ticket", face) for face in map(ticket_face, tickets, states))
        self.standing.show(
            tag(
                "p.bl-note",
                f"Your side has {count(position.points[0], 'point')} for routes, and {count(trains, 'train')}."
                f" Black has {position.black_trains}.",
            ),
            tag(".bl-tickets", rows),
            not self.model.at_end
            and tag("p", button("Skip to the end", self.model.skip, len(self.model.turns), cls="bl-link")),
        )

    @action
    def take_over(self) -> None:
        self.browser.open(self.model.taken_over(), [TAKEN_OVER])
