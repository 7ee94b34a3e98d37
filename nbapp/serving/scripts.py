"""The page's scripts: joined and gzipped once for all visitors, and then cached by their browsers."""

import gzip
import os
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
SUFFIXES = r"(.*\.(?:js|css|svg|woff2))"


def find_file(folders: Iterable[str], name: str) -> Path:
    """The file in the first of the folders that has it. A name cannot lead out of them."""
    for folder in map(os.path.abspath, folders):
        path = Path(os.path.abspath(os.path.join(folder, name)))
        if path.is_relative_to(folder) and os.path.isfile(path):
            return path
    raise FileNotFoundError(name)


def webpack_chunks(entry: Path) -> list[Path]:
    """The chunks that Voila's entry script would fetch one by one as it starts."""
    numbers = sorted(set(re.findall(r"\.e\((\d+)\)", entry.read_text("utf-8"))))
    return [chunk for number in numbers if (chunk := entry.with_name(f"{number}.{entry.name}")).is_file()]


class Bundle:
    """Files that are served as one. Webpack does not fetch a chunk that has already registered itself."""

    def __init__(self, *files: Path) -> None:
        self.files = files

    @cached_property
    def version(self) -> str:
        stamps = [(file.name, file.stat().st_size, file.stat().st_mtime) for file in self.files]
        return f"{zlib.crc32(repr(stamps).encode()):08x}"

    @cached_property
    def gzipped(self) -> bytes:
        *first, last = (file.read_bytes() for file in self.files)
        if self.files[0].suffix == ".js":  # a function each, so that one's "use strict" stays its own
            first = [b"(function(){%b\n})();" % script for script in first]
        return gzip.compress(b"\n".join([*first, last]), 4, mtime=0)


_single_file = cache(Bundle)


class ScriptHandler(RequestHandler):
    """Serves one of `bundles` by its name, or a file from `folders`."""

    def initialize(self, folders: Sequence[str] = (), bundles: Mapping[str, Bundle] | None = None) -> None:
        self.folders, self.bundles = folders, bundles or {}

    def get(self, name: str) -> None:
        try:
            bundle = self.bundles.get(name) or _single_file(find_file(self.folders, name))
            data = bundle.gzipped
        except OSError:
            raise HTTPError(404) from None
        self.set_header("Content-Type", KINDS[Path(name).suffix])
        self.set_header("Cache-Control", "max-age=31536000" if self.get_argument("v", "") else "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Etag", f'W/"{bundle.version}"')
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(data)
        else:
            self.write(gzip.decompress(data))
