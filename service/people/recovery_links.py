"""A link that a guest keeps, and that signs them in for as long as they do not replace or revoke it."""

from sqlalchemy import delete, exists, select, update

from service.adapters.database import connection, db
from service.adapters.models import Player, Token
from service.people import accounts
from service.people.players import issue_token, lock_player


def make_link(caller: str) -> str:
    """Its code. It replaces the player's last one."""
    found = accounts.player(caller)
    lock_player(caller)
    db.session.execute(delete(Token).where(Token.player_id == caller, Token.kind == "recovery"))
    found.asked_to_keep_link = True
    return issue_token(found, "recovery", "Recovery link")


def has_link(caller: str) -> bool:
    return bool(db.session.scalar(select(exists().where(Token.player_id == caller, Token.kind == "recovery"))))


def is_prompt_due(caller: str) -> bool:
    """Whether the player is a guest who has never been asked to keep a link."""
    unasked = Player.id == caller, Player.password.is_(None), ~Player.asked_to_keep_link
    return bool(db.session.scalar(select(exists().where(*unasked))))


def mark_prompted(caller: str) -> None:
    connection().execute(update(Player).where(Player.id == caller).values(asked_to_keep_link=True))
    db.session.commit()
