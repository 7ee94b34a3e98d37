"""The base of the widgets that have a script of their own."""

import uuid
from collections.abc import Sequence
from typing import Any

import anywidget
import traitlets

from nbapp.session.notices import Notices


class ScriptedWidget(anywidget.AnyWidget):
    """The page cannot set its traits. It can only send messages, which `receive` must check."""

    _comm_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, notices: Notices, classes: str = "") -> None:
        id = uuid.uuid4().hex
        super().__init__(model_id=id, _comm_id=id, _dom_classes=tuple(classes.split()))
        self.notices = notices
        self.on_msg(self._received)

    def set_state(self, sync_data: object) -> None:
        pass

    def _received(self, _widget: object, message: object, buffers: Sequence[memoryview] | None) -> None:
        if isinstance(message, dict):
            with self.notices.showing_errors():
                self.receive(message, buffers or ())

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        raise NotImplementedError
