"""Reads and writes the rows of one game's log."""

from collections.abc import Iterator, Sequence

from msgspec import Raw, Struct
from sqlalchemy import Connection, LargeBinary, bindparam, cast, func, insert, literal, select
from sqlalchemy.dialects.postgresql import aggregate_order_by

from events.chain import Link, decode_record
from events.fold.branches import Branch
from events.records import MoveMade, Record
from events.store.schema import records
from events.store.statements import Statement

_PAGE = 2_000
_FEW = 32

_of_game = records.c.game == bindparam("game")
_in_stretch = (
    _of_game,
    records.c.line == bindparam("line"),
    records.c.at.between(bindparam("first"), bindparam("last")),
)
_BODIES = Statement(select(records.c.body).where(*_in_stretch).order_by(records.c.at))
_place = records.c.events_from, records.c.events_length
_with_events = (*_in_stretch, func.coalesce(records.c.events_length, 1) > 0)
# SQLite keeps a subquery's order for `group_concat`, which takes none of its own before 3.44.
_parts = (
    select(func.substr(cast(records.c.body, LargeBinary), *_place).label("part"))
    .where(*_with_events)
    .order_by(records.c.at)
    .subquery()
)
_part = func.substr(func.convert_to(records.c.body, "UTF8"), *_place)
_EVENTS = {
    "sqlite": Statement(
        select(cast(func.group_concat(_parts.c.part), LargeBinary), func.count() - func.count(_parts.c.part))
    ),
    "postgresql": Statement(
        select(
            func.string_agg(_part, aggregate_order_by(literal(b","), records.c.at)),
            func.count() - func.count(records.c.events_from),
        ).where(*_with_events)
    ),
}
"""The events of a stretch with commas between, and how many of its rows do not say where theirs are."""
_MOVES = Statement(select(records.c.body, records.c.hash).where(*_in_stretch).order_by(records.c.at))
_LINKS = Statement(
    select(records.c.body, records.c.salt, records.c.hash)
    .where(_of_game, records.c.no.between(bindparam("first"), bindparam("last")))
    .order_by(records.c.no)
)
_SECRET = Statement(select(records.c.secret).where(_of_game, records.c.no == bindparam("no")))
_REQUEST = Statement(select(records.c.body).where(_of_game, records.c.request == bindparam("request")))
_INSERT = Statement(insert(records))


class NewRecord(Struct, frozen=True):
    """A record on its way into the log, with what is kept beside it, outside its hash."""

    record: Record
    link: Link
    line: int | None = None
    secret: bytes | None = None
    """The seed that the record commits to."""
    request: str | None = None
    """Stands for the request that made it, so that a repeat can be told."""

    def events_place(self) -> tuple[int | None, int | None]:
        """Of what stands between the brackets of a move's events: its first byte, counted from 1, and its length."""
        if isinstance(move := self.record.entry, MoveMade):
            events = bytes(move.events)[1:-1].strip()
            if start := self.link.body.encode().find(events) + 1:
                return start, len(events)
        return None, None


class StoredMove(Struct, frozen=True):
    record: Record
    move: MoveMade
    hash: str


class Log:
    def __init__(self, connection: Connection, game_id: str) -> None:
        self.connection = connection
        self.game_id = game_id

    def write(self, rows: Sequence[NewRecord]) -> None:
        values = [
            {
                "game": self.game_id,
                "no": row.record.no,
                "kind": row.record.entry.__struct_config__.tag,
                "line": row.line,
                "at": row.record.entry.at if isinstance(row.record.entry, MoveMade) else None,
                "request": row.request,
                "secret": row.secret and row.secret.hex(),
                "salt": row.link.salt,
                "hash": row.link.hash,
                "body": row.link.body,
                "events_from": start,
                "events_length": length,
            }
            for row, (start, length) in zip(rows, map(NewRecord.events_place, rows), strict=True)
        ]
        _INSERT.write(self.connection, *values)

    def links(self, last: int | None = None) -> Iterator[Link]:
        """Every record up to number `last`, a page at a time."""
        first = 0
        while last is None or first <= last:
            end = first + _PAGE - 1 if last is None else min(last, first + _PAGE - 1)
            page = _LINKS.rows(self.connection, {"game": self.game_id, "first": first, "last": end})
            yield from (Link(*row) for row in page)
            if len(page) < _PAGE:
                return
            first = end + 1

    def records(self, last: int | None = None) -> Iterator[tuple[Record, str]]:
        return ((decode_record(link.body), link.hash) for link in self.links(last))

    def newest(self, last: int, count: int) -> list[Record]:
        """Record `last` and those just before it, the newest first."""
        page = _LINKS.rows(self.connection, {"game": self.game_id, "first": last - count + 1, "last": last})
        return [decode_record(body) for body, _, _ in reversed(page)]

    def bodies(self, branch: Branch, first: int, last: int) -> list[str]:
        """The stored text of a branch's moves `first` to `last`."""
        return [body for place in self._places(branch, first, last) for (body,) in _BODIES.rows(self.connection, place)]

    def events(self, branch: Branch, first: int, last: int) -> Raw | None:
        """The events of those moves, as one list. None if a row does not say where its own are."""
        query, found = _EVENTS[self.connection.dialect.name], []
        for place in self._places(branch, first, last):
            ((events, unplaced),) = query.rows(self.connection, place)
            if unplaced:
                return None
            found.append(events)
        return Raw(b"[%b]" % b",".join(filter(None, found)))

    def moves(self, branch: Branch, first: int, last: int) -> Iterator[StoredMove]:
        for place in self._places(branch, first, last):
            for body, link_hash in _MOVES.rows(self.connection, place):
                record = decode_record(body)
                assert isinstance(record.entry, MoveMade)
                yield StoredMove(record, record.entry, link_hash)

    def backwards(self, branch: Branch, first: int, last: int) -> Iterator[StoredMove]:
        """From `last` down to `first`, a few at a time, for a reader who may stop early."""
        for end in range(last, first - 1, -_FEW):
            yield from reversed(list(self.moves(branch, max(first, end - _FEW + 1), end)))

    def move(self, branch: Branch, at: int) -> StoredMove:
        return next(self.moves(branch, at, at))

    def secret(self, no: int) -> bytes | None:
        secret = _SECRET.value(self.connection, {"game": self.game_id, "no": no})
        return None if secret is None else bytes.fromhex(secret)

    def made_by(self, request: str) -> Record | None:
        body = _REQUEST.value(self.connection, {"game": self.game_id, "request": request})
        return None if body is None else decode_record(body)

    def _places(self, branch: Branch, first: int, last: int) -> Iterator[dict[str, str | int]]:
        for line, start, end in branch.stretches(first, last):
            for page in range(start, end + 1, _PAGE):
                yield {"game": self.game_id, "line": line, "first": page, "last": min(end, page + _PAGE - 1)}
