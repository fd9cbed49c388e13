"""Routes for hints and the review. A worker makes both, so each answers 202 until it is ready."""

from flask import Response
from marshmallow import fields

from service.ai import hints
from service.ai.hints import Hint
from service.ai.reviews import Progress, Review, review_of
from service.play.table import open_table
from web.api import schemas
from web.api.requests import Routes, caller, watcher
from web.api.responses import answers, send

routes = Routes("advising", "Hints during a game, and its review afterwards.")

_HINT = {200: "The best few moves, each with its chance to win.", 202: "The search is under way. Ask again."}


class HintRequestSchema(schemas.OnBranchSchema):
    decision = fields.String(required=True)


@routes.route("/games/<id>/hints", methods=["POST"])
@answers(routes, Hint, _HINT)
@routes.arguments(HintRequestSchema)
def ask_for_hint(body: dict[str, str], id: str) -> Response:
    """Ask for a hint, which the audit records"""
    hint = hints.ask_for_hint(id, caller(), body["decision"], body["branch"])
    return _sent(hint, hint.ready)


@routes.route("/games/<id>/hints")
@answers(routes, Hint, _HINT)
@routes.arguments(HintRequestSchema, location="query")
def read_hint(query: dict[str, str], id: str) -> Response:
    """Read a hint that was asked for"""
    hint = hints.read_hint(id, caller(), query["decision"], query["branch"])
    return _sent(hint, hint.ready)


@routes.route("/games/<id>/review")
@answers(routes, Review, {200: "Each seat's chance after each move, and the turning points."})
@answers(routes, Progress, {202: "The review is being made. Ask again."})
@routes.arguments(schemas.OnBranchSchema, location="query")
def read_review(query: dict[str, str], id: str) -> Response:
    """Review a finished game, or a campaign's finished quests"""
    table = open_table(id, watcher())
    review = review_of(table, table.branch(query["branch"]))
    return _sent(review, isinstance(review, Review))


def _sent(answer: object, ready: bool) -> Response:
    response = send(answer, 200 if ready else 202)
    if not ready:
        response.headers["Retry-After"] = "1"
    return response
