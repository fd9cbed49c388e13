"""Guards forms against other sites, and tells browsers what a page may do."""

from flask import Flask, Response, abort, request
from flask_wtf.csrf import CSRFError, CSRFProtect

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
_BY_ITS_LINK = ("mail_stop.page", "by_mail.disown")
"""A mail program posts to these. They read no cookie: the address is the key."""


def register(app: Flask) -> None:
    # A page stays open for weeks, and a proxy may change the host that the strict check compares.
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    csrf = CSRFProtect(app)

    @app.before_request
    def check_form() -> None:
        # The API takes bearer tokens, which a browser never sends by itself.
        if request.endpoint not in (None, *_BY_ITS_LINK) and not request.path.startswith("/api/"):
            try:
                csrf.protect()
            except CSRFError:
                abort(400, "This form is out of date, or cookies are switched off. Reload its page and try again.")

    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    if response.mimetype == "text/html":
        # Going back must show neither a stale table nor the hand of whoever held the device before.
        response.headers["Cache-Control"] = "no-store"
    return response
