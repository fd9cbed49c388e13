"""Finds the people whom a chat message names, and calls them."""

import re
from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import select

from service.adapters.database import db, now
from service.adapters.models import Call, ChatMessage
from service.people import outbox
from service.people.outbox import Kind
from service.play.table import Table
from service.settings import current_settings


def named_in(text: str, names: Mapping[str, str]) -> set[str]:
    """By their whole name, or by `@` and its first word. "Ana Maria" does not name Ana."""
    ways: dict[str, set[str]] = {}
    for player, name in names.items():
        ways.setdefault(name.casefold(), set()).add(player)
    for player, name in names.items():
        if (first := name.casefold().partition(" ")[0]) not in ways:
            ways.setdefault(f"@{first}", set()).add(player)
    # A longer name must get the first try, with or without an `@` before it.
    longest_first = sorted(ways, key=lambda way: len(way.lstrip("@")), reverse=True)
    pattern = "|".join(f"@?({re.escape(way)})" for way in longest_first)
    found = re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text.casefold())
    return {player for match in found for player in ways.get("".join(match.groups("")), ())}


def call_the_named(table: Table, message: ChatMessage) -> None:
    """It waits for the notice delay, and stands for all that name the player meanwhile. The caller commits."""
    game_id = table.game.id
    named = named_in(message.text, table.names(table.game.members)) - {message.player_id}
    if not named:
        return
    unsent = select(Call.player_id).where(Call.game_id == game_id, Call.kind == Kind.MENTION, Call.due.is_not(None))
    due = now() + timedelta(seconds=current_settings().notice_delay)
    db.session.flush()
    for player, _ in outbox.recipients(game_id, named - set(db.session.scalars(unsent))):
        outbox.add(game_id, player, False, Kind.MENTION, f"chat {message.id}", due)
