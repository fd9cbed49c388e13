"""Invites that are meant for one player, who sees the game in their lists and needs no link."""

from sqlalchemy import Connection, Select, select

from events.fold.game import Game
from service.adapters.database import db
from service.adapters.models import Invite


def invites_for(player: str | None, game_id: str, *, declined_too: bool = False) -> list[Invite]:
    """Those that are still open, by seat."""
    found = db.session.scalars(_open_to(player).where(Invite.game_id == game_id).order_by(Invite.seat))
    return [invite for invite in found if declined_too or not invite.declined]


def is_invited(reading: Connection, player: str | None, game_id: str) -> bool:
    return reading.execute(_open_to(player).where(Invite.game_id == game_id, ~Invite.declined)).first() is not None


def games_inviting(player: str) -> set[str]:
    return {invite.game_id for invite in db.session.scalars(_open_to(player)) if not invite.declined}


def addressed_invites(game: Game) -> list[Invite]:
    """The unused ones, declined or not. A game with no open seat has none, and costs no query."""
    if all(seat.kind != "open" for seat in game.seats):
        return []
    unused = select(Invite).where(Invite.game_id == game.id, Invite.taken_by.is_(None))
    return list(db.session.scalars(unused.where(Invite.meant_for.is_not(None))))


def _open_to(player: str | None) -> Select[Invite]:
    return select(Invite).where(Invite.meant_for == (player or ""), Invite.taken_by.is_(None))
