"""The dashboard under Voila: a token, no stray files, no requests to the internet, no abandoned kernels."""

import logging
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila

from nbapp.dashboard import ROLE
from nbapp.english import count
from nbapp.errors import InputError
from nbapp.features.classroom.browser_sessions import LINKS
from nbapp.folders import bundled, home
from nbapp.serving import address, handlers
from nbapp.serving.auth import Authenticator, Keys
from nbapp.serving.kernels import Kernels
from nbapp.serving.scripts import SUFFIXES, ScriptHandler
from nbapp.session.store import Store, StoreError

MOST_VISITORS = 100
"""ZeroMQ allows a process about a thousand sockets, and each visitor takes several."""


class OwnKernel(KernelSpecManager):
    """Always this Python, whatever kernels the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_all_specs(self) -> dict[str, Any]:
        return {"python3": {"resource_dir": "", "spec": self.get_kernel_spec("python3").to_dict()}}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-m", "nbapp.serving.kernel", "-f", "{connection_file}"]
        quiet = ["--HistoryManager.enabled=False", "--IPKernelApp.log_level=ERROR"]
        return KernelSpec(argv=argv + quiet, display_name="Branchline", language="python")


class Server(Voila):
    """Voila's page and sockets, behind our own door and with our own care of kernels."""

    def init_handlers(self) -> list[Any]:
        roles = self.tornado_settings["keys"].tokens
        pages = [
            ("/teacher/?" if role == "teacher" else "/", handlers.PageHandler, {"role": role})
            for role in roles
        ]
        themes = [handler for handler in super().init_handlers() if "/api/themes/" in handler[0]]
        return [
            *pages,
            *themes,
            (r"/api/kernels/([\w-]+)", handlers.KernelHandler),
            (r"/api/kernels/(?P<kernel_id>[\w-]+)/channels", handlers.SocketHandler),
            (r"/voila/api/shutdown/([\w-]+)", handlers.LeavingHandler),
            (
                f"/voila/(?:templates/branchline/)?static/{SUFFIXES}",
                ScriptHandler,
                {"folders": self.static_paths},
            ),
            (f"/voila/labextensions/{SUFFIXES}", ScriptHandler, {"folders": self.labextensions_path}),
            (r"/(plotly\.js)", ScriptHandler),
            (".*", handlers.MissingHandler),
        ]

    def stop(self) -> None:
        logging.disable()  # pages that were cut off in mid-load have nothing useful to say
        self.ioloop.asyncio_loop.run_until_complete(self.tornado_settings["kernels"].stop())


def configuration(host: str, keys: Keys, sockets: str) -> Config:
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
        template="branchline",
        kernel_spec_manager_class=OwnKernel,
        extension_allowlist=[
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
            "anywidget",
        ],
        show_tracebacks=True,
    )
    config.KernelManager.autorestart = False  # a restarted kernel would be empty; the page reloads instead
    config.MappingKernelManager.buffer_offline_messages = False
    config.NotebookClient.startup_timeout = 300  # a whole class may be starting at once
    config.ZMQChannelsWebsocketConnection.limit_rate = False  # it would drop a page's updates
    if os.name == "posix":  # kernels that start together can collide on a TCP port
        config.KernelManager.transport = "ipc"
    config.Voila.connection_dir_root = sockets
    return config


def kept_keys(host: str, port: int | None, for_class: bool, new_links: bool) -> Keys:
    """Links that were given to others never open one's own games, so each use has its own keys."""
    use, store = "class" if for_class else "own" if address.is_loopback(host) else "guests", Store()
    fresh = Keys.fresh(for_class)
    try:
        with store.transaction():
            old = Keys.stored(store, use) or fresh
            usual = old.port if for_class else None
            keys = (fresh if new_links else old)._replace(port=address.free_port(host, port, usual))
            keys.keep(store, use)
    except StoreError as error:
        if for_class:
            raise
        print(f"branchline: warning: {error}", file=sys.stderr)
        return fresh._replace(port=address.free_port(host, port))
    return keys


def _allow_many_files(visitors: int) -> None:
    """Each visitor takes about thirty sockets and pipes, and macOS allows a process only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 1024 + 64 * visitors
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


async def _tell_when_warm(kernels: Kernels) -> None:
    await kernels.warm.wait()
    print(f"Ready for {count(kernels.limit, 'pupil')}.", file=sys.stderr)


def serve(
    host: str, port: int | None, browser: bool, for_class: bool, visitors: int, new_links: bool
) -> None:
    """Run until interrupted."""
    if not 1 <= visitors <= MOST_VISITORS:
        raise InputError(f"--visitors takes a number from 1 to {MOST_VISITORS}, not {visitors}.")
    keys = kept_keys(host, port, for_class, new_links)
    links = address.links(host, keys)
    _allow_many_files(visitors)
    templates = str(Path(__file__).parent / "jupyter")
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [templates, os.environ.get("JUPYTER_PATH")]))
    os.environ["BRANCHLINE_HOME"] = str(home())  # kernels start in another folder
    os.environ["BRANCHLINE_SHARED"] = "1" if for_class or not address.is_loopback(host) else ""
    environments = {
        "guest": {ROLE: ""},
        "pupil": {ROLE: "pupil"},
        "teacher": {ROLE: "teacher", LINKS: " ".join(links.get("pupil", ()))},
    }
    # A socket's path may be only about 100 characters, which macOS's own temporary folder nearly uses up.
    with tempfile.TemporaryDirectory(dir="/tmp" if sys.platform == "darwin" else None) as sockets:
        app = Server(config=configuration(host, keys, sockets), open_browser=False)
        app.initialize([str(bundled("notebooks") / "dashboard.ipynb")])
        kernels = Kernels(app, environments, visitors, preheat="pupil" if for_class else None)
        app.tornado_settings["kernels"] = kernels
        loop = IOLoop.current()
        loop.add_callback(address.announce, host, links, browser)
        loop.add_callback(kernels.tend)
        loop.add_callback(_tell_when_warm, kernels)
        app.start()
