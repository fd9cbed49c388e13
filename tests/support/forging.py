"""Writes export files by the documented format alone, so that a forged one has all its hashes right."""

import json
from hashlib import sha256
from random import Random

from tests.support.calls import branches, read, views

FIRST_RECORD_LINE = 4
ODD_VALUES = [None, -1, 0, 1, 3, 2**70, "", "\0", "x" * 300, True, [], {}, 0.5]


def compact(value) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


class Forgery:
    def __init__(self, content: bytes) -> None:
        self.header, people, pack, *records, _ = map(json.loads, content.splitlines())
        self.people, self.packs = people["people"], [pack["pack"]]
        self.records = [line["record"] for line in records]
        self.salts = [line["salt"] for line in records]

    def entry(self, no: int):
        return self.records[no]["entry"]

    def append(self, by=None, **entry) -> None:
        self.records.append({"no": len(self.records), "time": self.records[-1]["time"], "by": by, "entry": entry})
        self.salts.append("0" * 32)

    def sealed(self) -> bytes:
        lines, head = [self.header, {"people": self.people, "hash": _hash(compact(self.people))}], ""
        lines += [{"pack": pack, "hash": _hash(compact(pack))} for pack in self.packs]
        for record, salt in zip(self.records, self.salts, strict=False):
            head = _hash(head + salt + compact(record))
            lines.append({"record": record, "salt": salt, "hash": head})
        lines.append({"end": {"records": len(self.records)}, "hash": head})
        return "".join(compact(line) + "\n" for line in lines).encode()


def upload_forgeries(guest, content: bytes, count: int) -> set[int]:
    """Each has one odd value somewhere. One that is taken must open at every moment. Gives the statuses met."""
    rng, statuses = Random(3), set()
    for _ in range(count):
        file = Forgery(content)
        holder, key = rng.choice([place for record in file.records for place in _places(record)])
        holder[key] = rng.choice(ODD_VALUES)
        response = guest.post("/imports", content=file.sealed())
        statuses.add(response.status_code)
        if response.status_code == 201:
            copy = response.json()
            assert read(guest, copy, "audit")["ok"]
            for name in branches(guest, copy, all=True):
                assert len(guest.history(copy, branch=name)) == len(views(guest, copy | {"branch": name}))
    return statuses


def _places(value):
    """Every key of a JSON value, at any depth, with what holds it."""
    for key in value if isinstance(value, dict) else range(min(len(value), 6)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
