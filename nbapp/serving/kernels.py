"""A kernel for each tab: started ahead for a class, limited in number, and ended when its tab goes."""

import asyncio
import logging
import math
import os
import time
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

ROUND = 0.4
LINGER = 0.6
"""Seconds left to a kernel whose tab has gone, to save a move that was on its way."""
LOADING = 120
"""Seconds that a page may take to connect: thirty browsers on one access point load slowly."""
QUIET = 3
"""Spare kernels start only after this many seconds with no arrival, so as not to hold one up."""


@dataclass(eq=False)
class KernelLease:
    """A kernel, and the tab that it is for."""

    role: str
    browser: str | None = None
    """None while it is a spare."""
    kernel: str | None = None
    page: str = ""
    """A spare's whole page, once its kernel is ready."""
    started: asyncio.Event = field(default_factory=asyncio.Event)
    sockets: set[Any] = field(default_factory=set)
    ends: float = math.inf

    def end_in(self, seconds: float) -> None:
        self.ends = min(self.ends, time.monotonic() + seconds)

    @property
    def leaving(self) -> bool:
        return self.ends <= time.monotonic() + LINGER


class Kernels:
    """`environments` has each role's variables. With `preheat`, that role always has `limit` kernels."""

    def __init__(
        self, app: Any, environments: Mapping[str, Mapping[str, str]], limit: int, preheat: str | None
    ) -> None:
        self.app, self.environments, self.limit, self.preheat = app, environments, limit, preheat
        self.places: list[KernelLease] = []
        self.warm = asyncio.Event()
        """Set once every spare has been ready."""
        self._arrival = -math.inf
        self._heating: set[asyncio.Task[None]] = set()

    def held(self, role: str, browser: str | None = None) -> int:
        """The tabs open in a role: in one browser, or in all."""
        taken = (place for place in self.places if place.role == role and place.browser and not place.leaving)
        return sum(browser in (None, place.browser) for place in taken)

    def find(self, kernel: str, browser: str) -> KernelLease | None:
        return next((p for p in self.places if (p.kernel, p.browser) == (kernel, browser)), None)

    def drop_unused(self, browser: str) -> None:
        """End the kernels of pages that a browser was sent but never started, as when someone keeps reloading."""
        for place in self.places:
            if place.browser == browser and place.started.is_set() and not place.sockets:
                place.end_in(0)

    def take(self, role: str, browser: str) -> tuple[KernelLease, AsyncIterator[str]]:
        """A place, and its page piece by piece. A spare if there is one, and otherwise a new kernel."""
        self._arrival = time.monotonic()
        spares = [
            place for place in self.places if place.role == role and not (place.browser or place.leaving)
        ]
        if spares:
            place = max(spares, key=lambda place: bool(place.page))
            place.browser = browser
            return place, self._heated(place)
        self.places.append(place := KernelLease(role, browser))
        return place, self._render(place)

    async def _heated(self, place: KernelLease) -> AsyncIterator[str]:
        await place.started.wait()
        page, place.page = place.page, ""
        if not page:
            raise RuntimeError("The kernel did not start.")
        yield page

    async def _render(self, place: KernelLease) -> AsyncIterator[str]:
        try:
            renderer, manager = await self._renderer(), self.app.kernel_manager
            environment = {**os.environ, **self.environments[place.role]}
            place.kernel = await manager.start_kernel(kernel_name="python3", env=environment)
            pieces = renderer.generate_content_generator(place.kernel, manager.get_kernel(place.kernel))
            async for piece, _ in pieces:
                yield piece
        except BaseException:
            place.end_in(0)
            raise
        finally:
            place.started.set()

    async def _renderer(self) -> NotebookRenderer:
        app, settings = self.app, self.app.voila_configuration
        renderer = NotebookRenderer(
            voila_configuration=settings,
            traitlet_config=app.config,
            notebook_path=os.path.basename(app.notebook_path),
            template_paths=app.template_paths,
            config_manager=app.config_manager,
            contents_manager=app.contents_manager,
            base_url=app.base_url,
            kernel_spec_manager=app.kernel_spec_manager,
            page_config=get_page_config(app.base_url, app.app.settings, app.log, settings),
        )
        await renderer.initialize()
        return renderer

    async def _heat(self, place: KernelLease) -> None:
        try:
            place.page = "".join([piece async for piece in self._render(place)])
        except Exception:
            logging.getLogger("nbapp").exception("A spare kernel did not start")
            self._arrival = time.monotonic() + 10  # do not try again at once

    async def tend(self) -> None:
        """For as long as the server runs."""
        while True:
            checks = (self._check(place) for place in self.places if place.started.is_set())
            for error in filter(None, await asyncio.gather(*checks, return_exceptions=True)):
                logging.getLogger("nbapp").error("A kernel could not be ended", exc_info=error)
            self._top_up()
            await asyncio.sleep(ROUND)

    async def stop(self) -> None:
        """Kernels hold nothing unsaved, so they need no warning."""
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self.app.kernel_manager.shutdown_all(now=True)

    async def _check(self, place: KernelLease) -> None:
        manager = self.app.kernel_manager
        known = place.kernel in manager
        alive = known and await manager.get_kernel(place.kernel).is_alive()
        if alive and time.monotonic() < place.ends:
            return
        self.places.remove(place)
        try:
            for socket in list(place.sockets):
                socket.kernel_stopped()
        finally:
            if known:
                await manager.shutdown_kernel(place.kernel, now=True)

    def _top_up(self) -> None:
        if not self.preheat:
            return
        missing = self.limit - sum(place.role == self.preheat for place in self.places)
        if missing <= 0 and not self._heating:
            self.warm.set()
        if time.monotonic() - self._arrival < QUIET:
            return
        # Once pupils are playing, half the cores are left to them.
        room = max(1, (os.cpu_count() or 2) // (2 if self.held(self.preheat) else 1)) - len(self._heating)
        for _ in range(min(missing, room)):
            self.places.append(place := KernelLease(self.preheat))
            self._heating.add(task := asyncio.create_task(self._heat(place)))
            task.add_done_callback(self._heating.discard)
