"""A part of a query that release 0.2 offered."""

from sqlalchemy import func, select

from events.store.schema import games
from service.adapters.models import ChatMessage

CHAT = [
    select(sum_up(ChatMessage.id)).where(ChatMessage.game_id == games.c.id).scalar_subquery()
    for sum_up in (func.max, func.count)
]
