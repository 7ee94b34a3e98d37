"""A kernel for each tab: started ahead, limited in number, and ended when its tab goes."""

import asyncio
import math
import os
import sys
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

Output = dict[str, Any]
"""What a cell displays: `data` by MIME type, and `metadata`."""

CHECK_INTERVAL = 0.4
LINGER = 0.6
"""Seconds left to a kernel whose tab has gone, to save a move that was on its way."""
STARTING = 300
"""Seconds that a kernel may take to run the notebook: a whole class may be starting at once."""
LOADING = 120
"""Seconds that a page may take to connect: thirty browsers on one access point load slowly."""
QUIET = 3
"""Spare kernels start only after this many seconds with no arrival, so as not to hold one up."""
BACK_OFF = 10
"""Seconds with no spare started, after a kernel has failed."""


@dataclass(eq=False)
class KernelLease:
    """A kernel, and the tab that it is for."""

    role: str
    browser: str | None = None
    """None while it is a spare."""
    kernel: str = field(default_factory=lambda: str(uuid.uuid4()))
    startup: asyncio.Task[list[Output] | None] = field(init=False)
    """It gives the notebook's outputs, or None if the kernel failed."""
    sockets: set[Any] = field(default_factory=set)
    ends: float = math.inf

    def end_in(self, seconds: float) -> None:
        self.ends = min(self.ends, time.monotonic() + seconds)

    @property
    def leaving(self) -> bool:
        return self.ends <= time.monotonic() + LINGER


class KernelPool:
    """Each kernel runs `cells` with its role's variables.

    For a class, all `limit` pupils' kernels start ahead. Otherwise one spare waits for the next tab or reload.

    Jupyter logs errors if a launch or a shutdown is cancelled half way, so none ever is.
    """

    def __init__(
        self,
        manager: Any,
        cells: Sequence[str],
        environments: Mapping[str, Mapping[str, str]],
        limit: int,
        for_class: bool,
    ) -> None:
        self.manager, self.cells, self.environments = manager, cells, environments
        self.limit, self.for_class = limit, for_class
        self.leases: list[KernelLease] = []
        self.warm = asyncio.Event()
        """Set once every pupil's kernel has been ready."""
        self.stopping = False
        self._spares_from = -math.inf

    def held(self, role: str, browser: str | None = None) -> int:
        """The tabs open in a role: in one browser, or in all."""
        taken = (lease for lease in self.leases if lease.role == role and lease.browser and not lease.leaving)
        return sum(browser in (None, lease.browser) for lease in taken)

    def find(self, kernel: str, browser: str) -> KernelLease | None:
        return next((one for one in self.leases if (one.kernel, one.browser) == (kernel, browser)), None)

    def drop_unused(self, browser: str) -> None:
        """End the kernels of pages that a browser was sent but never started, as when someone keeps reloading."""
        for lease in self.leases:
            if lease.browser == browser and lease.startup.done() and not lease.sockets:
                lease.end_in(0)

    def take(self, role: str, browser: str) -> KernelLease:
        """The oldest spare if there is one, and otherwise a new kernel."""
        self._spares_from = max(self._spares_from, time.monotonic() + QUIET)
        spares = (
            lease for lease in self.leases if lease.role == role and not (lease.browser or lease.leaving)
        )
        lease = next(spares, None) or self.add_spare(role)
        lease.browser = browser
        return lease

    def add_spare(self, role: str) -> KernelLease:
        lease = KernelLease(role)
        lease.startup = asyncio.create_task(self._start(lease))
        self.leases.append(lease)
        return lease

    async def run(self) -> None:
        """Look after the kernels until `stopping` is set, then end them. They hold nothing unsaved."""
        while self.leases or not self.stopping:
            checks = (self._end_if_due(lease) for lease in self.leases if lease.startup.done())
            for error in filter(None, await asyncio.gather(*checks, return_exceptions=True)):
                print(f"branchline: warning: A kernel could not be ended ({error}).", file=sys.stderr)
            self._top_up()
            hurried = self.stopping or (self.for_class and not self.warm.is_set())
            await asyncio.sleep(CHECK_INTERVAL / 8 if hurried else CHECK_INTERVAL)

    async def _start(self, lease: KernelLease) -> list[Output] | None:
        try:
            environment = {**os.environ, **self.environments[lease.role]}
            await self.manager.start_kernel(kernel_id=lease.kernel, kernel_name="python3", env=environment)
            return await self._run_while_wanted(lease)
        except Exception as error:
            print(f"branchline: warning: A page could not start: {error}", file=sys.stderr)
            self._spares_from = time.monotonic() + BACK_OFF
            lease.end_in(0)
            return None

    async def _run_while_wanted(self, lease: KernelLease) -> list[Output] | None:
        """A kernel that dies sends no reply, so its process is watched meanwhile."""
        kernel, deadline = self.manager.get_kernel(lease.kernel), time.monotonic() + STARTING
        running = asyncio.create_task(run_cells(kernel, self.cells))
        try:
            while not (await asyncio.wait([running], timeout=CHECK_INTERVAL))[0]:
                if self._is_due(lease):
                    return None
                if not await kernel.is_alive():
                    raise RuntimeError("Its kernel stopped.")
                if time.monotonic() > deadline:
                    raise RuntimeError("Its kernel does not answer.")
            return running.result()
        finally:
            running.cancel()
            with suppress(asyncio.CancelledError, Exception):
                await running

    def _is_due(self, lease: KernelLease) -> bool:
        return self.stopping or lease.ends <= time.monotonic()

    async def _end_if_due(self, lease: KernelLease) -> None:
        known = lease.kernel in self.manager
        if known and not self._is_due(lease) and await self.manager.get_kernel(lease.kernel).is_alive():
            return
        self.leases.remove(lease)
        try:
            for socket in list(lease.sockets):
                socket.close() if self.stopping else socket.kernel_stopped()
        finally:
            if known:
                await self.manager.shutdown_kernel(lease.kernel, now=True)

    def _top_up(self) -> None:
        if not self.stopping:
            self._fill_class() if self.for_class else self._keep_one_spare()

    def _keep_one_spare(self) -> None:
        if any(not (lease.sockets or lease.leaving) for lease in self.leases):  # a spare, or a page loading
            self._spares_from = max(self._spares_from, time.monotonic() + QUIET)
        elif time.monotonic() >= self._spares_from:
            self.add_spare("guest")

    def _fill_class(self) -> None:
        own = [lease for lease in self.leases if lease.role == "pupil"]
        missing, starting = self.limit - len(own), sum(not lease.startup.done() for lease in own)
        if missing <= 0 and not starting:
            self.warm.set()
        if time.monotonic() < self._spares_from:
            return
        # A start is partly spent waiting, so a core takes two. Once pupils are playing, half the cores are theirs.
        cores = os.cpu_count() or 2
        at_once = max(1, cores // 2) if self.held("pupil") else 2 * cores
        for _ in range(min(missing, at_once - starting)):
            self.add_spare("pupil")


async def run_cells(kernel: Any, cells: Sequence[str]) -> list[Output]:
    """What the cells display."""
    outputs: list[Output] = []

    def collect(message: dict[str, Any]) -> None:
        if message["msg_type"] in ("execute_result", "display_data"):
            outputs.append(message["content"])

    client = kernel.client()
    client.start_channels(hb=False, stdin=False, control=False)
    try:
        await client.wait_for_ready()
        for cell in cells:
            reply = await client.execute_interactive(
                cell, store_history=False, allow_stdin=False, output_hook=collect
            )
            if reply["content"]["status"] != "ok":
                raise RuntimeError("{ename}: {evalue}".format_map(reply["content"]))
    finally:
        client.stop_channels()
    return outputs
