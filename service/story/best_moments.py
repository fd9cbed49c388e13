"""Which of a game's beats a player would be proud of."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum

from msgspec import Struct

from domain.kernel.telling.beats import Beat, Weight
from domain.kernel.telling.kinds import BeatKind

_SETBACKS = ("lost ", "died", "was ", "went ")
"""How the feats begin that nobody is proud of."""
_SEAT_MARK = re.compile("\ue000([0-9]+)\ue001")
_KEPT_OF_A_RANK = 2


class Rank(IntEnum):
    FEAT = 1
    QUEST_WON = 2
    GREAT_FEAT = 3
    GAME_WON = 4


class KeptMoment(Struct, array_like=True):
    rank: Rank
    figures: int
    """How much the move added to its seat's figures, which tells moments of one rank apart."""
    moment: str
    text: str
    """With marks for the seats' holders, whose names may change."""


def seat_marks(seats: int) -> list[str]:
    return [f"\ue000{seat}\ue001" for seat in range(seats)]


def with_names(text: str, names: Sequence[str]) -> str:
    by_mark = {str(seat): name for seat, name in enumerate(names)}
    return _SEAT_MARK.sub(lambda mark: by_mark.get(mark[1], ""), text)


def proud_moments(
    beats: Sequence[Beat], winners: Sequence[int], who: Callable[[int], str]
) -> Iterator[tuple[int, Rank, str]]:
    """Of one move, each as a seat, a rank and a sentence. `winners` are those of a move that ends the game."""
    if winners and beats:
        yield from ((seat, Rank.GAME_WON, beats[-1].text) for seat in winners)
    for beat in beats:
        for tag in beat.kinds:
            if tag.kind is BeatKind.NEMESIS:
                yield from ((seat, Rank.GREAT_FEAT, f"{who(seat)} defeated {tag.name}.") for seat in tag.seats)
            elif tag.kind is BeatKind.WIN and not winners:
                yield from ((seat, Rank.QUEST_WON, beat.text) for seat in tag.seats or beat.touches)
        if (feat := beat.feat) and beat.weight > Weight.ROUTINE and not feat.text.startswith(_SETBACKS):
            rank = Rank.GREAT_FEAT if beat.weight is Weight.DECISIVE else Rank.FEAT
            yield feat.seat, rank, f"{who(feat.seat)} {feat.text}."


def with_moment(kept: Sequence[KeptMoment], new: KeptMoment) -> list[KeptMoment]:
    """The best few of each rank, the best first. No two are of one move, or read alike."""
    chosen: list[KeptMoment] = []
    for one in sorted([*kept, new], key=lambda moment: (moment.rank, moment.figures), reverse=True):
        is_new = all(one.moment != other.moment and one.text != other.text for other in chosen)
        if is_new and sum(other.rank is one.rank for other in chosen) < _KEPT_OF_A_RANK:
            chosen.append(one)
    return chosen
