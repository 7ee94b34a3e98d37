"""The timeline: step, scrub, autoplay, and whose cards to see."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import ipywidgets

from nbapp.session.game_session import CHALLENGE, Viewer
from nbapp.widgets import HtmlView, Panel, button, icon, select, shows_errors, tag

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel

AUTOPLAY_MS = 600


class Timeline(Panel):
    def __init__(self, play: PlayPanel) -> None:
        super().__init__("bl-timeline", play)
        self.play = play
        self.playing = self._setting = False
        self.buttons, self.tail = HtmlView(self, "bl-steps"), HtmlView(self, "bl-row")
        self.slider = ipywidgets.IntSlider(max=1, readout=False, tooltip="Move")
        self.slider.observe(self._slid, "value")
        self.hold([self.buttons, self.slider, self.tail])

    def refresh(self) -> None:
        session = self.play.session
        depth, last = session.cursor.depth, len(session.line) - 1
        self.playing &= depth < last
        self._setting = True
        try:
            self.slider.max, self.slider.value = max(last, 1), depth
        finally:
            self._setting = False

        def step(name: str, label: str, key: str, *action: Any) -> Any:
            return button(
                icon(name), *action, cls="bl-quiet", aria_label=label, title=label, aria_keyshortcuts=key
            )

        self.buttons.show(
            step("first", "First move", "Home", "go", 0),
            step("back", "Previous move", "ArrowLeft", "step", -1),
            step(
                "pause" if self.playing else "play", "Pause" if self.playing else "Autoplay", "p", "autoplay"
            ),
            step("next", "Next move", "ArrowRight", "step", 1),
            step("last", "Latest move", "End", "go", -1),
            self.playing and button("", "beat", cls="bl-hidden", data_after=AUTOPLAY_MS, data_beat=depth),
        )
        looked = len(session.people) > 1 and session.practice
        practice = bool(looked or (session.game.players == len(session.people) == 1 and session.practice))
        self.tail.show(
            tag("span.bl-note.bl-move-number", f"Move {depth} of {last}"),
            practice
            and button("My copy" if CHALLENGE in session.practice else "Practice", "practice", cls="bl-chip"),
            not session.locked and select("Whose cards to see", self._viewers(), session.viewer, "look"),
        )

    def _viewers(self) -> dict[Viewer, str]:
        session = self.play.session
        one = f"{session.names[session.people[0]]}’s" if session.people and session.you is None else "yours"
        own = "Cards: " + {0: "the mover’s", 1: one}.get(len(session.people), "each in turn")
        seats = {i: f"Cards: {name}’s" for i, name in enumerate(session.names) if [i] != session.people}
        every = "Cards: all (practice)" if session.at_stake else "Cards: all"
        return {"own": own, **seats, "all": every, "none": "Cards: nobody’s"}  # type: ignore[dict-item]

    @shows_errors
    def _slid(self, change: Any) -> None:
        if not self._setting:
            self.act("go", change.new)

    def do_go(self, depth: int) -> None:
        """-1 is the latest move."""
        session, was_playing, self.playing = self.play.session, self.playing, False
        session.go(len(session.line) if depth < 0 else depth)
        if was_playing:
            self.refresh()

    def do_step(self, moves: int) -> None:
        self.do_go(max(0, self.play.session.cursor.depth + moves))

    def do_autoplay(self) -> None:
        self.playing = not self.playing
        if self.playing and self.play.session.live:
            self.play.session.go(0)
        self.refresh()

    def do_beat(self) -> None:
        if self.playing:
            self.play.session.go(self.play.session.cursor.depth + 1)

    def do_practice(self) -> None:
        self.say(self.play.session.why_practice, good=True)

    def do_look(self, viewer: Viewer) -> None:
        self.play.session.look(viewer)
