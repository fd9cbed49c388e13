"""A beat: one thing that happened, with its weight, and how the board can show it."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from domain.kernel.telling.kinds import BeatKind, Tag

LONGEST_BEAT = 140
"""In characters, so that any beat can be a headline. A longer one is cut."""


class Weight(IntEnum):
    ROUTINE = 1
    NOTABLE = 2
    """A player whom it touches might now choose differently."""
    DECISIVE = 3
    """The game, a quest or a seat's part in it turns."""


class Motion(Struct, frozen=True, omit_defaults=True):
    """What plays on the board for a beat. A piece is named as in a move's label."""

    kind: Literal["dice", "harm", "gain", "walk", "appear"]
    piece: str | None = None
    """Without one, or where the board no longer has it, it plays in the middle."""
    text: str = ""
    """What flies off the piece in `harm` and `gain`, such as `−2`."""
    path: tuple[str, ...] = ()
    """The places through which the piece walks, from where it stood."""
    faces: tuple[str, ...] = ()
    """For each die, a number, or the names of its icons with spaces between."""


class Feat(Struct, frozen=True):
    """What a summary keeps of a beat."""

    seat: int
    text: str
    """In the past tense, to follow a name: `found the Peat Axe`."""


class Beat(Struct, frozen=True):
    text: str
    """One or two short sentences in the present tense."""
    weight: Weight = Weight.ROUTINE
    touches: tuple[int, ...] = ()
    """The seats that did it, or to which it happened."""
    pieces: tuple[str, ...] = ()
    """What it is about on the board."""
    motions: tuple[Motion, ...] = ()
    feat: Feat | None = None
    kinds: tuple[Tag, ...] = ()
    """One beat can be of several kinds, and a small step is of none."""

    def is_of(self, kind: BeatKind) -> bool:
        return any(tag.kind is kind for tag in self.kinds)
