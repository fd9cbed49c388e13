"""The pages."""

from flask import Flask

from web import icons
from web.pages import (
    account,
    advising,
    annals,
    assets,
    branches,
    chat,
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
    seats,
    signing,
    starting,
    table,
    wording,
)

PAGES = (
    home,
    account,
    signing,
    starting,
    invites,
    table,
    seats,
    chat,
    rewinding,
    history,
    branches,
    comparing,
    records,
    annals,
    advising,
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
