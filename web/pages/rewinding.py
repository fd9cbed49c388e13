"""Undo, redo and the answer to a request, from the table."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields

from service import consent, rewinding
from web.pages.forms import read
from web.pages.identity import caller
from web.pages.table import act

routes = Blueprint("rewinding", __name__, url_prefix="/games/<game_id>")


class UndoForm(Schema):
    to = fields.Integer(required=True)


class ConsentForm(Schema):
    agree = fields.Boolean(required=True)
    proposal = fields.Integer(required=True)


@routes.post("/undo")
def undo(game_id: str) -> ResponseReturnValue:
    """The form names the move to return to, so sending it twice takes back no more than sending it once."""
    return act(game_id, lambda branch: rewinding.undo(game_id, caller(), branch, **read(UndoForm(), request.form)))


@routes.post("/redo")
def redo(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda branch: rewinding.redo(game_id, caller(), branch))


@routes.post("/consent")
def answer(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda _: consent.answer(game_id, caller(), **read(ConsentForm(), request.form)))
