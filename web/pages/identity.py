"""Who is at the browser: a long-lived cookie holds their token."""

from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from flask import Flask, Request, Response, current_app, g, request, session
from flask_login import LoginManager, current_user

from service import players
from service.errors import NotSignedIn
from web.streams import address

LIFETIME = timedelta(days=400)
"""The longest that browsers keep a cookie. It starts again with every page that is opened."""


@dataclass(frozen=True)
class Visitor:
    id: str
    name: str
    is_authenticated = True


def register(app: Flask) -> None:
    # Cookies ignore ports, so two sites on one machine would sign each other's guests out if they shared a name.
    site = sha256(f"cookie {app.secret_key!s}".encode()).hexdigest()[:8]
    app.config.update(
        TOKEN_COOKIE_NAME=f"questlog-{site}",
        SESSION_COOKIE_NAME=f"questlog-{site}-session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        SESSION_PROTECTION=None,
        PERMANENT_SESSION_LIFETIME=LIFETIME,
    )
    LoginManager(app, add_context_processor=False).request_loader(_load)
    app.add_template_global(visitor)
    app.after_request(_keep_cookies)


def visitor() -> Visitor | None:
    if "visitor" not in g:
        # Set first: if the database is down, the page that says so must not ask it again.
        g.visitor = None
        g.visitor = Visitor(current_user.id, current_user.name) if current_user.is_authenticated else None
    found: Visitor | None = g.visitor
    return found


def watcher() -> str | None:
    """The id of whoever is signed in, if anybody is."""
    return found.id if (found := visitor()) else None


def caller() -> str:
    if (player := watcher()) is None:
        raise NotSignedIn("This browser is not signed in.")
    return player


def caller_or_guest(invite: str | None = None) -> str:
    """Whoever is signed in, or else a new guest with the `name` in the form."""
    if visitor() is None:
        player, token = players.create_guest(request.form.get("name", ""), "browser", address(), invite)
        sign_in(Visitor(player.id, player.name), token)
    return caller()


def sign_in(who: Visitor, token: str) -> None:
    g.visitor, g.token = who, token


def browser_token() -> str | None:
    token: str | None = g.get("token") or request.cookies.get(current_app.config["TOKEN_COOKIE_NAME"])
    return token


def _load(_: Request) -> Visitor | None:
    player = players.player_with(token, "browser") if (token := browser_token()) else None
    return Visitor(player.id, player.name) if player else None


def _keep_cookies(response: Response) -> Response:
    is_page = response.mimetype == "text/html" and "HX-Request" not in request.headers
    if "token" in g or (is_page and g.get("visitor")):
        name, token = current_app.config["TOKEN_COOKIE_NAME"], browser_token() or ""
        response.set_cookie(name, token, LIFETIME, secure=request.is_secure, httponly=True, samesite="Lax")
    if is_page and session:
        session.permanent = True
    return response
