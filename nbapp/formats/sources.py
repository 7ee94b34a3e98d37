"""Open a folder, a zip, a workbook or a lone file, and find the sheets of cells inside."""

import io
import os
import tomllib
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from nbapp.errors import InputError
from nbapp.formats.files import read_bytes
from nbapp.formats.safe_csv import uncell
from nbapp.formats.text import Line, decoded, split_lines

LARGEST = 5_000_000
MOST_FILES, MOST_COLUMNS = 200, 100
TEXTS, WORKBOOKS = (".csv", ".tsv", ".txt", ".tab"), (".xlsx", ".xlsm")
OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")

Warn = Callable[[str, str], None]


class Upload(NamedTuple):
    """A file that has a name and contents, but no path."""

    name: str
    data: bytes


Source = str | os.PathLike[str] | Upload | Sequence[Upload]


class Sheet(NamedTuple):
    """A CSV file or a workbook's sheet. `title` says which table it is; `where` is for messages."""

    title: str
    where: str
    read: Callable[[], Iterable[Line]]


@dataclass
class Contents:
    """What a source holds. `about` is its TOML file, or the workbook's sheet that stands for one."""

    name: str
    sheets: list[Sheet] = field(default_factory=list)
    about: dict[str, Any] = field(default_factory=dict)
    about_where: str = ""


def open_source(source: Source, about: str, warn: Warn) -> Contents:
    """`about` names the optional settings file, such as map.toml."""
    name, files = _files(source, about)
    if sum(len(file.data) for file in files) > LARGEST:
        raise _too_large(name)
    contents = Contents(name)
    for file in files:
        path = PurePosixPath(file.name)
        if path.suffix.lower() in OTHER_SPREADSHEETS or file.data.startswith(b"\xd0\xcf\x11\xe0"):
            raise InputError(f"{file.name}: this kind of file cannot be read. Save it as .xlsx or as CSV.")
        if _is_workbook(file):
            _add_workbook(contents, file, PurePosixPath(about).stem)
        elif path.name.lower().removesuffix(".txt") == about:
            _set_about(contents, file.name, _toml(file, warn))
        elif path.suffix.lower() == ".toml":
            warn(file.name, f"Not read: settings go in {about}.")
        else:
            contents.sheets.append(_text_sheet(file, warn))
    return contents


def _files(source: Source, about: str) -> tuple[str, list[Upload]]:
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.expanduser(source))
        if path.name.lower() == about and os.path.isfile(path):
            path = path.parent
        if os.path.isdir(path):
            return path.resolve().name, _folder(path)
        source = Upload(path.name, read_bytes(path, LARGEST))
    uploads = [source] if isinstance(source, Upload) else list(source)
    if not uploads:
        raise InputError("No file was given.")
    files = [file for upload in uploads for file in (_unzip(upload) if _is_archive(upload) else [upload])]
    return uploads[0].name if len(uploads) == 1 else "upload", files


def _wanted(name: str) -> bool:
    """Not the litter that editors and operating systems leave beside a file."""
    path = PurePosixPath(name)
    litter = any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in path.parts)
    prose = path.stem.lower() in ("readme", "license", "licence")
    return path.suffix.lower() in (*TEXTS, *WORKBOOKS, ".toml") and not litter and not prose


def _folder(path: Path) -> list[Upload]:
    try:
        paths = sorted(child for child in path.iterdir() if _wanted(child.name) and child.is_file())
        size = sum(child.stat().st_size for child in paths)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from None
    if size > LARGEST or len(paths) > MOST_FILES:
        raise _too_large(str(path))
    return [Upload(child.name, read_bytes(child, LARGEST)) for child in paths]


def _too_large(name: str) -> InputError:
    return InputError(f"{name}: over the limit of {LARGEST // 1_000_000} MB unpacked, in {MOST_FILES} files.")


def _is_zip(file: Upload) -> bool:
    return file.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _is_workbook(file: Upload) -> bool:
    if not _is_zip(file):
        return False
    return file.name.lower().endswith(WORKBOOKS) or (b"xl/workbook.xml" in file.data and not _named_zip(file))


def _named_zip(file: Upload) -> bool:
    return file.name.lower().endswith(".zip")


def _is_archive(file: Upload) -> bool:
    spreadsheet = _is_workbook(file) or file.name.lower().endswith(OTHER_SPREADSHEETS)
    return _named_zip(file) or (_is_zip(file) and not spreadsheet)


def _unzip(file: Upload, wanted: Callable[[str], bool] = _wanted) -> list[Upload]:
    """Sizes are checked before anything is unpacked, and no more than the declared size is read."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            members = [m for m in archive.infolist() if not m.is_dir()]
            chosen = [m for m in members if wanted(m.filename.replace("\\", "/"))]
            if sum(m.file_size for m in members) > LARGEST or len(chosen) > MOST_FILES:
                raise _too_large(file.name)
            if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in chosen):
                raise InputError(f"{file.name}: packed in an unusual way. Zip it again with Deflate.")
            return [Upload(m.filename.replace("\\", "/"), archive.open(m).read(m.file_size)) for m in chosen]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InputError(f"{file.name}: cannot be unpacked. It is damaged, or has a password.") from None


def _text_sheet(file: Upload, warn: Warn) -> Sheet:
    def read() -> Iterator[Line]:
        return split_lines(file.name, decoded(file.name, file.data, warn))

    return Sheet(PurePosixPath(file.name).stem, file.name, read)


def _toml(file: Upload, warn: Warn) -> dict[str, Any]:
    try:
        return tomllib.loads(decoded(file.name, file.data, warn))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f'{file.name}: {error}. A line reads like name = "Wales" or trains = 30.') from None


def _set_about(contents: Contents, where: str, about: dict[str, Any]) -> None:
    if contents.about_where:
        raise InputError(f"Both {contents.about_where} and {where} hold settings. Keep one.")
    contents.about, contents.about_where = about, where


def _add_workbook(contents: Contents, file: Upload, about: str) -> None:
    for title, rows in _workbook(file).items():
        where = f"{file.name}, sheet {title}"
        pairs = [[cell for cell in cells if cell != ""] for _, cells in rows]
        # A lone sheet called "Map" is more likely the map than its settings.
        if title.strip().lower() in (about, f"{about}.toml", "settings") and all(len(p) < 3 for p in pairs):
            keys = {
                str(k).strip().lower(): uncell(v) if isinstance(v, str) else v
                for k, v in (p for p in pairs if len(p) == 2)
            }
            _set_about(contents, where, {k: v for k, v in keys.items() if k not in ("key", "setting")})
        elif rows:
            texts = [(number, [str(cell) for cell in cells]) for number, cells in rows]
            contents.sheets.append(Sheet(title, where, texts.copy))


def _workbook(file: Upload) -> dict[str, list[tuple[int, list[Any]]]]:
    has_formulas = any(b"</f>" in part.data for part in _unzip(file, lambda name: name.endswith(".xml")))
    cells = _cells(file, computed=True)
    if has_formulas:  # one that no spreadsheet has computed yet stands for its own text
        cells = _cells(file, computed=False) | cells
    sheets: dict[str, dict[int, list[Any]]] = {}
    for (title, row, column), value in cells.items():
        found = sheets.setdefault(title, {}).setdefault(row, [])
        found += [""] * (column + 1 - len(found))
        found[column] = int(value) if isinstance(value, float) and value.is_integer() else value
    return {title: sorted(rows.items()) for title, rows in sheets.items()}


def _cells(file: Upload, computed: bool) -> dict[tuple[str, int, int], Any]:
    from openpyxl import load_workbook

    cells = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other things we do not read
            for sheet in load_workbook(io.BytesIO(file.data), read_only=True, data_only=computed).worksheets:
                sheet.reset_dimensions()
                for row, values in zip(range(1, 2**20 + 1), sheet.values, strict=False):
                    for column, value in enumerate(values[:MOST_COLUMNS]):
                        if value is not None:
                            cells[sheet.title, row, column] = value
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise InputError(f"{file.name}: not a workbook that can be read ({error}).") from None
    return cells
