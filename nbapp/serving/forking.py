"""Starting a class's kernels as copies of one warm process, which saves their imports and shares their memory."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psutil
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from nbapp.serving.kernel import FORK

CAN_FORK = sys.platform == "linux"
"""Windows has no fork, and macOS's own libraries may crash after one."""
# -P keeps a stray random.py or plotly.py in the current folder from being imported.
KERNEL_COMMAND = [sys.executable, "-P", "-m", "nbapp.serving.kernel"]


class ForkServer:
    """The warm process. It starts when first needed, and again if it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._queue = ThreadPoolExecutor(1)

    async def fork(self, arguments: list[str], environment: dict[str, str]) -> int:
        """The new kernel's process id."""
        request = json.dumps([arguments, environment])
        return await asyncio.wrap_future(self._queue.submit(self._ask, request))

    def _ask(self, request: str) -> int:
        if self._process is None or self._process.poll() is not None:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                [*KERNEL_COMMAND, FORK], stdin=pipe, stdout=pipe, text=True, start_new_session=True
            )
        assert self._process.stdin
        assert self._process.stdout
        print(request, file=self._process.stdin, flush=True)
        if answer := self._process.stdout.readline():
            return int(answer)
        raise RuntimeError("Its kernel stopped.")


class ForkedProcess(psutil.Process):
    """As much of Popen as Jupyter uses, for a process that is not the server's own child."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self.is_running() and self.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    def wait(self) -> int:
        """Jupyter calls it only once `poll` has seen the end."""
        return 0

    def send_signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            super().send_signal(number)


class ForkingProvisioner(LocalProvisioner):
    server = ForkServer()

    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        self.pid = self.pgid = await self.server.fork(cmd[len(KERNEL_COMMAND) :], options["env"])
        self.process = ForkedProcess(self.pid)
        return self.connection_info


class ForkingKernelManager(ServerKernelManager):
    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.provisioner = ForkingProvisioner(parent=self, kernel_spec=self.kernel_spec)
