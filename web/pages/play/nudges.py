"""The table's Nudge button."""

from flask import Blueprint, flash, redirect, request
from flask.typing import ResponseReturnValue

from domain.kernel.words import listed
from service.calls import nudges
from service.errors import MovedOn, TooFast
from web.api.schemas import SeatQuery
from web.pages.shell.forms import read
from web.pages.shell.identity import caller
from web.pages.shell.links import address

routes = Blueprint("nudging", __name__, url_prefix="/games/<game_id>")


@routes.post("/nudges")
def nudge(game_id: str) -> ResponseReturnValue:
    player, query = caller(), read(SeatQuery(), request.args)
    try:
        done = nudges.nudge(game_id, player, query["branch"])
    except (MovedOn, TooFast) as refusal:
        flash(str(refusal), "info")
    else:
        if done.nudged:
            flash(f"You have nudged {listed(done.nudged)}.", "good")
        if done.unreached:
            flash(f"A nudge cannot reach {listed(done.unreached)}. Tell them in another way.", "info")
    return redirect(address("table.page", game_id, **query), 303)
