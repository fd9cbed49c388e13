"""Why one move is better than another, in words: what differs when both are played on with the same luck."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil, sqrt
from statistics import StatisticsError, correlation, fmean, pstdev

from msgspec import Struct

from domain.kernel.ai.sight import Sight
from domain.kernel.ai.trials import Sentence, Trial, Trials
from domain.kernel.event import P, S

TRIALS = 36
_REACHES = (1, 3)
"""How far the trials go, as multiples of a search's turns. The longer is for a gain that does not show at once."""
_CLEAR = 3
"""In standard errors: how far a difference must stand out of its noise."""
_LEAST_DIFFERENCE = 0.2
_TELLING, _STRONG = 0.25, 0.5
"""Correlations with the chance to win, which show whether a thing is good or bad."""
_OPENING_WORDS = 5


class Difference(Struct, frozen=True):
    """In how much of one thing the trials had, on average."""

    better: float
    worse: float
    is_clear: bool
    support: float
    """From −1 to 1. Above 0, the better move brings more of what goes with winning, or less of what does not."""


class Happening(Struct, frozen=True):
    """Sentences that say much the same, and how often each move's trials had one."""

    usual: Sentence
    varies: bool
    found: Difference

    @property
    def rank(self) -> tuple[bool, bool, float]:
        return self.usual.is_decisive, self.usual.is_movers, abs(self.found.better - self.found.worse)


def reasons(sight: Sight[S, P], better: str, worse: str, seed: int) -> tuple[str, ...]:
    """Sentences in which “it” is the better move. There are none where the trials show nothing that differs."""
    trials = Trials(sight, seed)
    for reach in _REACHES:
        turns = reach * sight.ruleset.search_turns
        good, bad = ([trials.trial(move, deal, turns) for deal in range(TRIALS)] for move in (better, worse))
        if found := contrast(good, bad, sight.ruleset.annals.measures):
            return found
    return ()


def contrast(good: Sequence[Trial], bad: Sequence[Trial], measures: Mapping[str, str]) -> tuple[str, ...]:
    """Of trials on the same deals: one thing that the better move brings, one that it avoids, and one count."""
    happenings = sorted(_happenings(good, bad), key=lambda one: one.rank, reverse=True)
    brought = [_told(one, len(good)) for one in happenings if one.found.better > one.found.worse]
    avoided = [_told(one, len(good)) for one in happenings if one.found.better < one.found.worse]
    # The more telling counts come first, and only those add anything to a sentence.
    usable = list(measures.items())[: ceil(len(measures) / 2) if happenings else None]
    counts = ((title, _difference(good, bad, _count_of(measure))) for measure, title in usable)
    counted = [_counted(title, found) for title, found in counts if _is_reason(found, alone=not happenings)]
    return (*brought[:1], *avoided[:1], *counted[:1])


def _is_reason(count: Difference, *, alone: bool) -> bool:
    """Luck cannot show the worth of a count that it never changes, such as a bid. That will do if nothing else does."""
    return count.is_clear and (count.support > _STRONG or (alone and count.support == 0))


def _happenings(good: Sequence[Trial], bad: Sequence[Trial]) -> Iterator[Happening]:
    alike: dict[tuple[str, ...], Counter[Sentence]] = {}
    for trial in (*good, *bad):
        for sentence in trial.sentences:
            alike.setdefault(_gist(sentence), Counter())[sentence] += 1
    for sentences in alike.values():
        found = _difference(good, bad, _any_of(set(sentences)))
        usual = sentences.most_common(1)[0][0]
        least = -_TELLING if usual.is_decisive or usual.is_movers else _TELLING
        if found.is_clear and found.support > least:
            yield Happening(usual, len(sentences) > 1, found)


def _gist(sentence: Sentence) -> tuple[str, ...]:
    """The same for sentences that start alike, as each find of a treasure does. How a decisive one ends matters."""
    words = re.sub(r"(?<!Seat )\b\d+", "#", sentence.text).split()
    return tuple(words if sentence.is_decisive else words[:_OPENING_WORDS])


def _any_of(sentences: set[Sentence]) -> Callable[[Trial], float]:
    return lambda trial: not sentences.isdisjoint(trial.sentences)


def _count_of(measure: str) -> Callable[[Trial], float]:
    return lambda trial: trial.counts[measure]


def _difference(good: Sequence[Trial], bad: Sequence[Trial], amount: Callable[[Trial], float]) -> Difference:
    better, worse = ([float(amount(trial)) for trial in trials] for trials in (good, bad))
    gaps = [one - other for one, other in zip(better, worse, strict=True)]
    gap = fmean(gaps)
    is_clear = abs(gap) >= max(_LEAST_DIFFERENCE, _CLEAR * pstdev(gaps) / sqrt(len(gaps)))
    # Each move's trials are measured from their own mean, so that only luck tells whether a thing is good.
    chances = [one for trials in (good, bad) for one in _centred([trial.chance for trial in trials])]
    try:
        worth = correlation([*_centred(better), *_centred(worse)], chances)
    except StatisticsError:
        worth = 0.0
    return Difference(fmean(better), fmean(worse), is_clear, worth if gap > 0 else -worth)


def _centred(amounts: Sequence[float]) -> list[float]:
    mean = fmean(amounts)
    return [amount - mean for amount in amounts]


def _told(happening: Happening, trials: int) -> str:
    better, worse = round(happening.found.better * trials), round(happening.found.worse * trials)
    this, quoted = "something like this" if happening.varies else "this", f"“{happening.usual.text}”"
    if better and worse:
        likely = "more likely" if better > worse else "less likely"
        return f"It makes {this} {likely}: {quoted} That came in {better} of {trials} trials, against {worse}."
    told = f"It {'leads to' if better else 'avoids'} {this}: {quoted}"
    if better + worse == trials:
        return told
    return f"{told} That followed {'it' if better else 'the other move'} in {better + worse} of {trials} trials."


def _counted(title: str, found: Difference) -> str:
    is_plural = any(re.search(r"[^s]s$", word) for word in title.split())
    change = "more" if found.better > found.worse else "fewer" if is_plural else "less"
    figures = f"{round(found.better, 1):g} against {round(found.worse, 1):g}"
    return f"It means {change} {title[:1].lower()}{title[1:]} in the next few turns: {figures}, on average."
