"""What worker.js calls: it builds the page, and carries the widgets' messages in place of a kernel."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import Any

import comm
from comm.base_comm import BaseComm

from nbapp.serving.site.runtime.imports import PackFinder, stand_in_for_ipython


class SiteWorker:
    def __init__(
        self, post: Callable[..., object], packs: Iterable[str], unpack: Callable[[str], object]
    ) -> None:
        """`post(kind, comm id, JSON, *buffers)` reaches the page."""

        class PageComm(BaseComm):
            def publish_msg(
                self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
            ) -> None:
                text = json.dumps({"data": data or {}, "metadata": metadata}, default=list)
                post(msg_type, self.comm_id, text, *map(bytes, buffers or ()))

        comm.create_comm = PageComm
        sys.meta_path.append(PackFinder(packs, unpack))
        stand_in_for_ipython()

        from nbapp.serving.site.runtime.page import SitePage

        self.page = SitePage()
        self.store = self.page.store

    def load(self, image: Any) -> None:
        self.store.load(image.to_bytes())

    def receive(self, comm_id: str, text: str, buffers: Iterable[Any]) -> None:
        if target := comm.get_comm_manager().comms.get(comm_id):
            received = [memoryview(buffer.to_bytes()) for buffer in buffers]
            target.handle_msg({"content": {"data": json.loads(text)}, "buffers": received})
