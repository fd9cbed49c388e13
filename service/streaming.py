"""One game's changes as server-sent events: one for each record, whose number is its id."""

import re
import time
from collections.abc import Callable, Iterator

from flask import Flask, current_app
from sqlalchemy import bindparam, func, select

from events.codec import encode
from events.schema import records
from service import live
from service.database import DatabaseDown, connection, db
from service.errors import Invalid, Refusal
from service.models import ChatMessage
from service.table import open_table

HEARTBEAT_SECONDS = 15
LIFETIME_SECONDS = 30 * 60
"""A stream then ends and its reader comes back, so that a revoked token stops following."""

_AT_ONCE = 500
_AFTER = (
    select(records.c.no, records.c.kind, records.c.at)
    .where(records.c.game == bindparam("game"), records.c.no > bindparam("after"))
    .order_by(records.c.no)
    .limit(_AT_ONCE)
)
_NEWEST_CHAT = select(func.max(ChatMessage.id)).where(ChatMessage.game_id == bindparam("game"))


class Stream:
    """It holds no database connection while it waits. Whoever opens it must `close` it."""

    def __init__(
        self, game_id: str, caller: str | None, address: str, after: str | None, is_gone: Callable[[], bool] | None
    ) -> None:
        """`after` is the last event's id; with none, the stream starts now. `is_gone` asks if the reader left."""
        game = open_table(game_id, caller).game
        if after and not re.fullmatch(r"-1|[0-9]{1,9}", after):
            raise Invalid("Last-Event-ID is not the id of an event of this stream.", "after")
        self._app: Flask = current_app._get_current_object()  # type: ignore[attr-defined]
        self._game_id, self._caller, self._is_gone = game_id, caller, is_gone
        self._seen = min(int(after), game.last) if after else game.last
        self._chat = db.session.scalar(_NEWEST_CHAT, {"game": game_id})
        self._hub = live.hub()
        self._follower = self._hub.follow(game_id, caller or address)

    def close(self) -> None:
        self._hub.leave(self._follower)

    def __iter__(self) -> Iterator[bytes]:
        yield b": following\nretry: 2000\n\n"
        end = time.monotonic() + LIFETIME_SECONDS
        woken = True
        while not self._hub.closed and time.monotonic() < end and not (self._is_gone and self._is_gone()):
            if woken:
                self._follower.woken.clear()
                try:
                    news = self._news()
                except (Refusal, *DatabaseDown):
                    return
                if news:
                    yield news
            else:
                yield b": still here\n\n"
            woken = self._wait()

    def _wait(self) -> bool:
        if self._is_gone is None:
            return self._follower.woken.wait(HEARTBEAT_SECONDS)
        return any(self._follower.woken.wait(1) or self._is_gone() for _ in range(HEARTBEAT_SECONDS))

    def _news(self) -> bytes:
        with self._app.app_context():
            game, events = open_table(self._game_id, self._caller).game, []
            if game.last > self._seen:
                for no, kind, at in connection().execute(_AFTER, {"game": game.id, "after": self._seen}).all():
                    events.append(b"id: %d\ndata: %s\n\n" % (no, encode({"version": no, "kind": kind, "at": at})))
                    self._seen = no
                if game.last > self._seen:
                    self._follower.woken.set()
            if self._caller in game.members:
                chat = connection().scalar(_NEWEST_CHAT, {"game": game.id})
                if chat is not None and chat != self._chat:
                    events.append(b"event: chat\ndata: %s\n\n" % encode({"id": chat}))
                self._chat = chat
        return b"".join(events)
