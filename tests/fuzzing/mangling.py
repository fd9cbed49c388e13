"""Seeded damage to bytes, text and JSON, and a list of the crashes that it causes."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from tests.support.forging import ODD_VALUES

ODD_WORDS = [
    *("", " ", "0", "-1", "1.5", "1e9", "999999999", "9" * 5_000, "²", "٣", "½", "nan", "yes", "null", "~", "é" * 300),
    *("[]", "{}", "[", "{a: b}", "[[1]]", "*a", "&a", "!!binary", "? ", "<<", "2001-02-30", '"', '"\\ud800"', '"\\0"'),
    *(",", ";", ":", "-", "(", "%s", "{0}", "=1+1", "\n", "\t", "\0", "\u202e"),
]


def mangled_bytes(data: bytes, rng: Random) -> bytes:
    start = rng.randrange(len(data) + 1)
    end, other = start + rng.choice([1, 1, 2, 8, 200]), rng.randrange(len(data) + 1)
    middle = rng.choice([b"", rng.randbytes(end - start), b"\xff" * 4, data[other : other + 40], b"[" * 5_000])
    return data[:start] if rng.random() < 0.1 else data[:start] + middle + data[end:]


def mangled_text(text: str, rng: Random) -> str:
    """One word, cell or line is dropped, doubled, or replaced by an odd one or by another of the text's own."""
    pattern = rng.choice([r"\w+", r"\d+", r"[^,\n]+", r"(?<=: ).+", r".+\n", r"(?s)(?<=\n).+"])
    if not (parts := list(re.finditer(pattern, text))):
        return mangled_text(text, rng) if text.strip() else rng.choice(ODD_WORDS)
    part, other = rng.choice(parts), rng.choice(parts)[0]
    new = rng.choice(["", part[0] * 2, other, other, str(rng.randrange(30)), *rng.sample(ODD_WORDS, 3)])
    return text[: part.start()] + new + text[part.end() :]


def mangle_json(value, rng: Random) -> None:
    """One value at any depth is dropped, nudged, or replaced by an odd one or by another from under the same key."""
    places = list(_places(value))
    holder, key = rng.choice(places)
    match rng.randrange(5):
        case 0:
            del holder[key]
        case 1 if type(holder[key]) is int:
            holder[key] += rng.choice([-1, 1, 7])
        case 1 | 2 | 3:
            holder[key] = rng.choice(
                [other[key] for other, name in places if name == key and _is_plain(other[key])] or [0]
            )
        case _:
            holder[key] = rng.choice(ODD_VALUES)


def _is_plain(value) -> bool:
    return not isinstance(value, dict | list)


def _places(value):
    for key in value if isinstance(value, dict) else range(min(len(value), 8)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


class Crashes(dict):
    """The first crash at each line of code, so that one run tells of them all."""

    @contextmanager
    def noted(self, what: object) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            told = "".join(traceback.format_exception(error, limit=-5, chain=False))
            self.setdefault((last.filename, last.lineno), f"{str(what)[:600]}\n{told[:3_000]}")

    def check(self) -> None:
        assert not self, "\n".join(self.values())
