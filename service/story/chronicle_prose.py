"""Picks the beats that tell a chapter, and joins them into paragraphs."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.telling.beats import Beat, Weight

_MOVES_TO_A_PASSAGE = 8
_FEWEST_PASSAGES, _MOST_PASSAGES = 7, 18
_FEWEST_BETWEEN = 4
"""So many lesser beats are told however many decisive ones there are."""
_MOST_ALIKE = 2
_PARAGRAPH = 4
"""In passages."""
_SENTENCES = 2
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)(?<!\bProf\.) (?=[A-Z0-9])")
"""Not after an initial or a title."""


class Happening(NamedTuple):
    at: int
    moment: str
    beat: Beat
    round: str
    """The heading of the round in which it came about, such as `Round 3`. Empty outside of rounds."""
    stir: int = 0
    """By how much its move shifted the gauge."""


class Passage(Struct):
    """A sentence or two of the story, and the moment of which they tell."""

    at: int
    moment: str
    text: str
    decisive: bool = False


def chosen(happenings: Sequence[Happening], seats: int) -> list[Happening]:
    """The decisive ones, and from each stretch of the chapter the one that is most worth telling."""
    worth = [one for one in happenings if one.beat.weight > Weight.ROUTINE or one.beat.feat]
    # Such a beat makes sense only straight after the one before it.
    worth = [one for one in worth if is_decisive(one) or not one.beat.text.startswith("Another ")]
    worth = worth or list(happenings)
    if not worth:
        return []
    room = min(max(_FEWEST_PASSAGES, (worth[-1].at - worth[0].at) // _MOVES_TO_A_PASSAGE), _MOST_PASSAGES)
    if len(worth) <= (room if worth[-1].round else _MOST_PASSAGES):
        return worth
    decisive = [place for place, one in enumerate(worth) if is_decisive(one)]
    kept = {*decisive[:1], *decisive[-_MOST_PASSAGES:]}
    lesser = [place for place, one in enumerate(worth) if not is_decisive(one)]
    told: Counter[object] = Counter()

    def interest(place: int) -> float:
        beat = worth[place].beat
        for_all = len(beat.touches) == seats > 1
        merit = 2 * beat.weight + 2 * bool(beat.feat) + 2 * for_all + min(worth[place].stir, 6) / 4
        return merit - 1.5 * told[_gist(beat)] - 0.4 * told[beat.touches] - 9 * told[beat.text]

    for stretch in _split(len(lesser), max(_FEWEST_BETWEEN, room - len(kept))):
        place = max(lesser[stretch], key=interest)
        beat = worth[place].beat
        if beat.feat or told[_gist(beat)] < _MOST_ALIKE:
            kept.add(place)
            told.update((_gist(beat), beat.touches, beat.text))
    return [_brief(worth[place]) for place in sorted(kept)]


def paragraphs(
    happenings: Sequence[Happening], plain_words: Collection[str], remark: Callable[[int], str]
) -> list[list[Passage]]:
    """`remark` says how things stand after a move. It closes each paragraph but the last."""
    happenings = _merged(happenings)
    found: list[list[Passage]] = []
    remarks, dated = {""}, happenings[0].round if happenings else ""
    for stretch in _split(len(happenings), max(1, round(len(happenings) / _PARAGRAPH))):
        passages: list[Passage] = []
        was_led = False
        for one in happenings[stretch]:
            lead = _lead(one, dated, opens=not passages) if not was_led or is_decisive(one) else ""
            first, space, rest = one.beat.text.partition(" ")
            text = f"{lead} {first.lower() if first in plain_words else first}{space}{rest}" if lead else one.beat.text
            passages.append(Passage(one.at, one.moment, text, is_decisive(one)))
            dated, was_led = one.round if lead else dated, bool(lead)
        last = happenings[stretch][-1]
        if stretch.stop < len(happenings) and not is_decisive(last) and (said := remark(last.at)) not in remarks:
            remarks.add(said)
            passages.append(Passage(last.at, last.moment, f"By then {said}."))
        found.append(passages)
    return found


def is_decisive(happening: Happening) -> bool:
    return happening.beat.weight is Weight.DECISIVE


def _brief(happening: Happening) -> Happening:
    """A lesser beat loses its asides: all that follows its second sentence."""
    sentences = _SENTENCE_END.split(happening.beat.text)
    if is_decisive(happening) or len(sentences) <= _SENTENCES:
        return happening
    return happening._replace(beat=replace(happening.beat, text=" ".join(sentences[:_SENTENCES])))


def _lead(happening: Happening, dated: str, *, opens: bool) -> str:
    """The words that place a beat in time, where the story last named the round `dated`."""
    noun, number = _parsed(happening.round)
    if number is None or happening.round == dated or f" {noun} " in happening.beat.text:
        return ""
    before = _parsed(dated)[1]
    if opens or before is None:
        return f"In {noun} {number},"
    leads = {1: f"A {noun} later," if number % 2 else f"In the next {noun},", 2: f"Two {noun}s later,"}
    return leads.get(number - before, f"In {noun} {number},")


def _parsed(heading: str) -> tuple[str, int | None]:
    noun, number, *_ = *heading.replace(":", " ").lower().split(), "", ""
    return noun, int(number) if number.isdecimal() else None


def _merged(happenings: Sequence[Happening]) -> list[Happening]:
    """Two like feats of one seat in a row share a sentence: “Warden learns this, and that.”"""
    found: list[Happening] = []
    may_join = False
    for one in happenings:
        if may_join and (text := _joined(found[-1], one)):
            found[-1] = one._replace(beat=Beat(text, one.beat.weight, one.beat.touches))
        else:
            found.append(one)
        may_join = bool(found[-1].beat.feat) and not is_decisive(one)
    return found


def _joined(one: Happening, other: Happening) -> str | None:
    first, second = one.beat, other.beat
    if one.round or other.round or not second.feat or first.touches != second.touches:
        return None
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(first.text.split(), second.text.split(), strict=False))
    verb = next((place for place, (word, _) in enumerate(shared) if word.islower()), None)
    if verb is None or ". " in first.text or first.text == second.text:
        return None
    return f"{first.text.rstrip('.')}, and {' '.join(second.text.split()[verb + 1 :])}"


def _gist(beat: Beat) -> str:
    """The same for beats that tell the same kind of thing: the verb of its feat, or its first word that is no name."""
    words = (beat.feat.text if beat.feat else beat.text).split()
    return next((word for word in words if word.islower()), "")


def _split(length: int, parts: int) -> Iterator[slice]:
    """Stretches of nearly equal length, none empty."""
    bounds = sorted({length * part // parts for part in range(parts + 1)})
    return (slice(start, stop) for start, stop in pairwise(bounds))
