"""The timeline: step, scrub, autoplay, and whose cards to see."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import ipywidgets

from nbapp.app.sitting import CHALLENGE, Eyes
from nbapp.widgets.kit import Panel, Surface, button, icon, select, shows_errors, tag

if TYPE_CHECKING:
    from nbapp.widgets.play.panel import PlayPanel

AUTOPLAY_MS = 600


class Timeline(Panel):
    def __init__(self, play: PlayPanel) -> None:
        super().__init__("bl-timeline", play)
        self.play = play
        self.playing = self._setting = False
        self.buttons, self.tail = Surface(self, "bl-steps"), Surface(self, "bl-row")
        self.slider = ipywidgets.IntSlider(max=1, readout=False, tooltip="Move")
        self.slider.observe(self._slid, "value")
        self.hold([self.buttons, self.slider, self.tail])

    def refresh(self) -> None:
        sitting = self.play.sitting
        depth, last = sitting.cursor.depth, len(sitting.line) - 1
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
        looked = len(sitting.people) > 1 and sitting.practice
        practice = bool(looked or (sitting.game.players == len(sitting.people) == 1 and sitting.practice))
        self.tail.show(
            tag("span.bl-note.bl-move-number", f"Move {depth} of {last}"),
            practice
            and button("My copy" if CHALLENGE in sitting.practice else "Practice", "practice", cls="bl-chip"),
            not sitting.locked and select("Whose cards to see", self._eyes(), sitting.eyes, "look"),
        )

    def _eyes(self) -> dict[Eyes, str]:
        sitting = self.play.sitting
        one = f"{sitting.names[sitting.people[0]]}’s" if sitting.people and sitting.you is None else "yours"
        own = "Cards: " + {0: "the mover’s", 1: one}.get(len(sitting.people), "each in turn")
        seats = {i: f"Cards: {name}’s" for i, name in enumerate(sitting.names) if [i] != sitting.people}
        every = "Cards: all (practice)" if sitting.at_stake else "Cards: all"
        return {"own": own, **seats, "all": every, "none": "Cards: nobody’s"}  # type: ignore[dict-item]

    @shows_errors
    def _slid(self, change: Any) -> None:
        if not self._setting:
            self.act("go", change.new)

    def do_go(self, depth: int) -> None:
        """-1 is the latest move."""
        sitting, was_playing, self.playing = self.play.sitting, self.playing, False
        sitting.go(len(sitting.line) if depth < 0 else depth)
        if was_playing:
            self.refresh()

    def do_step(self, moves: int) -> None:
        self.do_go(max(0, self.play.sitting.cursor.depth + moves))

    def do_autoplay(self) -> None:
        self.playing = not self.playing
        if self.playing and self.play.sitting.live:
            self.play.sitting.go(0)
        self.refresh()

    def do_beat(self) -> None:
        if self.playing:
            self.play.sitting.go(self.play.sitting.cursor.depth + 1)

    def do_practice(self) -> None:
        self.say(self.play.sitting.why_practice, good=True)

    def do_look(self, eyes: Eyes) -> None:
        self.play.sitting.look(eyes)
