"""A new password for whoever can read the mail at an account's confirmed address."""

from datetime import timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.exc import IntegrityError

from service import limits
from service.adapters import jobs, rate_limits
from service.adapters.database import db
from service.adapters.models import Player, Token
from service.errors import Invalid, NotAllowed
from service.people import mail_stop, mailed_links
from service.people.accounts import Holder
from service.people.passwords import hash_password
from service.people.players import folded, issue_token
from service.settings import current_settings
from service.text import one_line

RESET = mailed_links.Purpose(jobs.Kind.RESET, "/reset-password", timedelta(minutes=30), "on the page where you asked")

_MOST_ACCOUNTS = 5
"""That share one address, as a family's may."""
_OFFER = """Somebody asked to reset the password of your questlog account, {name}.

If it was you, {way}

It works once, within {minutes} minutes. If it was not you, do nothing: your account stays as it is."""


def ask(who: str, address: str | None) -> None:
    """`who` is a sign-in name or an e-mail address. Neither the answer nor a limit tells whether it has an account."""
    if current_settings().smtp_url is None:
        raise NotAllowed("This site sends no e-mail. Ask its operator to reset your password.")
    who = one_line(folded(who), "login", limits.ADDRESS_LENGTH)
    rate_limits.spend(limits.RESETS, address)
    rate_limits.spend(limits.RESETS_FOR_ONE, who)
    named = select(Player.id).where(Player.email_confirmed, (Player.login == who) | (func.lower(Player.email) == who))
    for player_id in db.session.scalars(named.order_by(Player.created.desc()).limit(_MOST_ACCOUNTS)).all():
        mailed_links.queue_mail(RESET, player_id)
    db.session.commit()


def send_link(player_id: str) -> None:
    """The job."""
    player = db.session.get(Player, player_id, populate_existing=True)
    if player is None or player.email is None or not player.email_confirmed:
        return
    way = mailed_links.way_to(RESET, mailed_links.issue(RESET, player))
    text = _OFFER.format(name=player.name, way=way, minutes=RESET.lifetime.seconds // 60)
    mailed_links.send(player.email, "Reset your questlog password", text, mail_stop.link(player, ""))


def reset(code: str, password: str, kind: Holder, label: str = "", login: str = "") -> tuple[Player, str]:
    """Revokes every token of the player's, and returns a new one. Only a guest, who has none, needs `login`."""
    login = mailed_links.owner(RESET, code).login or one_line(folded(login), "login", limits.NAME_LENGTH)
    hashed_password = hash_password(password)
    player = mailed_links.use(RESET, code)
    # An address that waits may be an intruder's, whose link must not work later.
    player.login, player.password, player.new_email = login, hashed_password, None
    try:
        db.session.flush()
    except IntegrityError:
        db.session.rollback()
        raise Invalid(f"Somebody signs in as “{login}” already. Choose another.", "login") from None
    db.session.execute(delete(Token).where(Token.player_id == player.id))
    return player, issue_token(player, kind, label, by_sign_in=True)
