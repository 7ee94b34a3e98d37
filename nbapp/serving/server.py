"""The dashboard under Voila: a token, no stray files, no requests to the internet, no abandoned kernels."""

import os
import secrets
import sys
import tempfile
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from traitlets.config import Config
from voila.app import Voila

from nbapp.app.store import home
from nbapp.bundled import bundled
from nbapp.serving.address import announce, free_port, is_loopback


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


def configuration(host: str, port: int, token: str, sockets: str) -> Config:
    config = Config()
    config.Voila.update(ip=host, port=port, port_retries=0, token=token, log_level="ERROR")
    config.Voila.tornado_settings = {
        "websocket_compression_options": {"compression_level": 1},
        "websocket_ping_interval": 20,
        "websocket_ping_timeout": 20,
    }
    config.VoilaConfiguration.update(
        template="branchline",
        kernel_spec_manager_class=OwnKernel,
        file_allowlist=["^$"],
        extension_allowlist=[
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
            "anywidget",
        ],
        show_tracebacks=True,
    )
    # A closed tab ends its kernel at once. This catches those that vanish: the game is saved anyway.
    config.MappingKernelManager.update(cull_idle_timeout=60, cull_interval=10)
    if os.name == "posix":  # kernels that start together can collide on a TCP port
        config.KernelManager.transport = "ipc"
        config.Voila.connection_dir_root = sockets
    return config


def serve(host: str, port: int | None, browser: bool) -> None:
    """Run until interrupted."""
    port = free_port(host, port)
    token = secrets.token_urlsafe(18)
    templates = str(Path(__file__).parent / "jupyter")
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [templates, os.environ.get("JUPYTER_PATH")]))
    os.environ["BRANCHLINE_HOME"] = str(home())  # kernels start in another folder
    os.environ["BRANCHLINE_SHARED"] = "" if is_loopback(host) else "1"
    # A socket's path may be only about 100 characters, which macOS's own temporary folder nearly uses up.
    with tempfile.TemporaryDirectory(dir="/tmp" if sys.platform == "darwin" else None) as sockets:
        app = Voila(config=configuration(host, port, token, sockets), open_browser=False)
        app.initialize([str(bundled("notebooks") / "dashboard.ipynb")])
        announce(host, port, token, browser)
        app.start()
