"""The dashboard under Voila: a token, no stray files, no requests to the internet, no abandoned kernels."""

import asyncio
import json
import logging
import os
import signal
import sys
import tempfile
from contextlib import suppress
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from traitlets.config import Config
from voila.app import Voila

from nbapp.dashboard import ROLE
from nbapp.english import count
from nbapp.features.classroom.browser_sessions import LINKS
from nbapp.folders import bundled, home
from nbapp.serving import address, handlers, limits
from nbapp.serving.auth import VISITOR_ID, Authenticator, Keys
from nbapp.serving.forking import CAN_FORK, KERNEL_COMMAND
from nbapp.serving.front_end import VOILA_EXTENSION, WIDGET_EXTENSIONS, FrontEnd
from nbapp.serving.kernels import KernelPool
from nbapp.serving.scripts import SUFFIXES, ScriptHandler
from nbapp.session.store import Store, StoreError

NOTEBOOK = bundled("notebooks") / "dashboard.ipynb"


class OwnKernel(KernelSpecManager):
    """Always this Python, whatever kernels the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_all_specs(self) -> dict[str, Any]:
        return {"python3": {"resource_dir": "", "spec": self.get_kernel_spec("python3").to_dict()}}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [*KERNEL_COMMAND, "-f", "{connection_file}"]
        options = [
            "IPKernelApp.ignore_cwd=True",
            "IPKernelApp.log_level=ERROR",
            "HistoryManager.enabled=False",
        ]
        argv += [f"--{option}" for option in options]
        return KernelSpec(argv=argv, display_name="Branchline", language="python")


class Server(Voila):
    """Voila's front end and sockets, with our own authentication, routes and kernel pool."""

    def init_handlers(self) -> list[Any]:
        self.app.settings["front_end"] = front_end = FrontEnd(self)
        pages = [
            ("/teacher/?" if role == "teacher" else "/", handlers.PageHandler, {"role": role})
            for role in self.app.settings["keys"].tokens
        ]
        return [
            *pages,
            (r"/api/kernels/([\w-]+)", handlers.KernelHandler),
            (r"/api/kernels/(?P<kernel_id>[\w-]+)/channels", handlers.SocketHandler),
            (r"/voila/api/shutdown/([\w-]+)", handlers.LeavingHandler),
            (f"/visitor/({VISITOR_ID})", handlers.VisitorIdHandler),
            (f"/voila/static/{SUFFIXES}", ScriptHandler, {"folders": self.static_paths}),
            (f"/voila/labextensions/{SUFFIXES}", ScriptHandler, {"folders": self.labextensions_path}),
            (f"/({'|'.join(front_end.bundles)})", ScriptHandler, {"bundles": front_end.bundles}),
            (".*", handlers.MissingHandler),
        ]

    def listen(self) -> None:
        """Open the port and return. Voila's own would also run the event loop."""
        self.app.listen(self.port, self.ip)


def configuration(host: str, keys: Keys, folder: str) -> Config:
    config = Config()
    config.Voila.update(
        ip=host, port=keys.port, port_retries=0, log_level="ERROR", identity_provider_class=Authenticator
    )
    config.Voila.config_file_paths = []  # a stray voila.json must not open the server up
    config.Voila.tornado_settings = {
        "keys": keys,
        "cookie_secret": keys.secret,
        "login_url": "/",
        # A refused request is no news, and its address may hold a token.
        "log_function": lambda handler: None,
        "websocket_compression_options": {"compression_level": 1},
        # These find a device that has gone to sleep or out of range.
        "ws_ping_interval": 15_000,
        "ws_ping_timeout": 60_000,
    }
    config.VoilaConfiguration.update(
        kernel_spec_manager_class=OwnKernel, extension_allowlist=[*WIDGET_EXTENSIONS, VOILA_EXTENSION]
    )
    config.KernelManager.autorestart = False  # a restarted kernel would be empty; the page reloads instead
    if CAN_FORK and "pupil" in keys.tokens:
        config.MappingKernelManager.kernel_manager_class = "nbapp.serving.forking.ForkingKernelManager"
    config.MappingKernelManager.buffer_offline_messages = False
    config.ZMQChannelsWebsocketConnection.limit_rate = False  # it would drop a page's updates
    if limits.can_hold_sockets(folder):  # kernels that start together can collide on a TCP port
        config.KernelManager.transport = "ipc"
    config.Voila.connection_dir_root = folder
    return config


def kept_keys(host: str, port: int | None, for_class: bool, new_links: bool) -> Keys:
    """Links that were given to others never open one's own games, so each use has its own keys."""
    use, store = "class" if for_class else "own" if address.is_loopback(host) else "guests", Store()
    fresh = old = Keys.fresh(for_class)
    with suppress(StoreError):  # saving them fails too, and says why
        old = Keys.stored(store, use) or fresh
    usual = old.port if for_class else None
    keys = (fresh if new_links else old)._replace(port=address.free_port(host, port, usual))
    try:
        keys.keep(store, use)
    except StoreError as error:
        print(f"branchline: warning: {error}", file=sys.stderr)
    return keys


def _code_cells() -> list[str]:
    cells = json.loads(NOTEBOOK.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


async def _tell_when_warm(kernels: KernelPool) -> None:
    await kernels.warm.wait()
    print(f"Ready for {count(kernels.limit, 'pupil')}.", file=sys.stderr)


async def _run(app: Server, links: dict[str, list[str]], visitors: int, browser: bool) -> None:
    app.start()
    environments = {
        "guest": {ROLE: ""},
        "pupil": {ROLE: "pupil"},
        "teacher": {ROLE: "teacher", LINKS: " ".join(links.get("pupil", ()))},
    }
    kernels = KernelPool(
        app.kernel_manager, _code_cells(), environments, visitors, for_class="pupil" in links
    )
    app.app.settings["kernels"] = kernels

    def stop(*_signal: object) -> None:
        logging.disable()  # pages that are cut off in mid-load have nothing useful to say
        kernels.stopping = True

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if not kernels.for_class:  # it starts while the browser opens
        kernels.add_spare("guest")
    try:
        await asyncio.to_thread(app.app.settings["front_end"].compress_ahead)
        address.announce(app.ip, links, browser)
    except OSError:
        stop()
        raise
    finally:
        telling = asyncio.create_task(_tell_when_warm(kernels))
        await kernels.run()
        telling.cancel()


def serve(
    host: str, port: int | None, browser: bool, for_class: bool, visitors: int, new_links: bool
) -> None:
    """Run until interrupted."""
    visitors = limits.make_room_for(visitors)
    keys = kept_keys(host, port, for_class, new_links)
    os.environ["BRANCHLINE_HOME"] = str(home())  # the same for a kernel that changes folder
    os.environ["BRANCHLINE_SHARED"] = "1" if for_class or not address.is_loopback(host) else ""
    address.offer_invitations(host, keys)
    with tempfile.TemporaryDirectory(dir=limits.short_temp_folder()) as folder:
        app = Server(config=configuration(host, keys, folder))
        app.initialize([str(NOTEBOOK)])
        asyncio.run(_run(app, address.links(host, keys), visitors, browser))
