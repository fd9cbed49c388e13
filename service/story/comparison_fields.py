"""Every field in which two views differ, for programs."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct


class Difference(Struct):
    path: str
    """Where in the view, such as `heroes.0.wounds`."""
    a: Any
    b: Any
    text: str


class Differ:
    def __init__(self, decor: frozenset[str]) -> None:
        self.decor = decor

    def between(self, a: Any, b: Any, path: tuple[str, ...], words: tuple[str, ...]) -> Iterator[Difference]:
        if a == b or (a, b) in ((None, []), ([], None)):
            return
        if isinstance(a, dict) and isinstance(b, dict) and a.get("name") == b.get("name"):
            for key in a | b:
                if key not in self.decor and ".".join(("", *path, key)) not in self.decor:
                    yield from self.between(a.get(key), b.get(key), (*path, key), (*words, key.replace("_", " ")))
        elif isinstance(a, list) and isinstance(b, list):
            yield from self._lists(a, b, path, words)
        else:
            yield _difference(path, words, a, b, f"{_said(a)} → {_said(b)}")

    def _lists(self, a: list[Any], b: list[Any], path: tuple[str, ...], words: tuple[str, ...]) -> Iterator[Difference]:
        if len(a) == len(b) and not any(isinstance(item, str) or _name(item) for item in a + b):
            for place, pair in enumerate(zip(a, b, strict=True)):
                yield from self.between(*pair, (*path, str(place)), (*words, str(place + 1)))
            return
        first, second = _keyed(a), _keyed(b)
        gone = [_said(item) for key, (_, item) in first.items() if key not in second]
        new = [_said(item) for key, (_, item) in second.items() if key not in first]
        if gone or new:
            parts = [f"{verb} {_listed(names)}" for verb, names in (("without", gone), ("with", new)) if names]
            yield _difference(path, words, a, b, "; ".join(parts))
        for key, (place, item) in first.items():
            if key in second:
                yield from self.between(item, second[key][1], (*path, str(place)), (*words[:-1], _said(item)))


def _keyed(items: list[Any]) -> dict[tuple[str, int], tuple[int, Any]]:
    """Each item under its name, and its count among those that share the name."""
    seen: Counter[str] = Counter()
    keyed = {}
    for place, item in enumerate(items):
        name = _name(item) or repr(item)
        seen[name] += 1
        keyed[name, seen[name]] = place, item
    return keyed


def _name(item: Any) -> str | None:
    if not isinstance(item, dict):
        return None
    if item.get("facedown"):
        return "a face-down card"
    if item.get("name") or item.get("id"):
        return str(item.get("name") or item["id"])
    if isinstance(item.get("text"), str) and item["text"]:
        return f"“{item['text'].rstrip('.')}”"
    return f"seat {item['seat'] + 1}" if isinstance(item.get("seat"), int) else None


def _said(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return _name(value) or "something"
    if isinstance(value, list):
        return _listed([_said(item) for item in value]) or "none"
    return "none" if value in (None, "") else str(value)


def _listed(names: list[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items())


def _difference(path: tuple[str, ...], words: tuple[str, ...], a: Any, b: Any, change: str) -> Difference:
    what = ", ".join(words)
    return Difference(".".join(path), a, b, f"{what[:1].upper()}{what[1:]}: {change}")
