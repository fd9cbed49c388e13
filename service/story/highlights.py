"""The few moments that tell a whole game."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from domain.kernel.telling.beats import Beat, Weight
from service.story.told_line import Step

MOST_HIGHLIGHTS = 36
"""At a little over three seconds each, they play in two minutes."""
_MOVES_TO_A_FILLER = 8
"""A short game is not filled up with all that was notable in it."""
_OPENING_WORDS = 4

_Any = TypeVar("_Any")


class Highlight(Struct, frozen=True):
    step: Step
    beat: Beat
    """The weightiest of its move."""


def lead_of(beats: Sequence[Beat]) -> Beat | None:
    """The weightiest; of equals, the latest."""
    return max(reversed(beats), key=lambda beat: beat.weight, default=None)


def highlights(line: Sequence[Step], most: int = MOST_HIGHLIGHTS) -> list[Highlight]:
    """In the order of play: the decisive moves, then feats and other notable ones from all over the game."""
    led = [Highlight(step, lead) for step in line if (lead := lead_of(step.beats))]
    decisive = [one for one in led if one.beat.weight is Weight.DECISIVE]
    notable = [one for one in led if one.beat.weight is Weight.NOTABLE]
    feats = [one for one in notable if one.beat.feat]
    others = list({_shape(one.beat): one for one in notable if not one.beat.feat}.values())
    chosen = _spread(decisive, most)
    chosen += _spread(feats, most - len(chosen))
    chosen += _spread(others, min(most, len(line) // _MOVES_TO_A_FILLER) - len(chosen))
    return sorted(chosen, key=lambda one: one.step.at)


def _shape(beat: Beat) -> tuple[str, ...]:
    """The same for beats that start alike, as each roll of a boulder does."""
    return tuple(word for word in beat.text.split()[:_OPENING_WORDS] if not word.isdigit())


def _spread(many: Sequence[_Any], count: int) -> list[_Any]:
    """So many of them, evenly apart, with the last."""
    if len(many) <= count:
        return list(many)
    return [many[len(many) - 1 - place * len(many) // count] for place in range(count)]
