"""Which hosts a push may be sent to: the browsers' own services, and those that the operator allows."""

import re
from contextlib import suppress
from urllib.parse import SplitResult, urlsplit

from service import limits
from service.errors import Invalid
from service.settings import Settings

_HOSTS = ("fcm.googleapis.com", "android.googleapis.com", "jmt17.google.com")
"""Chrome's, and those of the browsers built on it. The last serves Chromium and Chrome's early releases."""
_UNDER_DOMAINS = re.compile(r"([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)")
"""Firefox's, Safari's and Edge's."""
_PLAIN = re.compile(r"[!-\[\]-~]+")


def checked_endpoint(settings: Settings, endpoint: str) -> SplitResult:
    """The user and the port count as part of the host, so an address with either matches no known service."""
    if len(endpoint) <= limits.PUSH_ENDPOINT_LENGTH and _PLAIN.fullmatch(endpoint):
        with suppress(ValueError):
            parts = urlsplit(endpoint)
            host = parts.netloc.lower()
            if parts.scheme == "https" and (host in _HOSTS or _UNDER_DOMAINS.fullmatch(host)):
                return parts
            if parts.scheme in ("http", "https") and host in settings.push_hosts:
                return parts
    raise Invalid("This site does not know your browser's push service. Its operator can allow it.", "endpoint")
