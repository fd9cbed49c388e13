"""Undo, redo and the answer to a request, from the table."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields

from service.timeline import proposals
from service.timeline.undo import redo as redo_moves
from service.timeline.undo import undo as undo_moves
from web.pages.play.scene import Scene
from web.pages.play.table import act
from web.pages.shell.forms import read
from web.pages.shell.identity import caller

routes = Blueprint("rewinding", __name__, url_prefix="/games/<game_id>")


class _RedoForm(Schema):
    seen = fields.Integer(load_default=None)


class UndoForm(_RedoForm):
    to = fields.Integer(required=True)


class ConsentForm(Schema):
    agree = fields.Boolean(required=True)
    proposal = fields.Integer(required=True)


@routes.post("/undo")
def undo(game_id: str) -> ResponseReturnValue:
    """The form names the move to return to, so sending it twice takes back no more than sending it once."""
    return act(game_id, lambda branch: undo_moves(game_id, caller(), branch, **read(UndoForm(), request.form)))


@routes.post("/redo")
def redo(game_id: str) -> ResponseReturnValue:
    scene = Scene.asked_for(game_id)
    if scene.redo_overrules and "sure" not in request.form:
        return render_template("game/redo.html", scene=scene, game=scene.game, **read(_RedoForm(), request.form))
    return act(game_id, lambda branch: redo_moves(game_id, caller(), branch, **read(_RedoForm(), request.form)))


@routes.post("/consent")
def answer(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda _: proposals.answer(game_id, caller(), **read(ConsentForm(), request.form)))
