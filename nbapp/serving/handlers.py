"""What the server answers: the page, its kernel's socket, and the refusals."""

import asyncio
from typing import Any
from urllib.parse import urlencode

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from nbapp.serving import notices
from nbapp.serving.auth import renew_visitor_id
from nbapp.serving.kernels import LINGER, LOADING, KernelLease, KernelPool

TABS_EACH = 3
"""For a pupil, so that one cannot fill the class."""
PATIENCE = 1.5
"""Seconds to wait for room, since on a reload the new page can ask before the old one has gone."""


class Handler(JupyterHandler):
    @property
    def kernels(self) -> KernelPool:
        found: KernelPool = self.settings["kernels"]
        return found

    def own_lease(self, kernel: str) -> KernelLease:
        """Only the browser that a kernel was started for may reach it."""
        lease = self.current_user and self.kernels.find(kernel, self.current_user.username)
        if not lease or lease.role not in self.current_user.roles:
            raise HTTPError(404)
        return lease

    def write_error(self, status_code: int, **_details: Any) -> None:
        self.finish(notices.fault() if status_code >= 500 else notices.missing())

    def log_exception(self, kind: Any, error: Any, trace: Any) -> None:
        if not isinstance(error, HTTPError):
            self.log.error("%s failed", self.request.path, exc_info=(kind, error, trace))


class PageHandler(Handler):
    lease: KernelLease | None = None
    gone = False

    def initialize(self, role: str) -> None:
        self.role = role

    @allow_unauthenticated
    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        roles = self.current_user.roles if self.current_user else ()
        offered = self.settings["keys"].role_of(self.get_query_argument("token", ""))
        if offered == "teacher":  # the address bar will be on the projector
            rest = {name: self.get_query_argument(name) for name in self.request.query_arguments}
            del rest["token"]
            self.redirect("/teacher" + f"?{urlencode(rest)}" * bool(rest))
        elif self.role not in roles:
            self.set_status(403)
            given = self.request.query_arguments
            self.write(
                notices.stale_link() if "join" in given else notices.locked_out(self.role, "token" in given)
            )
        elif refusal := await self._wait_for_room():
            self.set_status(503)
            self.set_header("Retry-After", notices.RETRY)
            self.write(refusal)
        else:
            await self._send_page()

    async def _wait_for_room(self) -> str | None:
        for _ in range(10):
            if not self._refusal():
                break
            await asyncio.sleep(PATIENCE / 10)
        else:
            self.kernels.drop_unused(self.current_user.username)
        return self._refusal()

    def _refusal(self) -> str | None:
        kernels = self.kernels
        if self.role == "pupil" and kernels.held("pupil", self.current_user.username) >= TABS_EACH:
            return notices.too_many_tabs(TABS_EACH)
        if self.role != "teacher" and kernels.held(self.role) >= kernels.limit:
            return notices.full(kernels.limit)
        return None

    async def _send_page(self) -> None:
        if self.gone or self.kernels.stopping:
            return
        front_end = self.settings["front_end"]
        self.lease = self.kernels.take(self.role, self.current_user.username)
        self.write(front_end.opening(self.lease.kernel, renew_visitor_id(self)))
        self.flush()
        self.write(front_end.closing(await self.lease.startup))
        self.lease.end_in(LOADING)

    def on_connection_close(self) -> None:
        self.gone = True
        if self.lease:
            self.lease.end_in(0)


class SocketHandler(VoilaKernelWebsocketHandler, Handler):
    lease: KernelLease | None = None

    def get_websocket_protocol(self) -> Any:
        """Jupyter does the pinging. Tornado would read its milliseconds as seconds, and complain."""
        protocol = super().get_websocket_protocol()
        if protocol:
            protocol.params.ping_interval = 0
        return protocol

    async def pre_get(self) -> None:
        self.lease = self.own_lease(self.kernel_id)
        await super().pre_get()

    async def open(self, kernel_id: str) -> None:
        assert self.lease
        self.set_nodelay(True)
        self.lease.sockets.add(self)
        self.lease.ends = float("inf")
        await super().open(kernel_id)

    def on_close(self) -> None:
        """A page that loses its socket reloads, so its kernel will not be wanted again."""
        assert self.lease
        self.lease.sockets.discard(self)
        if not self.lease.sockets:
            self.lease.end_in(LINGER)
        super().on_close()

    def write_message(self, message: Any, binary: bool = False) -> Any:
        try:
            return super().write_message(message, binary)
        except WebSocketClosedError:
            return None

    def kernel_stopped(self) -> None:
        self.connection._send_status_message("dead")
        self.close()


class KernelHandler(Handler):
    @allow_unauthenticated
    def get(self, kernel: str) -> None:
        self.own_lease(kernel)
        self.write(self.kernel_manager.kernel_model(kernel))


class LeavingHandler(Handler):
    """A page calls this as it closes."""

    def check_xsrf_cookie(self) -> None:
        """Another site knows neither the kernel's id nor the cookie."""

    @allow_unauthenticated
    def post(self, kernel: str) -> None:
        if lease := self.current_user and self.kernels.find(kernel, self.current_user.username):
            lease.end_in(LINGER)
        self.set_status(204)


class VisitorIdHandler(Handler):
    """A page calls this when its browser has an id that the cookie lacks."""

    def check_xsrf_cookie(self) -> None:
        """A request from another site comes without the role's cookie."""

    @allow_unauthenticated
    def post(self, visitor: str) -> None:
        if self.current_user:
            renew_visitor_id(self, visitor)
        self.set_status(204)


class MissingHandler(Handler):
    @allow_unauthenticated
    def get(self) -> None:
        raise HTTPError(404)
