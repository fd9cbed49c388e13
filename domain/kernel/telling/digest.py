"""The beats of a stretch of moves: which leads, and how a long stretch is summed up."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from domain.kernel.telling.beats import Beat, Weight
from domain.kernel.telling.moves import fitted
from domain.kernel.words import count, listed

LONG_STRETCH = 300
"""In beats. A quest has fewer."""
_KEPT_WHOLE = 50
_FEATS_A_SEAT = 3


class BeatAt(NamedTuple):
    at: int
    """The number of its move."""
    beat: Beat


def headline(beats: Sequence[BeatAt], seats: Collection[int]) -> BeatAt | None:
    """The weightiest; of equals, one that touches these seats, and then the latest."""
    return max(reversed(beats), key=lambda one: (one.beat.weight, touches(one.beat, seats)), default=None)


def touches(beat: Beat, seats: Collection[int]) -> bool:
    return any(seat in seats for seat in beat.touches)


def without_repeats(beats: Iterable[BeatAt]) -> list[BeatAt]:
    """Like beats in a row become one, which says how often."""
    found = []
    for text, group in groupby(beats, lambda one: one.beat.text):
        *earlier, (at, beat) = group
        often = "twice" if len(earlier) == 1 else f"{len(earlier) + 1} times"
        found.append(BeatAt(at, replace(beat, text=fitted(f"{text.rstrip('.')}, {often}.")) if earlier else beat))
    return found


def shortened(beats: Sequence[BeatAt], seats: Collection[int], name: Callable[[int], str]) -> list[BeatAt]:
    """A long stretch keeps its headline, its decisive beats and its last few, and sums up each run between them."""
    if len(beats) <= LONG_STRETCH:
        return list(beats)
    lead, found = headline(beats, seats), []
    for is_kept, group in groupby(beats[:-_KEPT_WHOLE], lambda one: one.beat.weight is Weight.DECISIVE or one is lead):
        run = list(group)
        found += run if is_kept else _summed_up(run, name)
    return [*found, *beats[-_KEPT_WHOLE:]]


def feats(beats: Iterable[Beat], name: Callable[[int], str]) -> Iterator[Beat]:
    """For each seat that did anything of note, its latest feats in a sentence."""
    done: dict[int, Counter[str]] = {}
    for feat in (beat.feat for beat in beats if beat.feat):
        done.setdefault(feat.seat, Counter())[feat.text] += 1
    for seat, times in sorted(done.items()):
        latest = [text if n == 1 else f"{text} ×{n}" for text, n in times.items()][-_FEATS_A_SEAT:]
        more = ", among other things" if len(times) > _FEATS_A_SEAT else ""
        yield Beat(fitted(f"{name(seat)} {listed(latest)}{more}."), touches=(seat,))


def _summed_up(run: Sequence[BeatAt], name: Callable[[int], str]) -> list[BeatAt]:
    plain = Beat(f"Play goes on for {count(run[-1].at - run[0].at + 1, 'move')}.")
    return [BeatAt(run[-1].at, beat) for beat in list(feats((one.beat for one in run), name)) or [plain]]
