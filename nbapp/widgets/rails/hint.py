"""The Hint tab."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nbapp.widgets.kit import Surface, button
from nbapp.widgets.play.parts import Aide

if TYPE_CHECKING:
    from nbapp.widgets.play.panel import PlayPanel


class Hint(Aide):
    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.text = Surface(self, "bl-stack")
        self.hold([self.text])

    def refresh(self) -> None:
        self.text.show(button("Show a hint", "ask"))
