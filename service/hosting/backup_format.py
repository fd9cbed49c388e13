"""The backup file: gzipped JSON Lines, with a header, each table's name and rows, and an end that holds a checksum."""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import IO, Any

import msgspec

from service import limits
from service.errors import Invalid

FORMAT = 1


class BackupHeader(msgspec.Struct, frozen=True, tag="questlog backup", tag_field="is"):
    format: int
    revision: str
    """The migration whose tables these are."""
    taken: datetime


class TableStart(msgspec.Struct, frozen=True, tag="table", tag_field="is"):
    name: str
    columns: list[str]
    counter: int | None = None
    """The last id given out, which may be that of a row since deleted."""


class _End(msgspec.Struct, frozen=True, tag="end", tag_field="is"):
    sha256: str
    """Of every line before this one."""


class _Stamp(msgspec.Struct, frozen=True):
    """What the header of every format has."""

    kind: str = msgspec.field(name="is")
    format: int


BackupRow = list[Any]
Part = BackupHeader | TableStart | BackupRow

_decode = msgspec.json.Decoder(TableStart | _End | BackupRow).decode
_WRITTEN_AT_ONCE = 256 * 1024


def write(file: IO[bytes], parts: Iterable[Part]) -> None:
    digest, lines, encoder = hashlib.sha256(), bytearray(), msgspec.json.Encoder()
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:
        for part in parts:
            encoder.encode_into(part, lines, -1)
            lines += b"\n"
            if len(lines) > _WRITTEN_AT_ONCE:
                digest.update(lines)
                packed.write(lines)
                lines.clear()
        digest.update(lines)
        packed.write(lines + encoder.encode(_End(digest.hexdigest())) + b"\n")


def check(path: Path) -> BackupHeader:
    """Read the whole file, and keep only its header."""
    parts = read(path)
    header = next(parts)
    assert isinstance(header, BackupHeader)
    for _ in parts:
        pass
    return header


def read(path: Path) -> Iterator[Part]:
    """The header comes first. Nothing can be trusted until the last part has come without an error."""
    try:
        with path.open("rb") as file:
            if file.peek(2)[:2] != b"\x1f\x8b":
                raise Invalid(f"{path} is not a questlog backup.")
            with gzip.GzipFile(fileobj=file) as packed:
                yield from _parts(path, iter(lambda: packed.readline(limits.BACKUP_ROW_BYTES), b""))
    except EOFError:
        raise Invalid(f"{path} is cut short: its end is missing.") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError, RecursionError):
        raise Invalid(f"{path} is damaged: it cannot be read to its end.") from None
    except OSError as error:
        raise Invalid(f"Cannot read {path}: {error.strerror}.") from None


def from_newer_release(path: Path) -> Invalid:
    return Invalid(f"{path} was written by a newer questlog. Upgrade questlog to restore it.")


def _parts(path: Path, lines: Iterator[bytes]) -> Iterator[Part]:
    first = next(lines, b"")
    yield _header(path, first)
    digest = hashlib.sha256(first)
    for line in lines:
        part = _decode(line)
        if isinstance(part, _End):
            if part.sha256 != digest.hexdigest() or next(lines, None):
                raise Invalid(f"{path} is damaged: it does not match its checksum.")
            return
        digest.update(line)
        yield part
    raise EOFError


def _header(path: Path, line: bytes) -> BackupHeader:
    try:
        stamp = msgspec.json.decode(line, type=_Stamp)
    except msgspec.DecodeError:
        stamp = None
    if stamp is None or stamp.kind != BackupHeader.__struct_config__.tag:
        raise Invalid(f"{path} is not a questlog backup.")
    if stamp.format > FORMAT:
        raise from_newer_release(path)
    return msgspec.json.decode(line, type=BackupHeader)
