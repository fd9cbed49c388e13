"""The hash chain that ties each record to all before it."""

import os
from hashlib import sha256

import msgspec

from events.records import Record

_encode = msgspec.json.Encoder().encode
decode_record = msgspec.json.Decoder(Record).decode


class Link(msgspec.Struct, frozen=True):
    """A record as it is stored and hashed."""

    body: str
    salt: str
    """Secret until exported, so that a sealed move cannot be guessed from its hash."""
    hash: str


def link_hash(previous: str, salt: str, body: str) -> str:
    return sha256(f"{previous}{salt}{body}".encode()).hexdigest()


def seal(record: Record, previous: str) -> Link:
    body, salt = _encode(record).decode(), os.urandom(16).hex()
    return Link(body, salt, link_hash(previous, salt, body))
