"""Turns the bytes that editors and spreadsheets save into plain text."""

import codecs
import re
import unicodedata

from domain.packs.codepages import guess_code_page

# The UTF-32 marks start with the UTF-16 ones, so they are tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_DIRECTION_MARKS = (0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A))
_INVISIBLE = dict.fromkeys((0xFEFF, 0x200B, 0x2060, 0xAD, *_DIRECTION_MARKS))


class NotText(ValueError):
    """Bytes that are no text in any likely encoding."""


class ControlCharacter(NotText):
    def __init__(self, line: int) -> None:
        self.line = line


def decode(data: bytes) -> str:
    try:
        text = data.decode(_encoding(data))
    except UnicodeError as error:
        raise NotText from error
    text = text.rstrip("\x1a\x00")
    if control := _CONTROL.search(text):
        stray = len(_CONTROL.findall(text)) < len(text) / 20
        raise ControlCharacter(text.count("\n", 0, control.start()) + 1) if stray else NotText
    return tidy(text)


def tidy(text: str) -> str:
    """With one kind of line end, one form of each accent, and nothing that cannot be seen."""
    lines = re.sub(r"\r++\n?", lambda ends: "\n" if ends[0].endswith("\n") else "\n" * len(ends[0]), text)
    return unicodedata.normalize("NFC", _CONTROL.sub("", lines).translate(_INVISIBLE))


def slug(text: str) -> str:
    """The form in which names are compared: `Rusty  Key`, `rusty_key` and `rusty-key` are the same."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"[\W_]+", "-", re.sub("['’]", "", plain)).strip("-")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) / 4:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeError:
        if code_page := guess_code_page(data):
            return code_page
        raise
    return "utf-8"
