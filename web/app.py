"""The application factory."""

import logging
import time

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from service import limits, site
from service.adapters import log_output
from service.adapters.database import DatabaseUnusable
from service.errors import CannotStart
from service.hosting.migrate import migrate_database
from service.settings import Settings
from web import api, errors, import_limit, pages, request_log
from web.flask_app import Site
from web.keepsake import routes as keepsake

_START_ANOTHER, _GIVE_UP = 1, 3
"""What gunicorn does when a web process ends with each status."""


def create_app(settings: Settings | None = None) -> Flask:
    """The site and the API. With no settings it is a process of its own, such as gunicorn starts."""
    if settings is not None:
        return _build(settings)
    try:
        log_output.configure("info")
        return _build(Settings.from_environment())
    except CannotStart as error:
        logging.getLogger(__name__).error("%s", error)
        if isinstance(error, DatabaseUnusable):
            time.sleep(1)
            raise SystemExit(_START_ANOTHER) from None
        raise SystemExit(_GIVE_UP) from None


def _build(settings: Settings) -> Flask:
    app = site.wire(Site("web"), settings)
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1)  # type: ignore[method-assign]
    with app.app_context():
        migrate_database()
        app.secret_key = site.secret_key()
    app.config["MAX_CONTENT_LENGTH"] = limits.BODY_BYTES
    app.add_url_rule("/healthz", view_func=health)
    api.register(app, keepsake.in_api)
    pages.register(app)
    app.register_blueprint(keepsake.in_pages)
    errors.register(app)
    import_limit.register(app)
    request_log.register(app, settings)
    return app


def health() -> tuple[dict[str, str], int]:
    if site.can_take_moves():
        return {"status": "ok"}, 200
    return {"code": "unavailable", "message": "The database cannot be reached."}, 503
