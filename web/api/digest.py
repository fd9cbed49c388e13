"""The route that tells what happened."""

from typing import Any

from flask import Response
from marshmallow import fields

from service.story.digest import Digest, read_digest
from web.api import schemas
from web.api.requests import Routes, watcher
from web.api.responses import answers, send

routes = Routes("telling", "What happened, in plain words.")


class DigestQuery(schemas.SeatQuery):
    since = fields.Integer(load_default=None)
    until = fields.Integer(load_default=None)


@routes.route("/games/<id>/digest")
@answers(routes, Digest, {200: "The beats of the moves after `since` up to `until`, oldest first, and the headline."})
@routes.arguments(DigestQuery, location="query")
def digest(query: dict[str, Any], id: str) -> Response:
    """Tell a seat what happened, by default since just before its last move"""
    return send(read_digest(id, watcher(), query.pop("branch"), **query))
