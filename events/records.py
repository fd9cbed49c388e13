"""What the log holds. These names and fields are stored, so they only ever grow."""

from datetime import datetime
from typing import Literal

from msgspec import Raw, Struct

from domain.kernel.chance import Fate
from domain.kernel.steps import Topic

Dice = Literal["server", "table"]
Visibility = Literal["private", "link"]


class Seat(Struct, frozen=True, omit_defaults=True):
    kind: Literal["player", "open", "bot"]
    player: str | None = None
    level: str | None = None


class Wait(Struct, frozen=True):
    """A decision that a move left open."""

    seat: int
    topic: Topic
    since: int
    """The move that opened it. Other seats' moves leave this alone."""


class Entry(Struct, frozen=True, tag=True, tag_field="type", omit_defaults=True):
    pass


class GameCreated(Entry, frozen=True):
    """Record 0. The seed behind `commitment` is kept beside it, outside the hash."""

    ruleset: str
    variant: str
    title: str
    pack: str
    seats: tuple[Seat, ...]
    dice: Dice
    visibility: Visibility
    options: dict[str, object]
    commitment: str
    chosen_seed: bool


class MoveMade(Entry, frozen=True):
    """One node of the tree of moves. Move 0 is the set-up."""

    branch: int
    parent: int | None
    """The number of the record of the move before."""
    at: int
    seat: int | None
    move: str | None
    label: str
    events: Raw
    agenda: Raw
    """The work left, which no seat is shown."""
    counters: dict[str, int]
    seed: int
    """The number of the record that committed to this move's luck."""
    caption: str
    waiting: tuple[Wait, ...] = ()
    fates: tuple[Fate, ...] = ()
    revealed: bool = False
    """Whether anything was rolled, drawn or shown."""
    public_label: str | None = None
    winners: tuple[int, ...] | None = None


class SeatChanged(Entry, frozen=True):
    seat: int
    to: Seat


class SeedOpened(Entry, frozen=True):
    seed: int
    value: str


AnyEntry = GameCreated | MoveMade | SeatChanged | SeedOpened


class Record(Struct, frozen=True):
    no: int
    time: datetime
    by: str | None
    """The id of the person who caused it; None for a bot or the server."""
    entry: AnyEntry
