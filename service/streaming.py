"""One game's changes as server-sent events: one for each record, whose number is its id."""

import re
import time
from collections.abc import Callable, Iterator

from flask import Flask, current_app
from sqlalchemy import bindparam, func, select

from events.codec import encode
from events.schema import records
from events.statements import Statement
from service import live
from service.database import DatabaseDown, connection
from service.errors import Invalid, NotSignedIn, Refusal
from service.models import ChatMessage, Token
from service.players import hashed
from service.table import open_table

HEARTBEAT_SECONDS = 15
LIFETIME_SECONDS = 30 * 60
"""A stream then ends and its reader comes back, so that none is held for ever by a reader who has vanished."""

_LOOK_FOR_READER_SECONDS = 1
_AT_ONCE = 500
_AFTER = Statement(
    select(records.c.no, records.c.kind, records.c.at)
    .where(records.c.game == bindparam("game"), records.c.no > bindparam("after"))
    .order_by(records.c.no)
    .limit(_AT_ONCE)
)
_CHAT = Statement(select(func.max(ChatMessage.id), func.count()).where(ChatMessage.game_id == bindparam("game")))
_TOKEN = Statement(select(Token.id).where(Token.hash == bindparam("hash")))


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
        game = open_table(game_id, caller).game
        if after and not re.fullmatch(r"-1|[0-9]{1,9}", after):
            raise Invalid("Last-Event-ID is not the id of an event of this stream.", "after")
        self._app: Flask = current_app._get_current_object()  # type: ignore[attr-defined]
        self._game_id, self._caller, self._is_gone = game_id, caller, is_gone or (lambda: False)
        self._token = token and hashed(token)
        self._seen = min(int(after), game.last) if after else game.last
        (self._chat,) = _CHAT.rows(connection(), {"game": game_id})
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
            woken = self._follower.woken.wait(_LOOK_FOR_READER_SECONDS)

    def _news(self) -> bytes:
        with self._app.app_context():
            if self._token and _TOKEN.value(connection(), {"hash": self._token}) is None:
                raise NotSignedIn("The token has been revoked.")
            game, events = open_table(self._game_id, self._caller).game, []
            if game.last > self._seen:
                for no, kind, at in _AFTER.rows(connection(), {"game": game.id, "after": self._seen}):
                    events.append(b"id: %d\ndata: %s\n\n" % (no, encode({"version": no, "kind": kind, "at": at})))
                    self._seen = no
                if game.last > self._seen:
                    self._follower.woken.set()
            self._follower.last, self._follower.chat = self._seen, None
            if self._caller in game.members:
                (chat,) = _CHAT.rows(connection(), {"game": game.id})
                if chat != self._chat:
                    events.append(b"event: chat\ndata: %s\n\n" % encode({"id": chat[0]}))
                self._follower.chat = self._chat = chat
        return b"".join(events)
