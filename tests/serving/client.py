"""A visitor with no browser: it asks the server for what the page asks for, and clicks the same buttons."""

import gzip
import html
import json
import queue
import re
import secrets
import threading
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 120


def html_of(state):
    return "".join(state.get(part, "") for part in ("html", "head", "tail"))


class Browser:
    """Its cookies and its visitor id, which all its tabs share."""

    def __init__(self):
        self.cookies, self.id = SimpleCookie(), secrets.token_hex(16)

    @property
    def headers(self):
        return {"Cookie": "; ".join(f"{name}={morsel.coded_value}" for name, morsel in self.cookies.items())}

    def get(self, url, connection=None):
        """The status and the body, after any redirect."""
        parts = urlsplit(url)
        line = connection or HTTPConnection(parts.netloc, timeout=PATIENCE)
        headers = self.headers | {"Accept-Encoding": "gzip"}
        line.request("GET", parts.path + f"?{parts.query}" * bool(parts.query), headers=headers)
        reply = line.getresponse()
        body = reply.read()
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        if reply.status == 302:
            return self.get(f"http://{parts.netloc}{reply.headers['Location']}", line)
        if not connection:
            line.close()
            body = gzip.decompress(body) if reply.headers["Content-Encoding"] else body
        return reply.status, body

    def socket(self, address, kernel):
        return connect(
            f"ws://{address}/api/kernels/{kernel}/channels?session_id={secrets.token_hex(8)}",
            additional_headers=self.headers,
            origin=f"http://{address}",
            subprotocols=["v1.kernel.websocket.jupyter.org"],
            max_size=None,
            open_timeout=PATIENCE,
            ping_interval=None,
            proxy=None,
        )


class Page:
    """One tab, ready to click. `scripts` are the paths that a real browser fetches first."""

    def __init__(self, link, browser=None, scripts=(), memory=None, address=None):
        self.browser, self.address = browser or Browser(), urlsplit(link).netloc
        self.widgets, self.heard = {}, []
        self.shown = {}
        """For each number of moves, when the page was first sent a timeline of that length."""
        self._idle, self._asking = queue.Queue(), threading.Lock()
        self.kernel = self._load(link, scripts)
        self._open = ExitStack()
        self.socket = self._open.enter_context(self.browser.socket(self.address, self.kernel))
        threading.Thread(target=self._listen, daemon=True).start()
        self._ask("kernel_info_request", {})
        control = {"comm_id": secrets.token_hex(8), "target_name": "jupyter.widget.control", "data": {}}
        self._ask("comm_open", control, {"version": "1.0.0"})
        self._ask("comm_msg", {"comm_id": control["comm_id"], "data": {"method": "request_states"}})
        self.bridge = self.widget(lambda state: "heartbeat" in state)
        self.tell(self.bridge, {"hello": self.browser.id, "memory": memory or {}, "address": address or {}})

    def _load(self, link, scripts):
        line = HTTPConnection(self.address, timeout=PATIENCE)
        status, page = self.browser.get(link, line)
        assert status == 200, (status, page[-300:])
        for path in scripts:
            assert self.browser.get(f"http://{self.address}{path}", line)[0] == 200, path
        line.close()
        return re.search(r'"kernelId": "([^"]+)"', page.decode())[1]

    def _listen(self):
        with suppress(ConnectionClosed):
            for packet in self.socket:
                self.heard.append(packet)
                _, (header, parent, _, content, *_) = deserialize_msg_from_ws_v1(packet)
                self._hear(json.loads(header)["msg_type"], json.loads(parent), json.loads(content))

    def _hear(self, kind, parent, content):
        data = content.get("data", {})
        if kind == "status" and content["execution_state"] == "idle":
            self._idle.put(parent.get("msg_id"))
        elif kind == "comm_open" or data.get("method") in ("update", "echo_update"):
            self.widgets.setdefault(content["comm_id"], {}).update(data["state"])
            if timeline := re.search(r"Move \d+ of (\d+)", data["state"].get("html", "")):
                self.shown.setdefault(int(timeline[1]), time.perf_counter())
        elif data.get("method") == "update_states":
            self.widgets |= {id: model["state"] for id, model in data["states"].items()}

    def _ask(self, kind, content, metadata=None):
        """The seconds until the kernel has dealt with it, and all that it sent has arrived."""
        header = {"msg_id": secrets.token_hex(8), "msg_type": kind, "session": self.kernel, "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, metadata or {}, content)]
        start = time.perf_counter()
        with self._asking:
            self.socket.send(serialize_msg_to_ws_v1(parts, "shell"))
            while self._idle.get(timeout=PATIENCE) != header["msg_id"]:
                pass
        return time.perf_counter() - start

    def widget(self, wanted):
        return next(id for id, state in list(self.widgets.items()) if wanted(state))

    def tell(self, widget, message):
        return self._ask("comm_msg", {"comm_id": widget, "data": {"method": "custom", "content": message}})

    def set(self, description, value):
        widget = self.widget(lambda state: state.get("description") == description)
        data = {"method": "update", "state": {"value": value}, "buffer_paths": []}
        return self._ask("comm_msg", {"comm_id": widget, "data": data})

    def choose(self, description, label):
        """In every list of that name, on whichever tab."""
        for widget, state in list(self.widgets.items()):
            if state.get("description") == description:
                chosen = {"index": state["_options_labels"].index(label)}
                data = {"method": "update", "state": chosen, "buffer_paths": []}
                self._ask("comm_msg", {"comm_id": widget, "data": data})

    def heartbeat(self):
        return self.tell(self.bridge, {"ping": True})

    def markup(self, cls=""):
        """Of the surfaces with a class, or of all."""
        states = list(self.widgets.values())
        return "".join(html_of(s) for s in states if cls in ("", *s.get("_dom_classes", ())))

    def actions(self, name, cls=""):
        """The arguments of each button that calls an action."""
        found = (json.loads(html.unescape(act)) for act in re.findall('data-act="([^"]+)"', self.markup(cls)))
        return [arguments for action, *arguments in found if action == name]

    def click(self, *action, on="", **entered):
        """Send an action, with any `value`, to the view that offers it or to the one whose markup holds `on`."""
        key = json.dumps(action, ensure_ascii=False)
        view = self.widget(lambda state: (on or key) in html.unescape(html_of(state)))
        return self.tell(view, {"act": key, **entered})

    def join(self, nickname):
        self.click("enter_nickname", value=nickname)
        self.click("join")

    @property
    def notice(self):
        return html.unescape(re.sub("<[^>]+>", "", self.markup("bl-notices")))

    @property
    def memory(self):
        return self.widgets[self.bridge]["memory"]

    def close(self):
        """With no word to the server, as when a browser crashes."""
        self._open.close()
