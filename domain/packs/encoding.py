"""Which encoding a pack's files are in: their own Unicode, the one that the manifest names, or an assumed one."""

import codecs
import re
from collections.abc import Iterable

import chardet

from domain.packs.faults import Fault, quoted
from domain.packs.manifest import parse_manifest

ENCODING_KEY = "encoding"

# With one or two accents to go by, chardet takes some Western names for any other code page that it is offered:
# Mac, DOS, Central European, Cyrillic, Greek or Chinese. Those have to be named in the manifest.
_CANDIDATES = ("cp1252", "cp932", "cp949", "utf-16-le", "utf-16-be")
# The UTF-32 marks start with the UTF-16 ones, so they are tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CELL = re.compile(rb'[^,;\t\r\n"]+.?', re.DOTALL)
_NOT_FOR_FILES = ("charmap", "idna", "mbcs", "oem", "punycode", "raw-unicode-escape", "unicode-escape")
_LONGEST_NAME = 40
_EXAMPLES = "windows-1252 (Western), windows-1250 (Central European), windows-1251 (Cyrillic), mac-roman or cp850 (DOS)"


def unicode_form(data: bytes) -> str | None:
    """For a file that has a byte-order mark, or is UTF-8. One pack often has these beside a spreadsheet's files."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    try:
        data.decode()
    except UnicodeError:
        return None
    return None if _is_full_of_zeros(data) else "utf-8"


def guess_encoding(files: Iterable[bytes]) -> str | None:
    """One for all the files, since one program saved them. None if they are not text."""
    return chardet.detect(b"".join(map(_telling_part, files)), include_encodings=_CANDIDATES)["encoding"]


def named_encoding(file: str, manifest: str, faults: list[Fault]) -> str | None:
    """The one that the manifest names. The manifest's other faults are left to its reader."""
    parsed = parse_manifest(file, manifest, []) if ENCODING_KEY in manifest.casefold() else None
    if parsed is None or not isinstance(parsed[0], dict) or (name := parsed[0].get(ENCODING_KEY)) is None:
        return None
    if isinstance(name, str) and _is_encoding(name):
        return name
    trouble = f"There is no encoding {quoted(name)}." if isinstance(name, str) else "This takes one name."
    faults.append(parsed[1].fault(f"{trouble} Write one such as {_EXAMPLES}.", ENCODING_KEY))
    return None


def assumption_note(encoding: str) -> str:
    return (
        f"Some files are not Unicode, so their encoding was assumed to be {encoding}. If letters look wrong, save them"
        f" as UTF-8, or add a line to pack.yaml such as “{ENCODING_KEY}: windows-1250” (Central European),"
        " windows-1251 (Cyrillic) or mac-roman."
    )


def _telling_part(data: bytes) -> bytes:
    """A table is mostly ASCII, which would drown the few cells that tell encodings apart."""
    return data if _is_full_of_zeros(data) else b"".join(cell for cell in _CELL.findall(data) if not cell.isascii())


def _is_full_of_zeros(data: bytes) -> bool:
    """As UTF-16 is, which with no mark can pass for UTF-8, and even for ASCII."""
    return data.count(0) > len(data) / 4


def _is_encoding(name: str) -> bool:
    if len(name) > _LONGEST_NAME:
        return False
    try:
        # This refuses the codecs that are not for text, such as base64.
        "a".encode(name)
    except (LookupError, ValueError):
        return False
    return codecs.lookup(name).name not in _NOT_FOR_FILES
