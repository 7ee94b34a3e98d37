"""Use every tab's controls at random, in a process that can import only what the site holds."""

import json
import os
import random
import sys

from nbapp.serving.site.packs import FIRST, LATER
from nbapp.serving.site.runtime.imports import ABSENT
from tests.page import Dashboard

SHIPPED = {"nbapp", "tests", "msgspec", "numpy", *FIRST, *LATER, *sys.stdlib_module_names}
STARTS = [
    *({"tab": title} for title in ("Play", "Tickets", "Table", "Maps", "Experiments", "Lessons")),
    *({"game": game, "deal": "1"} for game in ("solo", "rdt", "bucket")),
    {"learn": "1"},
    {"watch": "1"},
]
wanted = []


class OnlyShipped:
    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] not in SHIPPED:
            frame = sys._getframe(1)
            while "importlib" in frame.f_code.co_filename:
                frame = frame.f_back
            if frame.f_globals["__name__"].startswith(
                "nbapp"
            ):  # a library may try for what it can do without
                wanted.append(f"{frame.f_globals['__name__']} imports {name}")
            raise ModuleNotFoundError(name)


def walk(page, steps, rng):
    """The least used action first; each tab of a panel is an action of its own."""
    uses = {}
    for _ in range(steps):
        offered = {}
        for view, element in page.elements("[data-act]:not([disabled]), select[data-change]"):
            key = element.get("data-act") or element["data-change"]
            if view is not page.widget.header:
                name = key if element.get("role") == "tab" else json.loads(key)[0]
                offered.setdefault(name, []).append((view, element, key))
        if not offered:
            return
        name = min(offered, key=lambda name: (uses.get(name, 0), name.startswith("["), rng.random()))
        uses[name] = uses.get(name, 0) + 1
        view, element, key = rng.choice(offered[name])
        options = [option["value"] for option in element.select("option")] or [None]
        try:
            page.send(view, {"act": key, "value": rng.choice(options)}).run_timers()
        finally:
            assert not wanted, (key, wanted)


def main(steps):
    os.environ.update(BRANCHLINE_SITE="1", BRANCHLINE_JOBS="slices")
    for name in [name for name in sys.modules if name.partition(".")[0] in ABSENT]:
        del sys.modules[name]
    sys.meta_path.insert(0, OnlyShipped())
    from nbapp.serving.site.runtime.page import SitePage

    for address in STARTS:
        walk(Dashboard(page=SitePage(), **address), steps, random.Random(steps))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
