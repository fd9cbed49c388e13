"""The JSON API, under /api/v1."""

from flask import Flask
from flask_smorest import Api

from web.api import advising, annals, correcting, games, packs, players, records, rewinding, searching, table
from web.api.answers import register_shapes

PREFIX = "/api/v1"
BLUEPRINTS = (
    players.routes,
    games.routes,
    table.routes,
    rewinding.routes,
    correcting.routes,
    records.routes,
    searching.routes,
    annals.routes,
    advising.routes,
    packs.routes,
)


def register(app: Flask) -> None:
    app.config.update(
        API_TITLE="questlog",
        API_VERSION="1",
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX=PREFIX,
        API_SPEC_OPTIONS={"security": [{"token": []}]},
    )
    api = Api(app)
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    register_shapes(api.spec)
    for routes in BLUEPRINTS:
        api.register_blueprint(routes, url_prefix=PREFIX)
