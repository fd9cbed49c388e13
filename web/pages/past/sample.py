"""The sample campaign's offer of a copy to play on from."""

from flask import Blueprint, flash, redirect
from flask.typing import ResponseReturnValue

from service.errors import Invalid, NotAllowed
from service.play.moments import locate
from service.play.sample_game import is_sample
from service.play.table import open_table
from service.timeline.sample_copies import copy_sample, start_of_copy
from web.pages.play.scene import moment_query
from web.pages.shell.identity import caller_or_guest, watcher
from web.pages.shell.links import address, game_url

routes = Blueprint("sample", __name__)
routes.add_app_template_global(is_sample)
routes.add_app_template_global(start_of_copy)


@routes.post("/games/<game_id>/copies")
def copy(game_id: str) -> ResponseReturnValue:
    query, table = moment_query(), open_table(game_id, watcher())
    start = start_of_copy(table, locate(table, query["branch"], query["at"], query["moment"])[1])
    try:
        game = copy_sample(game_id, caller_or_guest(), start.at)
    except (Invalid, NotAllowed) as refusal:
        flash(str(refusal), "bad")
        return redirect(address("history.page", game_id, panel="branches", **query), 303)
    flash("This copy is yours. You play one hero, and bots play the others.", "good")
    return redirect(game_url("table.page", game), 303)
