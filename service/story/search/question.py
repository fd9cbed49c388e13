"""What a player's words ask for, and how well a beat answers them."""

import re
from collections.abc import Collection
from enum import IntEnum
from itertools import pairwise

from domain.kernel.telling.kinds import BeatKind
from service.story.search.index import IndexedBeat, IndexedMove, IndexedTag, RecordLine
from service.story.search.kinds import DYING, KILLING, WORDINGS, terms_in
from service.story.search.terms import plain, terms_of, words_of

_WHEN = re.compile(r"\b(?:quest|round|turn) \d+\b")
_MYSELF = re.compile(r"\b(?:i|me|my)\b")
_PASSIVE = frozenset(("was", "were", "is", "are", "been", "get", "gets", "got", "by"))


class Fit(IntEnum):
    RECORD = 1
    """The words are only in the full record."""
    SCATTERED = 2
    SENTENCE = 3
    KIND = 4
    """The beat is of the kind that the words mean, and about whom they name."""


class Question:
    def __init__(self, text: str, people: Collection[str], own_name: str = "") -> None:
        """`people` holds the terms of every name that a seat has had. “I” stands for `own_name`."""
        self._typed = plain(text).split()
        words = " ".join(words_of(text))
        self._when = [re.compile(rf"\b{when}\b", re.IGNORECASE) for when in _WHEN.findall(words)]
        rest = _MYSELF.sub(lambda me: own_name or me[0], _WHEN.sub("", words))
        self._terms = terms = terms_of(rest)
        self._people = people
        self._is_empty = bool(self._typed) and not terms and not self._when
        self._is_passive = not _PASSIVE.isdisjoint(words.split()) and not terms_in(KILLING).isdisjoint(terms)
        self._is_dying = self._is_passive or not terms_in(DYING).isdisjoint(terms)
        fates = terms_in(f"{DYING} win lose")
        self._fate = next((pair for pair in pairwise(terms) if pair[1] in fates), None)
        """Such as “Fowler fell”, which is not said by a sentence that has the two words apart."""
        self._verbs: dict[BeatKind, int] = {}
        """For each kind that is asked for, the place of the last term that asks."""
        for kind, wording in WORDINGS.items():
            for place, term in enumerate(terms):
                if term in terms_in(wording.words):
                    self._verbs[kind] = place
        asking = {term for kind in self._verbs for term in terms_in(WORDINGS[kind].words)}
        self._starts = [re.compile(rf"\b{word}") for word in words.split() if asking.intersection(terms_of(word))]
        """Any part of a word finds it in the record, but “died” must not find “readied”."""

    def may_be_in(self, move: IndexedMove) -> bool:
        """Quick, and true of every move that answers."""
        return (
            all(word in move.all_plain for word in self._typed)
            or all(term in move.all_terms for term in self._terms)
            or any(one.tag.kind in self._verbs for beat in move.beats for one in beat.tags)
        )

    def fit(self, beat: IndexedBeat, tags: Collection[IndexedTag], caption: str) -> Fit | None:
        """`tags` are those of the beat's that may answer."""
        if self._is_empty or not self._is_at(caption):
            return None
        if any(self._is_told(one, beat, caption) for one in tags if one.tag.kind in self._verbs):
            return Fit.KIND
        if any(map(self._is_said, beat.sentences)):
            return Fit.SENTENCE
        is_about_a_fate = self._fate or self._is_passive
        return Fit.SCATTERED if not is_about_a_fate and all(term in beat.terms for term in self._terms) else None

    def is_in_record(self, line: RecordLine, caption: str) -> bool:
        is_typed = self._is_typed_in(line.plain) and (not self._is_dying or self._has_fate(line.terms))
        return is_typed or (bool(self._terms) and self._is_said(line.terms) and self._is_at(caption))

    def is_in_note(self, text: str, writer: str, caption: str) -> bool:
        whole = f"{writer} {text}"
        if self._is_typed_in(plain(whole)):
            return True
        terms = terms_of(whole)
        return not self._is_empty and all(term in terms for term in self._terms) and self._is_at(caption)

    def _is_typed_in(self, text: str) -> bool:
        return all(word in text for word in self._typed) and all(start.search(text) for start in self._starts)

    def _is_at(self, caption: str) -> bool:
        return all(when.search(caption) for when in self._when)

    def _is_said(self, sentence: tuple[str, ...]) -> bool:
        return not self._is_passive and all(term in sentence for term in self._terms) and self._has_fate(sentence)

    def _has_fate(self, sentence: tuple[str, ...]) -> bool:
        return self._fate is None or self._fate in pairwise(sentence)

    def _is_told(self, one: IndexedTag, beat: IndexedBeat, caption: str) -> bool:
        verb, asking = self._verbs[one.tag.kind], terms_in(WORDINGS[one.tag.kind].words)
        for place, term in enumerate(self._terms):
            if term in asking or term in one.subject:
                continue
            is_doers_place = place > verb if self._is_passive else place < verb and not self._is_dying
            if is_doers_place and term in one.doers:
                continue
            must_be_subject = term in self._people or (self._is_dying and place < verb)
            if must_be_subject or not (term in beat.terms or term in terms_of(caption)):
                return False
        return True
