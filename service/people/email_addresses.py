"""A player's e-mail address, which gets no notices until a mailed link has confirmed it."""

from contextlib import suppress
from datetime import timedelta

from service import limits
from service.adapters import jobs, mail_and_webhooks, rate_limits
from service.adapters.database import db
from service.adapters.models import Player
from service.errors import Invalid
from service.people import mail_stop, mailed_links
from service.people.passwords import check_password
from service.settings import current_settings

CONFIRMATION = mailed_links.Purpose(jobs.Kind.CONFIRMATION, "/confirm-email", timedelta(days=3), "on your account page")
DISOWN_PATH = "/not-my-address"

# It goes to whoever's address was typed, so it holds no word of the player's own.
_ASKING = """Somebody gave this address for their account on a questlog site, where people play board games.

If it was you, {way}

It works once, within {days} days. If it was not you, you need do nothing."""
_WARNING = """Your questlog account, {name}, is changing its e-mail address to {address}.

If you did not ask for that, open your account page, put your own address back, and change your password."""


def unconfirmed(player: Player) -> str | None:
    return player.new_email or (None if player.email_confirmed else player.email)


def change(player: Player, address: str | None) -> None:
    """The old address serves until the new one is confirmed, and None removes both. The caller commits."""
    if address is None:
        player.email, player.new_email, player.email_confirmed = None, None, False
    elif address == player.email:
        player.new_email = None
    elif address != player.new_email:
        _queue_link(player, address)
        player.new_email = address


def ask_again(player: Player) -> None:
    if (address := unconfirmed(player)) is None:
        raise Invalid("You have no e-mail address that waits to be confirmed.", "email")
    _queue_link(player, address)
    db.session.commit()


def send_link(player_id: str) -> None:
    """The job."""
    player = db.session.get(Player, player_id, populate_existing=True)
    if player is None or (address := unconfirmed(player)) is None:
        return
    code = mailed_links.issue(CONFIRMATION, player)
    text = _ASKING.format(way=mailed_links.way_to(CONFIRMATION, code), days=CONFIRMATION.lifetime.days)
    mailed_links.send(address, "Confirm your e-mail address for questlog", text, f"{DISOWN_PATH}/{code}")
    if player.email and player.email_confirmed:
        with suppress(jobs.Failure):
            warning = _WARNING.format(name=player.name, address=address)
            mailed_links.send(
                player.email, "Your e-mail address for questlog is changing", warning, mail_stop.link(player, "")
            )


def confirm(code: str, password: str = "") -> Player:
    """Without the account's password the address gets notices only, or a session would be enough to take an account."""
    owner = mailed_links.owner(CONFIRMATION, code)
    if password and owner.password is not None:
        check_password(owner, password, "password")
    may_reset = bool(password) or owner.password is None
    player = mailed_links.use(CONFIRMATION, code)
    player.email, player.new_email, player.email_confirmed = player.new_email or player.email, None, may_reset
    db.session.commit()
    return player


def disown(code: str) -> None:
    """Whoever reads the mail takes its address off the account."""
    player = mailed_links.use(CONFIRMATION, code)
    change(player, player.email if player.new_email else None)
    db.session.commit()


def _queue_link(player: Player, address: str) -> None:
    mail_and_webhooks.checked_email(current_settings(), address)
    rate_limits.spend(limits.CONFIRMATIONS, player.id)
    rate_limits.spend(limits.CONFIRMATIONS_TO_ONE, address.lower())
    mailed_links.queue_mail(CONFIRMATION, player.id)
