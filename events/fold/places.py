"""A lost guest's place in a game, passed to the identity under which they came back."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from events.records import PlayerReplaced, Seat


class Replacement(Struct, frozen=True):
    """What `old` did before record `no` counts as done by `new`."""

    no: int
    old: str
    new: str
    seats: tuple[int, ...]
    was_host: bool


def places_of(seats: Sequence[Seat], player: str) -> tuple[int, ...]:
    """The seats that a person holds, or may take back."""
    return tuple(number for number, seat in enumerate(seats) if player in (seat.player, *seat.lenders))


def seats_after(seats: Sequence[Seat], change: PlayerReplaced) -> tuple[Seat, ...]:
    return tuple(_passed(seat, change) if number in change.seats else seat for number, seat in enumerate(seats))


def _passed(seat: Seat, change: PlayerReplaced) -> Seat:
    player = change.new if seat.player == change.old else seat.player
    earlier = dict.fromkeys(change.new if lender == change.old else lender for lender in seat.lenders)
    lenders = tuple(takewhile(lambda lender: lender != player, earlier))
    return replace(seat, player=player, lent_by=next(iter(lenders), None), passed_on_by=lenders[1:])
