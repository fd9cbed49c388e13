"""A player's own account: its name, its password, and the devices and programs that are signed in to it."""

import secrets
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from msgspec import Struct
from sqlalchemy import delete, func, select, update
from sqlalchemy.exc import IntegrityError

from events.store.game_lists import count_games_of
from service import limits
from service.adapters import jobs, mail_and_webhooks, rate_limits
from service.adapters.database import connection, db, now
from service.adapters.models import FormerPlayer, Player, Token, new_id
from service.errors import Invalid, NotAllowed, NotFound, NotSignedIn
from service.people import email_addresses
from service.people.absences import away_until
from service.people.passwords import check_password, hash_password, matches
from service.people.players import FORMER_PLAYER, folded, hashed, issue_token, lock_player
from service.settings import current_settings
from service.text import is_key, is_storable, one_line

LINK_LIFETIME = timedelta(minutes=15)
OPERATOR_LINK_LIFETIME = timedelta(days=7)

Holder = Literal["api", "browser"]


class Account(Struct):
    id: str
    name: str
    login: str | None
    """The name to sign in with. A guest has none, and no password."""
    email: str | None
    webhook: str | None
    notice_failure: str | None = None
    """Why a notice of the last week did not arrive."""
    away_until: date | None = None
    email_confirmed: bool = False
    notices_go_to: str | None = None
    """`email`, unless that waits to be confirmed: then the address before it, if any."""
    confirmation_failure: str | None = None
    """Why the mail that confirms `email` was not sent."""


class ShownToken(Struct):
    id: str
    kind: str
    """`api`, `browser` for a device that is signed in, or `recovery` for a recovery link."""
    label: str
    created: datetime
    current: bool
    """Whether this request came with it."""


def player(caller: str) -> Player:
    if (found := db.session.get(Player, caller)) is None:
        raise NotSignedIn("This account has been erased.")
    return found


def account(caller: str) -> Account:
    found = player(caller)
    failure = jobs.last_failure(jobs.Kind.NOTICE, caller) if found.email or found.webhook else None
    unsent = jobs.last_failure(jobs.Kind.CONFIRMATION, caller) if email_addresses.unconfirmed(found) else None
    return Account(
        found.id,
        found.name,
        found.login,
        found.new_email or found.email,
        found.webhook,
        failure and f"A notice did not reach you: {failure}",
        away_until=away_until(caller),
        email_confirmed=found.email_confirmed and not found.new_email,
        notices_go_to=found.email,
        confirmation_failure=unsent and f"The mail has not gone out: {unsent}",
    )


def change_account(
    caller: str, name: str | None = None, email: str | None = None, webhook: str | None = None
) -> Account:
    """None leaves a thing as it is, and an empty address switches those notices off."""
    settings, found = current_settings(), player(caller)
    webhook = found.webhook if webhook is None else webhook.strip() or None
    if webhook and webhook != found.webhook:
        mail_and_webhooks.checked_webhook(settings, webhook)
    name = found.name if name is None else one_line(name, "name", limits.NAME_LENGTH)
    if email is not None:
        email_addresses.change(found, email.strip() or None)
    found.name, found.webhook = name, webhook
    db.session.commit()
    return account(caller)


def set_password(caller: str, login: str, password: str, current: str = "", keep_token: str | None = None) -> Account:
    """A guest keeps their games. Changing a password signs out every browser but the one with `keep_token`."""
    found = player(caller)
    login = one_line(folded(login), "login", limits.NAME_LENGTH)
    rate_limits.spend(limits.ACCOUNT_CHANGES, caller)
    changing = found.password is not None
    if changing:
        check_password(found, current, "current")
    found.login, found.password = login, hash_password(password)
    try:
        db.session.flush()
    except IntegrityError:
        db.session.rollback()
        raise Invalid(f"Somebody signs in as “{login}” already. Choose another.", "login") from None
    if changing:
        _sign_out_everywhere(caller, keep_token)
    db.session.commit()
    return account(caller)


def reset_password(found: Player) -> tuple[str, str]:
    """For the operator: a sign-in name and a new password. Every token of the player's is revoked."""
    password = "-".join(new_id(4) for _ in range(4))
    if found.login is None:
        wanted = folded(found.name)[: limits.NAME_LENGTH].strip()
        taken = db.session.scalar(select(Player.id).where(Player.login == wanted))
        found.login = f"{wanted[:30]}-{secrets.token_hex(2)}" if taken else wanted
    found.password = hash_password(password)
    db.session.execute(delete(Token).where(Token.player_id == found.id))
    db.session.commit()
    return found.login, password


def sign_in(login: str, password: str, kind: Holder, address: str | None, label: str = "") -> tuple[Player, str]:
    login = folded(login)
    with (
        rate_limits.unless_it_works(limits.WRONG_PASSWORDS, address),
        rate_limits.unless_it_works(limits.WRONG_PASSWORDS_FOR_ONE, login),
    ):
        found = db.session.scalar(select(Player).where(Player.login == login)) if is_storable(login) else None
        if not matches(found.password if found else None, password) or found is None:
            raise NotSignedIn("The sign-in name or the password is wrong.")
    rate_limits.spend(limits.ACCOUNT_CHANGES, found.id)
    return found, _sign_in_token(found, kind, label)


def _sign_in_token(found: Player, kind: Holder, label: str) -> str:
    """At the limit it still succeeds, and revokes the oldest tokens that signing in made."""
    lock_player(found.id)
    surplus = _count_tokens(found.id, kind) + 1 - limits.API_TOKENS
    if surplus > 0:
        signed_in = select(Token.hash).where(Token.player_id == found.id, Token.kind == kind, Token.by_sign_in)
        oldest = db.session.scalars(signed_in.order_by(Token.created).limit(surplus)).all()
        db.session.execute(delete(Token).where(Token.hash.in_(oldest)))
    return issue_token(found, kind, label, by_sign_in=True)


def _count_tokens(caller: str, kind: Holder) -> int:
    return db.session.execute(select(func.count()).where(Token.player_id == caller, Token.kind == kind)).scalar_one()


def sign_out(token: str) -> None:
    db.session.execute(delete(Token).where(Token.hash == hashed(token)))
    db.session.commit()


def games_at_risk(caller: str) -> int:
    """How many games a guest could lose with this browser. Their other tokens may be in devices that are gone."""
    if player(caller).password is not None:
        return 0
    return count_games_of(connection(), caller)


def make_link(caller: str, lifetime: timedelta = LINK_LIFETIME) -> str:
    """The code of a link that signs one device in. It replaces the player's last one."""
    found = player(caller)
    lock_player(caller)
    db.session.execute(delete(Token).where(Token.player_id == caller, Token.kind == "link"))
    return issue_token(found, "link", lifetime=lifetime)


def owner_of_link(code: str) -> Player:
    """Looking does not use a link up, since chat programs open links to preview them."""
    fresh = (
        Token.hash == hashed(code),
        (Token.kind == "recovery") | ((Token.kind == "link") & (Token.expires > now())),
    )
    if (found := db.session.scalar(select(Player).join(Token).where(*fresh))) is None:
        raise NotFound("This link has been used, or has run out. Make a new one on a device that is signed in.")
    return found


def is_recovery_link(code: str) -> bool:
    """Using one does not use it up."""
    return db.session.scalar(select(Token.kind).where(Token.hash == hashed(code))) == "recovery"


def use_link(code: str, kind: Holder, label: str = "") -> tuple[Player, str]:
    found = owner_of_link(code)
    lock_player(found.id)
    used = delete(Token).where(Token.hash == hashed(code))
    if not is_recovery_link(code) and db.session.connection().execute(used).rowcount != 1:
        raise NotFound("This link has just been used.")
    return found, _sign_in_token(found, kind, label)


def make_token(caller: str, label: str) -> tuple[ShownToken, str]:
    label = one_line(label, "label", limits.NAME_LENGTH)
    lock_player(caller)
    if _count_tokens(caller, "api") >= limits.API_TOKENS:
        raise NotAllowed(f"You have {limits.API_TOKENS} API tokens, which is the limit. Revoke one first.")
    token = issue_token(player(caller), "api", label)
    return _shown(db.session.get_one(Token, hashed(token)), None), token


def list_tokens(caller: str, current: str | None = None) -> list[ShownToken]:
    mine = select(Token).where(Token.player_id == caller, Token.kind != "link").order_by(Token.created, Token.id)
    return [_shown(token, current) for token in db.session.scalars(mine)]


def revoke_token(caller: str, token_id: str) -> None:
    tokens = list_tokens(caller)
    if not is_key(token_id) or all(token.id != token_id for token in tokens):
        raise NotFound("You have no such token.")
    if len(tokens) == 1 and player(caller).password is None:
        raise NotAllowed("This is your only way in, and your games would be lost. Set a password first.")
    db.session.execute(delete(Token).where(Token.player_id == caller, Token.id == token_id))
    db.session.commit()


def erase(caller: str, password: str = "") -> None:
    """The name, tokens and chat go. The player's moves stay in their games, as those of a former player."""
    found = player(caller)
    if found.password is not None:
        check_password(found, password, "password")
    db.session.execute(update(FormerPlayer).where(FormerPlayer.player_id == caller).values(name=FORMER_PLAYER))
    db.session.delete(found)
    db.session.commit()


def _sign_out_everywhere(caller: str, keep_token: str | None) -> None:
    others = (Token.player_id == caller, Token.kind != "api", Token.hash != hashed(keep_token or ""))
    db.session.execute(delete(Token).where(*others))


def _shown(token: Token, current: str | None) -> ShownToken:
    created = token.created if token.created.tzinfo else token.created.replace(tzinfo=UTC)
    return ShownToken(token.id, token.kind, token.label, created, token.hash == hashed(current or ""))
