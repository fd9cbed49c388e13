"""How a new game takes up where another stands."""

from msgspec import Struct


class Sequel(Struct, frozen=True):
    seats: int
    options: dict[str, object]
    """The new game's set-up options."""
    left_behind: tuple[str, ...] = ()
    """What could not be carried over, a sentence each."""
