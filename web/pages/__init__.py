"""The pages."""

from flask import Flask

from web import icons
from web.pages import (
    annals,
    assets,
    branches,
    comparing,
    correcting,
    history,
    home,
    identity,
    invites,
    links,
    packs,
    records,
    rewinding,
    rolling,
    safety,
    starting,
    table,
    wording,
)

PAGES = (
    home,
    starting,
    invites,
    table,
    rewinding,
    history,
    branches,
    comparing,
    records,
    annals,
    correcting,
    packs,
    rolling,
)


def register(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for part in (assets, icons, identity, links, records, safety, wording):
        part.register(app)
    for pages in PAGES:
        app.register_blueprint(pages.routes)
