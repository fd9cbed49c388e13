"""One game's changes as server-sent events: one for each record, whose number is its id."""

import re
import time
from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from events.codec import encode
from events.fold.game import Game
from events.store.changes import RecordMark, read_changes
from service.adapters import change_feed
from service.adapters.database import DatabaseDown, connection, db
from service.adapters.models import ChatMessage, Token
from service.errors import Invalid, NotSignedIn, Refusal
from service.people.players import hashed
from service.play.table import visible
from service.text import is_key

HEARTBEAT_SECONDS = 15
LIFETIME_SECONDS = 30 * 60
"""A stream then ends and its reader comes back, so that none is held for ever by a reader who has vanished."""

_AT_ONCE = 500
_TOKENS = select(func.count()).where(Token.hash == bindparam("token")).scalar_subquery()
_TOKENS_AND_CHAT = select(_TOKENS, func.max(ChatMessage.id), func.count(ChatMessage.id)).where(
    ChatMessage.game_id == bindparam("game")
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
        game, self._chat, _ = self._standing(connection(), 0, -1)
        if after and not re.fullmatch(r"-1|[0-9]{1,9}", after):
            raise Invalid("Last-Event-ID is not the id of an event of this stream.", "after")
        self._engine = db.engine
        self._is_gone = is_gone or (lambda: False)
        self._seen = min(int(after), game.last) if after else game.last
        self._hub = change_feed.hub()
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
        with self._engine.connect() as reading:
            game, chat, unseen = self._standing(reading, self._seen + 1, self._seen + _AT_ONCE)
        events = []
        for no, kind, at in unseen:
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

    def _standing(self, reading: Connection, first: int, last: int) -> tuple[Game, tuple[Any, ...], list[RecordMark]]:
        """The game, its chat's mark, and some records. It is refused once the reader may no longer look."""
        found, marks = read_changes(reading, self._game_id, first, last) if is_key(self._game_id) else (None, [])
        game = visible(found, self._caller, reading)
        tokens, *chat = reading.execute(_TOKENS_AND_CHAT, {"game": game.id, "token": self._token or ""}).one()
        if self._token and not tokens:
            raise NotSignedIn("The token has been revoked.")
        return game, tuple(chat), marks
