"""Warhammer Quest's kept exports fold into the states that release 0.2 made of them, after every event.

`kept/0.2/states.json.gz` was written by running this file on that release's code. It lists the fields that each struct
had then, and only those are compared, so a later release may add more.
"""

import gzip
import json
from hashlib import sha256
from pathlib import Path

import pytest
from msgspec import Raw, Struct

from domain.games import RULESETS
from domain.kernel.event import fold
from events.codec import codec_of

KEPT = Path(__file__).with_name("kept")
STATES = KEPT / "0.2" / "states.json.gz"
EXPORTS = [file.relative_to(KEPT).as_posix() for file in sorted(KEPT.glob("0.[12]/warhammer-quest-*.jsonl.gz"))]
RULESET = RULESETS["warhammer-quest"]


def plain(value, fields):
    """A struct that `fields` does not list is added to it."""
    if isinstance(value, Struct):
        names = fields.setdefault(type(value).__name__, value.__struct_fields__)
        return {name: plain(getattr(value, name), fields) for name in names}
    return [plain(one, fields) for one in value] if isinstance(value, tuple) else value


def digests(export, fields):
    """By the number of each move's record, on every branch: one digest of the states after each of its events."""
    states, found = {None: RULESET.blank}, {}
    for line in gzip.decompress((KEPT / export).read_bytes()).splitlines():
        record = json.loads(line).get("record")
        if record and (move := record["entry"])["type"] == "MoveMade":
            state, digest = states[move["parent"]], sha256()
            for event in codec_of(RULESET).events(Raw(json.dumps(move["events"]))):
                state = fold(state, [event])
                digest.update(json.dumps(plain(state, fields)).encode())
            states[record["no"]] = state
            found[str(record["no"])] = digest.hexdigest()[:12]
    return found


@pytest.mark.parametrize("export", EXPORTS)
def test_every_state_is_as_it_was(export):
    kept = json.loads(gzip.decompress(STATES.read_bytes()))

    assert digests(export, kept["fields"]) == kept["digests"][export]


if __name__ == "__main__":
    listed = {}
    made = {"digests": {export: digests(export, listed) for export in EXPORTS}, "fields": listed}
    with STATES.open("xb") as file:
        file.write(gzip.compress(json.dumps(made).encode(), mtime=0))
