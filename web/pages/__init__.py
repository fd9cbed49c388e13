"""The pages."""

from flask import Flask

from web import icons
from web.pages import assets, history, home, identity, invites, links, safety, starting, table, wording

BLUEPRINTS = (home.routes, starting.routes, invites.routes, table.routes, history.routes)


def register(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for part in (assets, icons, identity, links, safety, wording):
        part.register(app)
    for routes in BLUEPRINTS:
        app.register_blueprint(routes)
