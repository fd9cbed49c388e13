"""The browsers on which a player takes pushes."""

from msgspec import Struct
from sqlalchemy import delete, select

from service import limits
from service.adapters import push_crypto, rate_limits
from service.adapters.database import db
from service.adapters.models import PushSubscription, Token
from service.adapters.push_services import checked_endpoint
from service.errors import NotSignedIn
from service.people.players import hashed, lock_player
from service.settings import current_settings


class PushState(Struct):
    key: str
    """The site's public key, which a browser takes as its `applicationServerKey`."""
    subscriptions: int
    """How many of the player's browsers take pushes."""


def push_state(caller: str) -> PushState:
    return PushState(push_crypto.public_key(), len(_newest_first(caller)))


def subscribe(caller: str, token: str, endpoint: str, p256dh: str, auth: str, host: str) -> PushState:
    """It lasts as long as `token`. `host` is where the request found the site."""
    settings = current_settings()
    checked_endpoint(settings, endpoint)
    push_crypto.check_browser_keys(p256dh, auth)
    known = db.session.get(PushSubscription, hashed(endpoint))
    if known and (known.token_hash, known.p256dh, known.auth) == (hashed(token), p256dh, auth):
        return push_state(caller)
    rate_limits.spend(limits.PUSH_CHANGES, caller)
    lock_player(caller)
    if (holder := db.session.get(Token, hashed(token))) is None:
        raise NotSignedIn("This browser is not signed in.")
    # A browser has one endpoint, and an endpoint has one player: whoever signed in there last.
    replaced = PushSubscription.id == hashed(endpoint)
    if holder.kind == "browser":
        replaced |= PushSubscription.token_hash == holder.hash
    db.session.execute(delete(PushSubscription).where(replaced))
    surplus = _newest_first(caller)[limits.PUSH_SUBSCRIPTIONS - 1 :]
    db.session.execute(delete(PushSubscription).where(PushSubscription.id.in_(surplus)))
    public_url = settings.public_url or ""
    db.session.add(
        PushSubscription(
            id=hashed(endpoint),
            player_id=caller,
            token_hash=holder.hash,
            endpoint=endpoint,
            p256dh=p256dh,
            auth=auth,
            contact=public_url if public_url.startswith("https://") else f"https://{host}",
        )
    )
    db.session.commit()
    return push_state(caller)


def unsubscribe(caller: str, token: str, endpoint: str | None = None) -> None:
    """With no endpoint, it ends those that were made with `token`."""
    which = PushSubscription.id == hashed(endpoint) if endpoint else PushSubscription.token_hash == hashed(token)
    db.session.execute(delete(PushSubscription).where(PushSubscription.player_id == caller, which))
    db.session.commit()


def _newest_first(caller: str) -> list[str]:
    mine = select(PushSubscription.id).where(PushSubscription.player_id == caller)
    return list(db.session.scalars(mine.order_by(PushSubscription.created.desc())))
