"""Checks on what people type."""

import re
import unicodedata

from events.export.read import BadFile, FiledRecord
from events.records import AskBranch, Proposed
from service import limits
from service.errors import Invalid

_KEY = re.compile(r"[a-z0-9]{1,32}")
_DIRECTION_MARKS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def is_storable(text: str, allowed: str = "") -> bool:
    """Whether text is free of control characters and broken Unicode, which databases and terminals mangle."""
    return not any(
        (unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_MARKS) and char not in allowed
        for char in text
    )


def is_key(text: str) -> bool:
    """Whether text could be the id of a game, a player or an invite."""
    return _KEY.fullmatch(text) is not None


def seat_numbers(text: str) -> list[int]:
    """From a list such as `0,2`, which may be empty."""
    parts = [part.strip() for part in text.split(",")] if text.strip() else []
    if not all(re.fullmatch("[0-9]{1,2}", part) for part in parts):
        raise Invalid("Give the seats as numbers from 0, with commas between, such as 0,2.", "seats")
    return list(map(int, parts))


def one_line(text: str, field: str, longest: int) -> str:
    return _checked(" ".join(text.split()), field, longest)


def paragraphs(text: str, field: str, longest: int) -> str:
    return _checked("\n".join(text.splitlines()).strip(), field, longest)


def check_stored_text(filed: FiledRecord) -> None:
    """Hold the titles, names and notes in a file to what people can type here."""
    entry = filed.record.entry
    typed = entry.ask if isinstance(entry, Proposed) and isinstance(entry.ask, AskBranch) else entry
    for field in ("title", "name", "former", "text"):
        text, longest = (
            getattr(typed, field, None) or "",
            limits.NOTE_LENGTH if field == "text" else limits.TITLE_LENGTH,
        )
        if len(text) > longest or not is_storable(text, allowed="\n\t" if field == "text" else ""):
            raise BadFile(filed.line, f"the {field} is too long, or holds a control character")


def _checked(text: str, field: str, longest: int) -> str:
    if not text:
        raise Invalid(f"The {field} cannot be empty.", field)
    if len(text) > longest:
        raise Invalid(f"The {field} can have {longest} characters at most; this has {len(text)}.", field)
    if not is_storable(text, allowed="\n\t"):
        raise Invalid(f"The {field} holds a control character.", field)
    return text
