"""The link at the foot of a mail, which stops notices to its address and can do nothing else."""

import hmac

from service.adapters.database import db
from service.adapters.models import Player, SiteValue
from service.errors import NotFound
from service.people.notice_choices import change_choices
from service.text import is_key

PATH = "/stop-mail"


def link(player: Player, site: str) -> str:
    return f"{site}{PATH}/{_code(player)}"


def owner_of(code: str) -> Player:
    """A link holds for as long as its player keeps the address that it was sent to."""
    player_id = code.partition("-")[0]
    found = db.session.get(Player, player_id) if is_key(player_id) else None
    if found is None or not found.email or not (code.isascii() and hmac.compare_digest(code, _code(found))):
        raise NotFound("This link is incomplete, or its address gets no notices any more.")
    return found


def stop(code: str) -> None:
    """The account keeps its address, which can still reset a password."""
    change_choices(owner_of(code).id, by_mail=False)


def _code(player: Player) -> str:
    key = db.session.get_one(SiteValue, "secret_key").value
    signed = hmac.new(key.encode(), f"stop mail {player.id} {player.email}".encode(), "sha256")
    return f"{player.id}-{signed.hexdigest()[:32]}"
