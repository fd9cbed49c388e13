"""Turns the bytes that editors and spreadsheets save into plain text."""

import codecs
import re
import unicodedata

from charset_normalizer import from_bytes

# The UTF-32 marks start with the UTF-16 ones, so they are tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LEGACY = ["cp1252", "mac_roman", "cp1250", "cp1251", "cp1253", "cp932", "gb18030", "cp949"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\u200e\u200f"))


class NotText(ValueError):
    """Bytes that are no text in any likely encoding."""


def decode(data: bytes) -> str:
    try:
        text = data.decode(_encoding(data))
    except UnicodeError as error:
        raise NotText from error
    text = text.rstrip("\x1a\x00")
    if _CONTROL.search(text):
        raise NotText
    return unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", text).translate(_INVISIBLE))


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
        return _legacy_encoding(data)
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    # A table is mostly ASCII, which would drown the few words that tell code pages apart.
    telling = b" ".join(word for word in re.split(rb"[\s,;|\"]+", data) if not word.isascii())
    if _reads_as_western(telling):
        return "cp1252"
    best = from_bytes(telling, cp_isolation=_LEGACY).best() or from_bytes(data, cp_isolation=_LEGACY).best()
    if best is None:
        raise NotText
    return best.encoding


def _reads_as_western(words: bytes) -> bool:
    """Whether Excel's usual code page gives likely words. On a few accents, statistics often pick another."""
    try:
        text = words.decode("cp1252")
    except UnicodeError:
        return False
    symbol = r"[\x80-\xb3\xb5\xb6\xb8-\xbfƒ†‡‰„\u02c6\u02dc\u201a\u2039\u203a]"
    unlikely = rf"[À-ÿ]{{4}}|[a-z][À-ÞŒŠŽŸ]|[^\W\d]{symbol}[^\W\d]|(?<!\S)[Ð-Õ](?!\S)"
    return not re.search(unlikely, text)
