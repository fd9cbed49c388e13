"""Lists that come a page at a time."""

import re
from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from service.errors import Invalid

T = TypeVar("T")


class Page(Struct, Generic[T]):
    items: list[T]
    next: str | None


def first_after(cursor: str | None) -> int:
    """Where a page starts in a list whose cursor is the number of the last item seen."""
    if cursor is not None and not re.fullmatch(r"[0-9]{1,9}", cursor):
        raise Invalid("This is not a cursor that the list gave out.", "after")
    return 0 if cursor is None else int(cursor) + 1


def page_of(items: Sequence[T], after: str | None, limit: int) -> Page[T]:
    first = first_after(after)
    end = first + limit
    return Page(list(items[first:end]), str(end - 1) if end < len(items) else None)
