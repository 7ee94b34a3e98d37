"""The page's scripts, gzipped once for all visitors and then kept by their browsers."""

import gzip
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

from nbapp.widgets.figure_view import plotly_script

KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
SUFFIXES = r"(.*\.(?:js|css|svg|woff2))"


@cache
def _packed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 4, mtime=0)


class ScriptHandler(RequestHandler):
    """Serves a file from the first of some folders that has it, or with none, plotly.js."""

    def initialize(self, folders: Sequence[str] = ()) -> None:
        self.folders = folders

    def get(self, name: str) -> None:
        data = _packed(self._find(name)) if self.folders else plotly_script()
        self.set_header("Content-Type", KINDS[Path(name).suffix])
        self.set_header("Cache-Control", "max-age=31536000" if self.get_argument("v", "") else "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Etag", f'W/"{data[-8:].hex()}"')  # gzip ends with a checksum and the length
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(data)
        else:
            self.write(gzip.decompress(data))

    def _find(self, name: str) -> Path:
        for folder in map(os.path.abspath, self.folders):
            path = Path(os.path.abspath(os.path.join(folder, name)))
            if path.is_relative_to(folder) and os.path.isfile(path):
                return path
        raise HTTPError(404)
