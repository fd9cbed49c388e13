"""Guesses the code page of text that is not Unicode, by which one gives words that somebody might have typed."""

import re
from contextlib import suppress

from charset_normalizer import from_bytes

_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "áàâãçéêíóôõú", "àèéìòù", "åäöæøé", "áéíóúýðþæö")
_CENTRAL = ("áčďéěíňóřšťúůýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "áäčďéíĺľňóôŕšťúýž", "ăâîşţ")
_LATIN = {"cp1252": (0.0, _WESTERN), "mac_roman": (0.5, _WESTERN), "cp1250": (1.2, _CENTRAL), "cp850": (1.4, _WESTERN)}
"""Each with a handicap for being rarer, and the accented letters of the languages that it serves."""
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp932", "gb18030", "cp949"]
_SAMPLE_BYTES = 20_000

_CAPITAL = "[A-ZÀ-ÖØ-ÞŒŠŽŸ]"
_ODD = re.compile(
    "|".join(
        (
            r"[^\w\x00-\x7f\xa0’“”–—…«»°×€£©®™•·¡¿→\u2018\u201e]|[ƒªº\u02c6\u02c7\ufb01\ufb02Ωπµ¹²³¼½¾]",
            r"(?<=[^\W\d])[“”«»°€£©®™•·¡¿\u2018\u201e](?=[^\W\d])",
            # Where a Mac has ñ and ó, Windows has dashes.
            r"(?<=[aeiou])–(?=[aeiou])|(?<=[a-z])—(?=n\b)",
            r"(?<=[^\W\d])[¡¿£€•\u201e]",
            rf"(?<=[a-zß-ÿ])(?![A-Z]){_CAPITAL}|(?<={_CAPITAL})(?![A-Z]){_CAPITAL}(?=[a-z])",
            r"(?<!\S)[Ð-Õ](?!\S)",
            r"[^\x00-\x7f]{4}",
        )
    )
)
_ODDITY = 3


def guess_code_page(data: bytes) -> str | None:
    # A table is mostly ASCII, which would drown the few words that tell code pages apart.
    words = dict.fromkeys(word for word in re.split(rb"[\s,;\"]+", data) if not word.isascii())
    telling = b" ".join(words)[:_SAMPLE_BYTES]
    readings = {}
    for code_page in _LATIN:
        with suppress(UnicodeError):
            data.decode(code_page)
            readings[code_page] = telling.decode(code_page)
    best = min(readings, key=lambda code_page: _strangeness(readings[code_page], *_LATIN[code_page]))
    if _ODD.search(readings[best]) and sum(byte > 127 for byte in telling) > len(telling) / 2:
        whole = b" ".join(list(words)[:1_000])
        other = from_bytes(whole, cp_isolation=_OTHER_SCRIPTS).best()
        return other.encoding if other else None
    return best


def _strangeness(text: str, handicap: float, alphabets: tuple[str, ...]) -> float:
    letters = {letter for letter in text.lower() if letter.isalpha() and not letter.isascii()}
    mixed = min(len(letters.difference(alphabet)) for alphabet in alphabets)
    unheard_of = len(letters.difference(*alphabets))
    return handicap + mixed + unheard_of + _ODDITY * len(_ODD.findall(text))
