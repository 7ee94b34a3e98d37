"""The timeline: step, scrub, autoplay, and whose cards to see."""

from typing import Any

import ipywidgets

from nbapp.features.play.model import PlayModel
from nbapp.session.game_session import CHALLENGE, GameSession
from nbapp.session.notices import Notices
from nbapp.widgets import Html, Panel, action, button, icon, join, select, tag, timer

AUTOPLAY_MS = 600


def step_buttons(session: GameSession, playing: bool) -> Html:
    def one(name: str, label: str, key: str, *call: Any) -> Html:
        more = {
            "aria_label": label,
            "title": label,
            "aria_keyshortcuts": key,
            "data_repeat": name in ("back", "next"),
        }
        return button(icon(name), *call, cls="bl-quiet", **more)

    return join(
        one("first", "First move", "Home", session.go, 0),
        one("back", "Previous move", "ArrowLeft", session.step, -1),
        one(*(("pause", "Pause") if playing else ("play", "Autoplay")), "p", session.autoplay, not playing),
        one("next", "Next move", "ArrowRight", session.step, 1),
        one("last", "Latest move", "End", session.go_to_latest),
    )


class Timeline(Panel):
    def __init__(self, play: PlayModel, notices: Notices, host_tool: Html | None) -> None:
        super().__init__("bl-timeline", notices)
        self.play, self.host_tool = play, host_tool
        self.buttons, self.tail = self.html_view("bl-steps"), self.html_view("bl-row")
        self.slider = ipywidgets.IntSlider(max=1, readout=False, tooltip="Move")
        self._drawing = False
        self.hold([self.buttons, self.slider, self.tail])
        self.slider.observe(self._slid, "value")
        self.watch(play, self._draw, "moment")
        self._draw()

    def _slid(self, change: Any) -> None:
        if not self._drawing:
            self.notices.run(lambda: self.play.session.go(change.new))

    def _draw(self) -> None:
        session = self.play.session
        move, last = session.move_number, session.last_move_number
        self._drawing = True  # a shorter line moves the slider, which is no request to move the cursor
        try:
            self.slider.max, self.slider.value = max(last, 1), move
        finally:
            self._drawing = False
        self.buttons.show(
            step_buttons(session, session.playing),
            session.playing and timer(session.advance, AUTOPLAY_MS, move),
        )
        alone = session.game.players == len(session.people) == 1
        practice = session.scored and (
            session.practice_reasons if alone else session.people[1:] and session.practice
        )
        chip = "My copy" if CHALLENGE in session.practice else "Practice"
        self.tail.show(
            tag("span.bl-note.bl-move-number", f"Move {move} of {last}"),
            bool(practice) and button(chip, self.explain_practice, cls="bl-chip"),
            not session.locked and self.host_tool,
            not session.locked
            and select("Whose cards to see", self._viewers(), session.viewer, session.look),
        )

    def _viewers(self) -> dict[Any, str]:
        session = self.play.session
        own = "Cards: " + {0: "the mover’s", 1: "yours"}.get(len(session.people), "each in turn")
        others = (i for i in range(session.game.players) if [i] != session.people or session.viewer == i)
        seats = {i: f"Cards: {session.names[i]}’s" for i in others}
        every = "Cards: all (practice)" if session.at_stake else "Cards: all"
        return {"own": own} | seats | {"all": every, "none": "Cards: nobody’s"}

    @action
    def explain_practice(self) -> None:
        self.notices.say(self.play.session.why_practice, good=True)
