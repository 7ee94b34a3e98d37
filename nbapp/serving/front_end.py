"""The HTML that starts Voila's front end, and the bundles that it loads."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from voila.app import Voila
from voila.utils import get_page_config

from nbapp.serving import notices
from nbapp.serving.kernels import Output
from nbapp.serving.scripts import Bundle, find_file, webpack_chunks

WIDGET_EXTENSIONS = ("@jupyter-widgets/jupyterlab-manager", "anywidget")
"""The page uses nearly every chunk of these."""
VOILA_EXTENSION = "@voila-dashboards/widgets-manager8"
"""Most of its chunks are spare copies of the others'."""


class FrontEnd:
    def __init__(self, app: Voila) -> None:
        self.config = get_page_config(app.base_url, app.app.settings, app.log, app.voila_configuration)
        # Without an address MathJax stays off: it is a megabyte, and would typeset a name with dollar signs.
        self.config["fullMathjaxUrl"] = ""
        entries = {
            extension["name"]: f"{extension['name']}/{extension['load'].removeprefix('./')}"
            for extension in self.config["federated_extensions"]
        }
        folders = [find_file(app.labextensions_path, entries[name]).parent for name in WIDGET_EXTENSIONS]
        chunks = [chunk for folder in folders for chunk in sorted(folder.glob("[0-9]*.js"))]
        voila, style, *sheets = (
            find_file(app.static_paths, name)
            for name in ("voila.js", "voila-style.js", "index.css", "theme-light.css")
        )
        plotly = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
        self.bundles = {
            "voila-style.js": Bundle(style),
            "lab.css": Bundle(*sheets),
            "voila.js": Bundle(*webpack_chunks(voila), *chunks, voila),
            "plotly.js": Bundle(Path(str(plotly))),
        }
        shared = {
            "urls": {name: f"/{name}?v={bundle.version}" for name, bundle in self.bundles.items()},
            "preloads": [f"/voila/labextensions/{entry}" for entry in entries.values()],
        }
        templates = Environment(loader=FileSystemLoader(Path(__file__).parent / "static"), autoescape=True)
        self._page: Any = templates.get_template("page.html.j2", globals=shared).module

    def compress_ahead(self) -> None:
        """So that the first visitor need not wait for it. Only a chart asks for plotly.js."""
        for name in self.bundles.keys() - {"plotly.js"}:
            assert self.bundles[name].gzipped

    def opening(self, kernel: str, visitor: str) -> str:
        return str(self._page.opening(self.config | {"kernelId": kernel}, visitor))

    def closing(self, outputs: list[Output] | None) -> str:
        """With the notebook's outputs; or, if its kernel did not start, a notice."""
        if outputs is None:
            return str(self._page.failure(notices.KERNEL_FAILED, notices.RETRY))
        return str(self._page.closing([output | {"trusted": True} for output in outputs]))
