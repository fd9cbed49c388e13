"""Which of a game's beats a player would be proud of."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from domain.kernel.telling.beats import Beat, Weight

_SETBACKS = ("lost ", "died", "was ", "went ")
"""How the feats begin that nobody is proud of."""
_SEAT_MARK = re.compile("\ue000([0-9]+)\ue001")
_DECISIVE_FEAT, _WIN, _FEAT = 3, 2, 1


class KeptMoment(Struct, array_like=True):
    rank: int
    figures: int
    """How much the move added to its seat's figures, which tells feats of one rank apart."""
    moment: str
    text: str
    """With marks for the seats' holders, whose names may change."""


def seat_marks(seats: int) -> list[str]:
    return [f"\ue000{seat}\ue001" for seat in range(seats)]


def with_names(text: str, names: Sequence[str]) -> str:
    by_mark = {str(seat): name for seat, name in enumerate(names)}
    return _SEAT_MARK.sub(lambda mark: by_mark.get(mark[1], ""), text)


def proud_beats(beats: Sequence[Beat], winners: Sequence[int]) -> Iterator[tuple[int, int, Beat]]:
    """Of one move, each with a seat and a rank. `winners` are those of a move that ends the game."""
    for beat in beats:
        if beat.feat and beat.weight > Weight.ROUTINE and not beat.feat.text.startswith(_SETBACKS):
            yield beat.feat.seat, _DECISIVE_FEAT if beat.weight is Weight.DECISIVE else _FEAT, beat
    if beats:
        yield from ((seat, _WIN, beats[-1]) for seat in winners)


def merit(moment: KeptMoment) -> tuple[int, int]:
    return moment.rank, moment.figures
