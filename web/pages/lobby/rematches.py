"""Playing again with the same people, and answering when somebody asks."""

from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue

from service.play import rematches
from web.pages.shell.identity import caller
from web.pages.shell.links import game_url

routes = Blueprint("rematches", __name__, url_prefix="/games/<game_id>")
routes.add_app_template_global(rematches.next_game)


@routes.post("/rematch")
def start(game_id: str) -> ResponseReturnValue:
    return redirect(game_url("table.page", rematches.rematch(game_id, caller())), 303)


@routes.post("/acceptance")
def accept(game_id: str) -> ResponseReturnValue:
    return redirect(game_url("table.page", rematches.accept(game_id, caller())), 303)


@routes.post("/refusal")
def decline(game_id: str) -> ResponseReturnValue:
    rematches.decline(game_id, caller())
    flash("You have declined. The table is told.", "good")
    return redirect(url_for("home.page"), 303)
