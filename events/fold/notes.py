"""Notes and bookmarks on moves."""

from datetime import datetime

from msgspec import Struct


class Note(Struct, frozen=True):
    """It belongs to a move, so it shows on every branch that runs through that move."""

    no: int
    """The number of the record that made it."""
    branch: int
    line: int
    at: int
    text: str
    bookmark: bool
    by: str | None
    time: datetime
