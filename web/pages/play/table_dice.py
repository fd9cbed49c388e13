"""Typing in what was rolled or drawn at the table."""

from itertools import count, takewhile

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from service.play import moves
from service.play.moves import Answer
from web.pages.play.table import act
from web.pages.shell.identity import caller

routes = Blueprint("rolling", __name__, url_prefix="/games/<game_id>")


@routes.post("/outcomes")
def type_in(game_id: str) -> ResponseReturnValue:
    sent = request.form
    names = takewhile(sent.__contains__, (f"outcome-{place}" for place in count()))
    answer = Answer(sent.get("decision", ""), outcomes=[sent[name] for name in names])
    return act(
        game_id, lambda branch: moves.make_move(game_id, caller(), answer, branch, f"{answer.decision} {answer.name}")
    )
