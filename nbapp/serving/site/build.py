"""Putting a site together: the runtime, the packs of Python, the scripts and the page."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from nbapp.figures.style import PAPER
from nbapp.serving.site import app_icon
from nbapp.serving.site.folder import earlier_files, write_site
from nbapp.serving.site.licences import licences
from nbapp.serving.site.packs import own_files, python_packs
from nbapp.serving.site.toolchain import STATIC, Files, Toolchain, digest, package_folder, zipped

RUNTIME_SCRIPTS = ("pyodide.js", "pyodide.asm.js")
"""Modules, which Pyodide calls .mjs. Not every host knows that suffix."""


def build_site(
    folder: Path, maps: Iterable[str], lessons: Iterable[str], say: Callable[[str], object]
) -> None:
    """What can be refused is checked before anything is downloaded."""
    earlier_files(folder)
    own = own_files(maps, lessons)
    write_site(folder, _site(Toolchain(say), own))


def _site(tools: Toolchain, own: Files) -> dict[str, bytes]:
    first, later = python_packs(tools)
    scripts, npm_packages = tools.scripts()
    assets = {f"{name}.zip": data for name, data in tools.compiled(first | later).items()} | scripts
    assets |= {name: (tools.pyodide / name.replace(".js", ".mjs")).read_bytes() for name in RUNTIME_SCRIPTS}
    assets |= {f"icon-{side}.png": app_icon.icon(side) for side in app_icon.SIDES}
    assets |= {
        "own.zip": zipped(own),
        "pyodide.asm.wasm": (tools.pyodide / "pyodide.asm.wasm").read_bytes(),
        "plotly.js": (package_folder("plotly") / "package_data" / "plotly.min.js").read_bytes(),
    }
    urls = {name: f"files/{digest(data)}-{name}" for name, data in assets.items()}
    packs = ["libraries.zip", "branchline.zip", "own.zip"]
    lock = json.loads((tools.pyodide / "pyodide-lock.json").read_bytes())
    config = {
        "worker": urls["worker.js"],
        "style": urls["main.css"],
        "scripts": [urls[name] for name in RUNTIME_SCRIPTS],
        "lock": lock | {"packages": {}},
        "packs": packs,
        "first": {
            name: {"url": urls[name], "size": len(assets[name])}
            for name in ("pyodide.asm.wasm", "python_stdlib.zip", *packs)
        },
        "later": {name: {"url": urls[f"{name}.zip"]} for name in later}
        | {"plotly.js": {"url": urls["plotly.js"]}},
    }
    templates = Environment(loader=FileSystemLoader(STATIC.parents[1]), autoescape=True)
    page = templates.get_template("site/static/index.html.j2").render(config=config, urls=urls, paper=PAPER)
    files = {urls[name]: data for name, data in assets.items()}
    files |= {"licences.txt": licences(tools, npm_packages), "manifest.json": app_icon.manifest(urls)}
    return files | {"index.html": page.encode(), "service-worker.js": _service_worker(page, files)}


def _service_worker(page: str, files: Files) -> bytes:
    build = {"id": digest(page.encode(), *files.values()), "page": page, "files": list(files)}
    return f"const BUILD = {json.dumps(build)};\n".encode() + (STATIC / "service-worker.js").read_bytes()
