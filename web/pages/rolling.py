"""Typing in what was rolled or drawn at the table."""

from itertools import count, takewhile

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from service import playing
from service.playing import Answer
from web.pages.identity import caller
from web.pages.table import act

routes = Blueprint("rolling", __name__, url_prefix="/games/<game_id>")


@routes.post("/outcomes")
def type_in(game_id: str) -> ResponseReturnValue:
    sent = request.form
    names = takewhile(sent.__contains__, (f"outcome-{place}" for place in count()))
    answer = Answer(sent.get("decision", ""), outcomes=[sent[name] for name in names])
    return act(
        game_id, lambda branch: playing.make_move(game_id, caller(), answer, branch, f"{answer.decision} {answer.name}")
    )
