"""People, and the tokens that sign them in."""

import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import Literal

from sqlalchemy import bindparam, select

from service import limits
from service.database import db
from service.errors import Invalid, NotFound
from service.models import Player, Token
from service.text import one_line

TokenKind = Literal["api", "browser"]

FORMER_PLAYER = "A former player"

_BY_TOKEN = select(Player).join(Token).where(Token.hash == bindparam("hash"), Token.kind == bindparam("kind"))
_NAMES = select(Player.id, Player.name).where(Player.id.in_(bindparam("ids", expanding=True)))


def create_guest(name: str, kind: TokenKind) -> tuple[Player, str]:
    """A new player, and the token that signs them in."""
    player = Player(name=one_line(name, "name", limits.NAME_LENGTH))
    db.session.add(player)
    db.session.flush()
    return player, issue_token(player, kind)


def issue_token(player: Player, kind: TokenKind) -> str:
    token = secrets.token_urlsafe(32)
    db.session.add(Token(hash=_hashed(token), player_id=player.id, kind=kind))
    db.session.commit()
    return token


def player_with(token: str, kind: TokenKind) -> Player | None:
    return db.session.scalar(_BY_TOKEN, {"hash": _hashed(token), "kind": kind})


def player_called(name: str) -> Player:
    """For the operator, who may know a player's id or only their name."""
    found = db.session.scalars(select(Player).where((Player.id == name) | (Player.name == name)).limit(10)).all()
    if not found:
        raise NotFound(f"No player has the id or name “{name}”.")
    if len(found) > 1:
        raise Invalid(f"Several players have this name. Give an id: {', '.join(player.id for player in found)}.")
    return found[0]


def names_of(players: Iterable[str]) -> dict[str, str]:
    ids = list(players)
    return dict.fromkeys(ids, FORMER_PLAYER) | {row.id: row.name for row in db.session.execute(_NAMES, {"ids": ids})}


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
