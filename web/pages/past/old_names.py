"""Leads a page's link that calls a line by a former name to that line."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from events.fold.branches import MAIN
from service.errors import Refusal
from service.play.table import open_table
from service.story.line_names import present_name
from service.text import is_storable
from web.pages.shell.identity import watcher

routes = Blueprint("old_names", __name__)

_NAMING_A_LINE = ("branch", "other")


@routes.before_app_request
def follow_the_line() -> ResponseReturnValue | None:
    game_id = (request.view_args or {}).get("game_id")
    if game_id is None or request.method not in ("GET", "HEAD") or request.path.startswith("/api/"):
        return None
    asked = {key: name for key in _NAMING_A_LINE if (name := request.args.get(key)) and name != MAIN}
    if not asked or not all(map(is_storable, asked.values())):
        return None
    try:
        table = open_table(game_id, watcher())
    except Refusal:
        return None  # The page itself says why.
    present = {key: present_name(table, name) or name for key, name in asked.items()}
    if present == asked:
        return None
    query = [(key, present.get(key, value)) for key, value in request.args.items(multi=True)]
    kept = urlencode([pair for pair in query if pair != ("branch", MAIN)])
    return redirect(f"{request.script_root}{request.path}?{kept}".removesuffix("?"))
