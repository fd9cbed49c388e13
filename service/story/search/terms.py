"""Reduces words to terms, so that “fell”, “falls” and “Fallen” are one."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"'s\b")
_FILLERS = frozenset(
    _WORD.findall(
        "a all an and any anybody anyone are at be been by did do does first for from get gets got had has have how "
        "in into is it its of on our show somebody someone that the time to us was we were what when where which "
        "who whom why with"
    )
)
_ALIKE = (
    "bite bit bitten",
    "break broke broken",
    "buy bought purchase",
    "begin began begun",
    "catch caught",
    "choose chose chosen",
    "come came",
    "crush flatten squash squish",
    "die dying dead death",
    "draw drew drawn",
    "drive drove driven",
    "enemy foe monster baddie",
    "fall fell fallen",
    "fight fought",
    "find found",
    "flee fled",
    "give gave given",
    "go goes went gone",
    "hold held",
    "insane insanity mad madness crazy",
    "lay laid",
    "learn learnt",
    "leave left",
    "life lives",
    "lose lost loss loser",
    "meet met",
    "nemesis nemeses boss villain",
    "pay paid",
    "rise rose risen",
    "run ran",
    "send sent",
    "slay slew slain",
    "spend spent",
    "steal stole stolen",
    "strike struck",
    "swim swam swum",
    "take took taken",
    "throw threw thrown",
    "win won winner victory victorious",
    "beat beaten",
)
"""The forms that a stemmer cannot know, and words that players use for one another."""


def plain(text: str) -> str:
    """Without case, accents or the curly apostrophe that phones type."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_of(text: str) -> list[str]:
    return _WORD.findall(_POSSESSIVE.sub("", plain(text)))


def terms_of(text: str) -> tuple[str, ...]:
    """In order, without the words that say nothing."""
    return tuple(_term(word) for word in words_of(text) if word not in _FILLERS)


@lru_cache(maxsize=20_000)
def _term(word: str) -> str:
    stem = _stem(word)
    return _first_of_alike().get(stem, stem)


@lru_cache(maxsize=1)
def _first_of_alike() -> dict[str, str]:
    return {_stem(word): _stem(group.split()[0]) for group in _ALIKE for word in group.split()}


def _stem(word: str) -> str:
    # The package loads three dozen languages, which a process that never searches can do without.
    from snowballstemmer.english_stemmer import EnglishStemmer

    # A stemmer holds the word that it works on, so threads cannot share one.
    return str(EnglishStemmer().stemWord(word))
