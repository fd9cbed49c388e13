"""Seats round a table: their order, their colours, and who leads."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

T = TypeVar("T", bound=Struct)

COLOURS = ("Red", "Blue", "Green", "Amber", "Violet", "Grey")
"""By seat, as every board paints them."""


def clockwise(first: int, seats: int) -> list[int]:
    return [(first + step) % seats for step in range(seats)]


def leaders(scores: Mapping[int, int]) -> tuple[int, ...]:
    """The seats that share the highest score."""
    best = max(scores.values(), default=0)
    return tuple(sorted(seat for seat, score in scores.items() if score == best))


def changed(items: tuple[T, ...], place: int, /, **changes: Any) -> tuple[T, ...]:
    """The players, or any pieces, with some fields of one replaced."""
    pieces = list(items)
    pieces[place] = replace(pieces[place], **changes)
    return tuple(pieces)
