"""Routes for playing with the same people again."""

from typing import Any

from flask import Response

from service.paging import Page, page_of
from service.play import rematches
from service.play.companions import Companion, companions_of
from service.play.game_view import ShownGame
from web.api.requests import Routes, caller
from web.api.responses import answers, answers_with, send
from web.api.schemas import PageQuery

routes = Routes("rematches", "Playing with the same people again.")


@routes.route("/games/<id>/rematch", methods=["POST"])
@answers(routes, ShownGame, {201: "The next game. If one was under way already, it is that one, with you seated."})
def rematch(id: str) -> Response:
    """Play again with the same people, bots, pack and settings"""
    return send(rematches.rematch(id, caller()), 201)


@routes.route("/games/<id>/invitation", methods=["POST"])
@answers(routes, ShownGame, {200: "The game, with you in every seat that was kept for you."})
def accept(id: str) -> Response:
    """Accept a game that your list shows as `invited`"""
    return send(rematches.accept(id, caller()))


@routes.route("/games/<id>/invitation", methods=["DELETE"])
@answers_with(routes, 204, "The game has left your list, and its host is told.")
def decline(id: str) -> Response:
    """Decline a game that your list shows as `invited`"""
    rematches.decline(id, caller())
    return Response(status=204)


@routes.route("/me/companions")
@answers(routes, Page[Companion], {200: "A seat of the kind `friend` in a new game can name any of them."})
@routes.arguments(PageQuery, location="query")
def list_companions(query: dict[str, Any]) -> Response:
    """List the people that you have played with"""
    return send(page_of(companions_of(caller()), **query))
