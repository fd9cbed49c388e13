"""Routes by which bots play a branch out. A worker does it, so each answers 202 while it goes on."""

from typing import Any

from flask import Response
from marshmallow import fields

from service.ai.play_outs import PlayOut, play_out_of, start_play_out
from service.play.table import open_table
from web.api import schemas
from web.api.requests import Routes, caller, watcher
from web.api.responses import answers, send

routes = Routes("play_outs", "Bots play a branch to the end of its quest, or of the game.")

_ANSWERS = {200: "No bots are playing the branch out.", 202: "Bots are playing the branch out. Ask again."}


class PlayOutRequestSchema(schemas.OnBranchSchema):
    moment = fields.String(
        load_default=None,
        metadata={"description": "The head that you saw. If its quest has ended since, nothing is started."},
    )


@routes.route("/games/<id>/play-outs", methods=["POST"])
@answers(routes, PlayOut, _ANSWERS)
@routes.arguments(PlayOutRequestSchema)
def start(body: dict[str, Any], id: str) -> Response:
    """Let bots play a branch out"""
    return sent(start_play_out(id, caller(), body["branch"], body["moment"]))


@routes.route("/games/<id>/play-outs")
@answers(routes, PlayOut, _ANSWERS)
@routes.arguments(schemas.OnBranchSchema, location="query")
def read(query: dict[str, str], id: str) -> Response:
    """See whether bots are playing a branch out"""
    table = open_table(id, watcher())
    return sent(play_out_of(table, table.branch(query["branch"])))


def sent(play_out: PlayOut) -> Response:
    if play_out.status != "playing":
        return send(play_out)
    response = send(play_out, 202)
    response.headers["Retry-After"] = "1"
    return response
