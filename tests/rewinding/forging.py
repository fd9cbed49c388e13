"""Writes export files by the documented format alone, so that a forged one has all its hashes right."""

import json
from hashlib import sha256

FIRST_RECORD_LINE = 4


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


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
