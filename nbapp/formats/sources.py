"""Open a path, uploads or Python objects, and find the sheets of cells inside."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, TypeAlias

from nbapp.errors import InputError
from nbapp.formats import objects
from nbapp.formats.archives import (
    LARGEST,
    MOST_FILES,
    Member,
    Upload,
    folder_members,
    is_zip,
    too_large,
    workbook_pictures,
    zip_members,
)
from nbapp.formats.files import read_bytes
from nbapp.formats.problems import Warn
from nbapp.formats.sheets import Contents, Line, Sheet
from nbapp.formats.text import decode_text, split_lines
from nbapp.formats.workbooks import add_workbook

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

__all__ = [
    "LARGEST",
    "OTHER_SPREADSHEETS",
    "PICTURES",
    "SUFFIXES",
    "TEXTS",
    "WORKBOOKS",
    "Source",
    "SourceReader",
]

TEXTS, WORKBOOKS = (".csv", ".tsv", ".txt", ".tab"), (".xlsx", ".xlsm")
STRUCTURED = (".json", ".graphml", ".gml")
OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")
PICTURES = (".png", ".jpg", ".jpeg")
SUFFIXES = (*TEXTS, *WORKBOOKS, *STRUCTURED, *OTHER_SPREADSHEETS, *PICTURES, ".zip", ".toml")
"""What a file picker should offer. Other spreadsheets are among them so that they get their advice."""
OTHER_KINDS = {
    f".{suffix}": kind
    for kind, suffixes in {
        "a spreadsheet of another kind": "xls xlsb ods numbers",
        "a picture": "png jpg jpeg gif bmp webp tif tiff heic svg psd",
        "a PDF": "pdf",
        "a document": "doc docx odt rtf pages ppt pptx odp",
        "a web page": "html htm",
        "XML": "xml",
        "YAML": "yaml yml",
        "geographic data": "geojson kml kmz gpx shp",
        "a graph in another format": "gexf dot gv net",
        "a program": "py ipynb js ts java c cpp cs exe",
        "a database": "db sqlite sql parquet pkl",
        "an archive of another kind": "7z rar tar gz tgz",
    }.items()
    for suffix in suffixes.split()
}

Source: TypeAlias = (
    "str | os.PathLike[str] | Upload | Sequence[Upload] | pd.DataFrame | nx.Graph | Mapping[str, Any]"
)


def _suffix(name: str) -> str:
    return "" if name.endswith("/") else PurePosixPath(name).suffix.lower()


def _is_workbook(file: Upload) -> bool:
    by_contents = b"xl/workbook.xml" in file.data and _suffix(file.name) != ".zip"
    return is_zip(file.data) and (_suffix(file.name) in WORKBOOKS or by_contents)


@dataclass
class SourceReader:
    """Turns one source into sheets. A file that cannot be read is a sheet whose `read` says why."""

    settings_file: str
    """Such as map.toml."""
    is_table: Callable[[str], bool]
    """Whether a title names a table."""
    warn: Warn
    encoding: str = ""
    """Of the text files, if it is known."""
    contents: Contents = field(default_factory=Contents)
    _embedded: list[Member] = field(default_factory=list)

    def open(self, source: Source) -> Contents:
        if isinstance(source, str | os.PathLike):
            self._add_path(Path(os.path.expanduser(source)))
        elif isinstance(source, Upload):
            self._add_uploads([source])
        elif isinstance(source, list | tuple) and all(isinstance(file, Upload) for file in source):
            self._add_uploads(source)
        else:
            objects.add_object(self.contents, source, self.warn)
        return self.contents

    def _add_path(self, path: Path) -> None:
        if path.name.lower() == self.settings_file and os.path.isfile(path):
            path = path.parent
        if os.path.isdir(path):
            self.contents.name = path.resolve().name
            self._add_members(str(path), [], folder_members(path))
        else:
            self._add_uploads([Upload(path.name, read_bytes(path, LARGEST))])

    def _add_uploads(self, uploads: Sequence[Upload]) -> None:
        if not uploads:
            raise InputError("No file was given.")
        self.contents.name = uploads[0].name if len(uploads) == 1 else ""
        self.contents.is_file = len(uploads) == 1
        files, members = [], []
        for file in uploads:
            zipped = is_zip(file.data) and _suffix(file.name) not in OTHER_KINDS and not _is_workbook(file)
            if zipped or _suffix(file.name) == ".zip":
                members += zip_members(file)
            else:
                files.append(file)
        self._add_members(self.contents.name or "The upload", files, members)

    def _add_members(self, name: str, files: list[Upload], members: list[Member]) -> None:
        """`files` were chosen one by one, so any may be text. In a folder or a zip, the suffix decides."""
        tables = [m for m in members if _suffix(m.name) in (*TEXTS, *WORKBOOKS, ".toml")]
        structured = [m for m in members if _suffix(m.name) in STRUCTURED]
        room = LARGEST - sum(len(file.data) for file in files) - sum(member.size for member in tables)
        if room < 0 or len(tables) > MOST_FILES:
            raise too_large(name)
        fits = sum(member.size for member in structured) <= room and len(structured) <= MOST_FILES
        chosen = tables + structured if fits else tables
        for file in (*files, *(Upload(member.name, member.read()) for member in chosen)):
            self._add_file(file)
        loose = [Member(file.name, len(file.data), partial(bytes, file.data)) for file in files]
        chosen += self._add_picture([*loose, *members])
        for member in sorted(set(members) - set(chosen), key=lambda member: member.name):
            self._add_unreadable(member.name, f"{member.name}: Not read: it is {_kind(member.name)}.")

    def _add_picture(self, members: list[Member]) -> list[Member]:
        """Take the file that the settings name. It is only ever one that came with them, never a path."""
        settings = {key.lower(): value for key, value in self.contents.settings.items()}
        wanted = str(settings.get("picture", "")).casefold()
        named = [m for m in [*members, *self._embedded] if PurePosixPath(m.name).name.casefold() == wanted][
            :1
        ]
        for member in named:
            self.contents.picture = Upload(member.name, member.read())
            self.contents.sheets = [sheet for sheet in self.contents.sheets if sheet.where != member.name]
        return named

    def _add_file(self, file: Upload) -> None:
        path, suffix = PurePosixPath(file.name), _suffix(file.name)
        if suffix in OTHER_KINDS:
            self._add_unreadable(file.name, f"{file.name}: Not read: it is {OTHER_KINDS[suffix]}.")
        elif file.data.startswith(b"\xd0\xcf\x11\xe0"):
            raise InputError(
                f"{file.name}: an old workbook, or one with a password. Save it as .xlsx or as CSV."
            )
        elif _is_workbook(file):
            add_workbook(
                self.contents, file, PurePosixPath(self.settings_file).stem, self.is_table, self.warn
            )
            self._embedded += workbook_pictures(file)
        elif path.name.lower().removesuffix(".txt") == self.settings_file:
            self.contents.add_settings(file.name, self._toml(file))
        elif suffix == ".toml":
            self._add_unreadable(file.name, f"{file.name}: Not read: settings go in {self.settings_file}.")
        elif suffix in STRUCTURED:
            self._add_structured(file)
        else:
            self.contents.sheets.append(
                Sheet(path.stem, file.name, lambda: split_lines(file.name, self._text(file)))
            )

    def _add_structured(self, file: Upload) -> None:
        try:
            if _suffix(file.name) == ".json":
                sheets = objects.json_sheets(file.name, self._text(file), self.is_table, self.warn)
            else:
                graph = objects.parse_graph(file.name, self._text(file))
                sheets = objects.graph_sheets(file.name, graph, self.warn)
        except InputError as error:
            self._add_unreadable(file.name, str(error))
        else:
            self.contents.sheets += [sheet._replace(incidental=True, file=file.name) for sheet in sheets]

    def _add_unreadable(self, name: str, message: str) -> None:
        def read() -> Iterator[Line]:
            raise InputError(message)

        self.contents.sheets.append(Sheet(PurePosixPath(name).stem, name, read, incidental=True))

    def _text(self, file: Upload) -> str:
        return (
            file.data.decode(self.encoding) if self.encoding else decode_text(file.name, file.data, self.warn)
        )

    def _toml(self, file: Upload) -> dict[str, Any]:
        text = re.sub(r"\r\n?", "\n", self._text(file)).replace("\xa0", " ")
        try:
            return tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(
                f'{file.name}: {error}. A line reads like name = "Wales" or trains = 30.'
            ) from None


def _kind(name: str) -> str:
    """What an unread member of a folder or a zip is."""
    suffix = _suffix(name)
    if name.endswith("/") or suffix == ".zip":
        return f"a {'zip' if suffix else 'folder'} inside another"
    if suffix in STRUCTURED:
        return f"over the limit of {LARGEST // 1_000_000} MB in {MOST_FILES} files"
    return OTHER_KINDS.get(suffix) or (f"a {suffix} file" if suffix else "a file with no suffix")
