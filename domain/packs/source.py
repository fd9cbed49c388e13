"""Where a pack comes from. Whatever holds it, a source gives its manifest and its named tables."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import Protocol

from msgspec import Struct

from domain.packs.faults import Fault, PackError, quoted
from domain.packs.text import NotText, decode, slug

MANIFEST = "pack.yaml"
MAX_FILES = 50
MAX_FILE_BYTES = 1_000_000
MAX_PACK_BYTES = 4_000_000

_MANIFEST_NAMES = (MANIFEST, "pack.yml")
_TABLE_SUFFIXES = (".csv", ".tsv")
_SEPARATORS = ",;\t|"


class Grid(Struct, frozen=True):
    """A table's cells, row by row from the top of its file."""

    rows: list[list[str]]
    fault: Fault | None = None
    """Why the rows stop short."""


class Table(Protocol):
    @property
    def file(self) -> str:
        """What faults call this table."""

    def readings(self) -> Iterable[Grid]:
        """Each way in which its cells might be meant, likeliest first. The reader takes the one whose header fits."""


class TextTable(Struct, frozen=True):
    file: str
    text: str

    def readings(self) -> Iterator[Grid]:
        for separator in _SEPARATORS:
            if separator == "," or separator in self.text:
                yield self._split(separator)

    def _split(self, separator: str) -> Grid:
        # Spaces round a quoted cell are a typist's habit that the strict reader would refuse.
        text = re.sub(rf'" +(?=\n|\Z|{re.escape(separator)})', '"', self.text)
        rows: list[list[str]] = []
        try:
            for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
                rows.append(row)
        except csv.Error:
            message = 'A quoted cell does not end where it should. Close its quotes, and write a " inside it as "".'
            return Grid(rows, Fault(self.file, message, len(rows) + 1))
        return Grid(rows)


class Source(Struct, frozen=True):
    manifest_file: str
    manifest: str | None
    tables: dict[str, Table | None]
    """By the slug of their names. None, like a manifest of None, stands for a file that could not be read."""
    faults: tuple[Fault, ...] = ()


def open_source(path: Path) -> Source:
    """The pack in a folder, given the folder or its manifest."""
    try:
        folder = path.parent if path.name.lower() in _MANIFEST_NAMES and path.is_file() else path
        if not folder.is_dir():
            problem = "This is not a folder." if path.exists() else "There is no such folder."
            raise PackError([Fault(str(path), f"{problem} A pack is a folder with {MANIFEST} and its CSV files.")])
        return source_of(_files_in(folder))
    except OSError as error:
        raise PackError([Fault(str(error.filename or path), f"It cannot be read: {error.strerror}.")]) from error


def source_of(files: Iterable[tuple[str, bytes]]) -> Source:
    """The pack that some named files make up. Those that can be no part of a pack are passed over."""
    faults: list[Fault] = []
    found: dict[str, tuple[str, str | None]] = {}
    size = 0
    for count, (file, data) in enumerate((each for each in files if _belongs(each[0])), 1):
        size += len(data)
        if count > MAX_FILES or size > MAX_PACK_BYTES:
            raise PackError([Fault(file, f"A pack holds at most {MAX_FILES} files and {MAX_PACK_BYTES:,} bytes.")])
        name = MANIFEST if file.lower() in _MANIFEST_NAMES else _table_name(file)
        if name in found:
            faults.append(Fault(file, f"This and {quoted(found[name][0])} are the same part of the pack. Keep one."))
        else:
            found[name] = (file, _text(file, data, faults))
    if MANIFEST not in found:
        faults.append(Fault(MANIFEST, "This file is missing."))
    manifest_file, manifest = found.pop(MANIFEST, (MANIFEST, None))
    tables: dict[str, Table | None] = {
        name: None if text is None else TextTable(file, text) for name, (file, text) in found.items()
    }
    return Source(manifest_file, manifest, tables, tuple(faults))


def _files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.iterdir()):
        if _belongs(path.name) and path.is_file():
            with path.open("rb") as file:
                yield path.name, file.read(MAX_FILE_BYTES + 1)


def _belongs(file: str) -> bool:
    lock_or_hidden = file.startswith((".", "~"))
    return not lock_or_hidden and (file.lower() in _MANIFEST_NAMES or file.lower().endswith(_TABLE_SUFFIXES))


def _table_name(file: str) -> str:
    # Google Sheets saves a sheet as "Workbook - Sheet.csv".
    return slug(PurePath(file).stem.rpartition(" - ")[2])


def _text(file: str, data: bytes, faults: list[Fault]) -> str | None:
    if len(data) > MAX_FILE_BYTES:
        faults.append(Fault(file, f"A file holds at most {MAX_FILE_BYTES:,} bytes."))
        return None
    try:
        return decode(data)
    except NotText:
        faults.append(Fault(file, "This is not a text file. Save it again as text, in UTF-8."))
        return None
