"""The pages on which a player resigns, gives up, abandons or leaves, and the host removes somebody."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields

from events.fold.branches import MAIN
from service.errors import NotAllowed, Refusal
from service.play import departures
from service.timeline import endings
from web.api.schemas import SeatQuery
from web.pages.play.scene import Scene
from web.pages.shell.forms import read, refused
from web.pages.shell.identity import caller
from web.pages.shell.links import address

routes = Blueprint("endings", __name__, url_prefix="/games/<game_id>")

_UseCase = Callable[[str, dict[str, Any]], object]


class _Confirmed(Schema):
    """Only the button under the words that say what will happen sends `sure`."""

    sure = fields.Boolean(required=True)
    seat = fields.Integer(load_default=None)
    at = fields.Integer(load_default=None)
    player = fields.String(load_default="")


@routes.get("/ending")
def page(game_id: str, refusal: Refusal | None = None) -> str:
    scene = Scene.asked_for(game_id)
    table = scene.table
    if not scene.is_member:
        raise NotAllowed("You are watching this game, and have no seat in it.")
    is_live, me = table.is_player and not table.game.archived, caller()
    branch, others = table.branch(scene.game.branch), departures.others_at(table, me)
    names = table.names(table.game.members)
    return render_template(
        "endings/page.html",
        scene=scene,
        game=scene.game,
        resignations=endings.resignations_open_to(table) if is_live else [],
        may_give_up=is_live and branch.playable and endings.has_quest_to_give_up(table, branch),
        may_abandon=is_live and table.game.ended is None,
        asked=[names[player] for player in table.others],
        others={player: names[player] for player in others},
        successor=departures.successor_in_seat(table, me) if others else None,
        refusal=refusal,
    )


@routes.post("/resignation")
def resign(game_id: str) -> ResponseReturnValue:
    return _do(game_id, lambda me, form: endings.resign(game_id, me, form["seat"]))


@routes.post("/giving-up")
def give_up(game_id: str) -> ResponseReturnValue:
    branch = read(SeatQuery(), request.args)["branch"]
    return _do(game_id, lambda me, form: endings.give_up(game_id, me, branch, form["at"]), branch)


@routes.post("/abandonment")
def abandon(game_id: str) -> ResponseReturnValue:
    return _do(game_id, lambda me, _: endings.abandon(game_id, me))


@routes.post("/removal")
def remove(game_id: str) -> ResponseReturnValue:
    return _do(game_id, lambda me, form: departures.remove(game_id, me, form["player"]))


@routes.post("/leaving")
def leave(game_id: str) -> ResponseReturnValue:
    if refusal_page := _refused(game_id, lambda me, _: departures.leave(game_id, me)):
        return refusal_page
    flash("You have left the table.", "good")
    return redirect(url_for("home.page"), 303)


def _do(game_id: str, use_case: _UseCase, branch: str = MAIN) -> ResponseReturnValue:
    return _refused(game_id, use_case) or redirect(address("table.page", game_id, branch=branch), 303)


def _refused(game_id: str, use_case: _UseCase) -> Response | None:
    player = caller()
    try:
        use_case(player, read(_Confirmed(), request.form))
    except Refusal as refusal:
        return refused(page(game_id, refusal), refusal)
    return None
