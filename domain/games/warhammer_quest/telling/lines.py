"""A line says one thing that somebody did. The lines of one cause are joined into a beat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from domain.kernel.telling.beats import LONGEST_BEAT, Beat, Feat, Motion, Weight
from domain.kernel.telling.kinds import Tag
from domain.kernel.words import capital, listed

_MOST_IN_A_SENTENCE = 3


class Line(Struct, frozen=True):
    subject: str
    does: str
    weight: Weight = Weight.ROUTINE
    touches: tuple[int, ...] = ()
    piece: str | None = None
    """The subject on the board. It tells two enemies of one name apart."""
    motions: tuple[Motion, ...] = ()
    feat: Feat | None = None
    is_minor: bool = False
    """It is said only to whoever made the move, and only where nothing else came of it."""
    closes: bool = False
    """Nothing more may be joined to its sentence."""
    fallen: str | None = None
    """The card of the hero or enemy whose defeat it tells."""
    counts_up: bool = False
    """It tells that the quest's count has risen."""
    kinds: tuple[Tag, ...] = ()


def beats_of(lines: Sequence[Line], lead: str = "") -> Iterator[Beat]:
    """One beat, or as many as a headline's length calls for. `lead` stands before the first sentence."""
    text, said = "", list[Line]()
    for sentence, more in _sentences(lines):
        if said and len(text) + 1 + len(sentence) > LONGEST_BEAT:
            yield beat_of(text, said)
            text, said, lead = "", [], ""
        text = f"{text} {capital(sentence)}" if said else f"{lead}{sentence}"
        said += more
    if said:
        yield beat_of(text, said)


def beat_of(text: str, lines: Sequence[Line]) -> Beat:
    motions = tuple(motion for line in lines for motion in line.motions)
    pieces = [*(line.piece for line in lines), *(motion.piece for motion in motions)]
    return Beat(
        capital(text),
        max(line.weight for line in lines),
        tuple(sorted({seat for line in lines for seat in line.touches})),
        tuple(dict.fromkeys(filter(None, pieces))),
        motions,
        next((line.feat for line in lines if line.feat), None),
        tuple(tag for line in lines for tag in line.kinds),
    )


def _sentences(lines: Sequence[Line]) -> Iterator[tuple[str, list[Line]]]:
    pieces: dict[str, str | None] = {}
    for run in _runs(lines):
        subject, piece = run[0].subject, run[0].piece
        is_another = piece is not None and pieces.setdefault(subject, piece) != piece
        does = _joined([line.does for line in run])
        yield f"{'another ' * is_another}{subject} {does}.", run


def _joined(deeds: Sequence[str]) -> str:
    """Deeds of one verb share it, as in `defeat Wrecker and Sluice Rat ×2`."""
    parts = []
    for verb, alike in groupby((deed.partition(" ") for deed in deeds), lambda deed: deed[0]):
        parts.append(f"{verb} {tallied(rest for _, _, rest in alike)}".rstrip())
    return f"{', '.join(parts[:-1])}, and {parts[-1]}" if any(" and " in part for part in parts[:-1]) else listed(parts)


def tallied(names: Iterable[str]) -> str:
    return listed(name if times == 1 else f"{name} ×{times}" for name, times in Counter(names).items())


def _runs(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines that share a sentence."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and _goes_on(runs[-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _goes_on(run: Sequence[Line], line: Line) -> bool:
    last = run[-1]
    is_same = (last.subject, last.piece) == (line.subject, line.piece)
    return is_same and not last.closes and len(run) < _MOST_IN_A_SENTENCE
