"""The keys of Web Push: the site's signature (RFC 8292), and a message's encryption for one browser (RFC 8291)."""

from base64 import b64decode
from datetime import timedelta

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02
from py_vapid.utils import b64urlencode
from sqlalchemy.exc import IntegrityError

from service.adapters.database import db, now
from service.adapters.models import SiteValue
from service.errors import Invalid

_SITE_KEY = "push_key"
_SIGNATURE_LIFETIME = timedelta(hours=12)
_AUTH_BYTES = 16


def public_key() -> str:
    """What a browser subscribes with, as its `applicationServerKey`."""
    return str(b64urlencode(site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def site_key() -> Vapid02:
    """It is made on first use, and kept where every process finds it. Making it commits."""
    if db.session.get(SiteValue, _SITE_KEY) is None:
        made = Vapid02()
        made.generate_keys()
        try:
            db.session.add(SiteValue(name=_SITE_KEY, value=made.private_pem().decode()))
            db.session.commit()
        except IntegrityError:
            db.session.rollback()
    key = Vapid02.from_pem(db.session.get_one(SiteValue, _SITE_KEY).value.encode())
    # Its own check of the contact refuses an address with a port or a path.
    key.conf["no-strict"] = True
    return key


def authorization(key: Vapid02, service: str, contact: str) -> str:
    claims = {"aud": service, "sub": contact, "exp": int((now() + _SIGNATURE_LIFETIME).timestamp())}
    return str(key.sign(claims)["Authorization"])


def check_browser_keys(p256dh: str, auth: str) -> None:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(p256dh))
        is_valid = len(_decoded(auth)) == _AUTH_BYTES
    except ValueError:
        is_valid = False
    if not is_valid:
        raise Invalid("These are not the keys of a push subscription.", "keys")


def encrypted(message: bytes, p256dh: str, auth: str) -> bytes:
    one_use = ec.generate_private_key(ec.SECP256R1())
    return bytes(http_ece.encrypt(message, private_key=one_use, dh=_decoded(p256dh), auth_secret=_decoded(auth)))


def _decoded(text: str) -> bytes:
    return b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)
