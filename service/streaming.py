"""One game's changes as server-sent events: one for each record, whose number is its id."""

import re
import time
from collections.abc import Callable, Iterator

from sqlalchemy import Connection, bindparam, func, select

from events.codec import encode
from events.game import Game
from events.projections import decode_game
from events.schema import games, records
from events.statements import Statement
from service import live
from service.database import DatabaseDown, autocommitting, connection, db
from service.errors import Invalid, NotSignedIn, Refusal
from service.models import Token
from service.players import hashed
from service.table import open_table, visible

HEARTBEAT_SECONDS = 15
LIFETIME_SECONDS = 30 * 60
"""A stream then ends and its reader comes back, so that none is held for ever by a reader who has vanished."""

_AT_ONCE = 500
_TOKENS = select(func.count()).where(Token.hash == bindparam("token")).scalar_subquery()
_STANDING = Statement(select(games.c.summary, _TOKENS, *live.CHAT).where(games.c.id == bindparam("game")))
_AFTER = Statement(
    select(records.c.no, records.c.kind, records.c.at)
    .where(records.c.game == bindparam("game"), records.c.no > bindparam("after"))
    .order_by(records.c.no)
    .limit(_AT_ONCE)
)


class Stream:
    """It holds no database connection while it waits. Whoever opens it must `close` it."""

    def __init__(
        self,
        game_id: str,
        caller: str | None,
        address: str,
        after: str | None,
        is_gone: Callable[[], bool] | None,
        token: str | None = None,
    ) -> None:
        """`after` is the last event's id; with none, the stream starts now. `is_gone` asks if the reader left."""
        self._game_id, self._caller, self._token = game_id, caller, token and hashed(token)
        game, self._chat = open_table(game_id, caller).game, self._standing(connection())[1]
        if after and not re.fullmatch(r"-1|[0-9]{1,9}", after):
            raise Invalid("Last-Event-ID is not the id of an event of this stream.", "after")
        self._engine = autocommitting(db.engine)
        self._is_gone = is_gone or (lambda: False)
        self._seen = min(int(after), game.last) if after else game.last
        self._hub = live.hub()
        self._follower = self._hub.follow(game_id, caller or address)

    def close(self) -> None:
        self._hub.leave(self._follower)

    def __iter__(self) -> Iterator[bytes]:
        yield b": following\nretry: 2000\n\n"
        began = spoke = time.monotonic()
        woken = True
        while not self._hub.closed and time.monotonic() < began + LIFETIME_SECONDS and not self._is_gone():
            news = b""
            if woken:
                self._follower.woken.clear()
                try:
                    news = self._news()
                except (Refusal, *DatabaseDown):
                    return
            if news or time.monotonic() >= spoke + HEARTBEAT_SECONDS:
                yield news or b": still here\n\n"
                spoke = time.monotonic()
            woken = self._follower.woken.wait(self._hub.looks_for_reader_every)

    def _news(self) -> bytes:
        """Outside any transaction, which on PostgreSQL would double its round trips."""
        with self._engine.connect() as reading:
            (game, chat), events = self._standing(reading), []
            after = {"game": game.id, "after": self._seen}
            for no, kind, at in _AFTER.rows(reading, after) if game.last > self._seen else ():
                events.append(b"id: %d\ndata: %s\n\n" % (no, encode({"version": no, "kind": kind, "at": at})))
                self._seen = no
        if game.last > self._seen:
            self._follower.woken.set()
        self._follower.last, self._follower.chat = self._seen, None
        if self._caller in game.members:
            if chat != self._chat:
                events.append(b"event: chat\ndata: %s\n\n" % encode({"id": chat[0]}))
            self._follower.chat = self._chat = chat
        return b"".join(events)

    def _standing(self, reading: Connection) -> tuple[Game, tuple[int | None, ...]]:
        """The game, and its newest message with their count. It is refused once the reader may no longer look."""
        found = _STANDING.rows(reading, {"game": self._game_id, "token": self._token or ""})
        summary, tokens, *chat = found[0] if found else (None, 0)
        if self._token and not tokens:
            raise NotSignedIn("The token has been revoked.")
        return visible(summary and decode_game(summary), self._caller), tuple(chat)
