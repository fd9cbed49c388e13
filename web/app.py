"""The application factory."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from service import limits, site
from service.settings import Settings
from web import api, errors, pages


def create_app(settings: Settings | None = None) -> Flask:
    """The site and the API, on a database that `questlog migrate` or `questlog serve` has set up."""
    settings = settings or Settings.from_environment()
    app = site.wire(Flask("web"), settings)
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1)  # type: ignore[method-assign]
    with app.app_context():
        app.secret_key = site.secret_key()
    app.config["MAX_CONTENT_LENGTH"] = limits.BODY_BYTES
    app.add_url_rule("/healthz", view_func=health)
    api.register(app)
    pages.register(app)
    errors.register(app)
    return app


def health() -> tuple[dict[str, str], int]:
    if site.can_take_moves():
        return {"status": "ok"}, 200
    return {"code": "unavailable", "message": "The database cannot be reached."}, 503
