"""Stores content packs under the hash of their content, for as long as a record names them."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, delete, exists, select
from sqlalchemy.dialects import postgresql, sqlite

from domain.kernel.event import P, S
from events.codec import Codec
from events.records import AskPack, GameCreated, MoveMade, Proposed, Record
from events.store.schema import packs, records


def pack_hash(body: str) -> str:
    return sha256(body.encode()).hexdigest()


def packs_named(log: Iterable[Record]) -> set[str]:
    """The hashes of the packs that records play with or propose."""
    entries = (record.entry.ask if isinstance(record.entry, Proposed) else record.entry for record in log)
    return {entry.pack for entry in entries if isinstance(entry, GameCreated | MoveMade | AskPack) and entry.pack}


def store_pack(connection: Connection, body: str) -> str:
    insert = postgresql.insert if connection.dialect.name == "postgresql" else sqlite.insert
    connection.execute(insert(packs).values(hash=pack_hash(body), body=body).on_conflict_do_nothing())
    return pack_hash(body)


def forget_unused(connection: Connection, hashes: Iterable[str]) -> None:
    """After a purge, remove those of a game's packs that no other game has."""
    if connection.dialect.name == "postgresql":
        # A game that is just starting has found its pack stored, but its records cannot be seen until it commits.
        connection.exec_driver_sql("LOCK TABLE packs IN EXCLUSIVE MODE")
    for content_hash in hashes:
        named = exists().where(records.c.body.contains(content_hash))
        connection.execute(delete(packs).where(packs.c.hash == content_hash, ~named))


def pack_body(connection: Connection, content_hash: str) -> str:
    body: str = connection.execute(select(packs.c.body).where(packs.c.hash == content_hash)).scalar_one()
    return body


def load_pack(connection: Connection, codec: Codec[S, P], content_hash: str) -> P:
    held = _holder(codec, content_hash)
    if not held:
        held.append(codec.pack(pack_body(connection, content_hash)))
    pack: P = held[0]
    return pack


@lru_cache(maxsize=32)
def _holder(codec: Codec[Any, Any], content_hash: str) -> list[Any]:
    """A place for one decoded pack. The connection that fills it must stay out of the cache's key."""
    return []
