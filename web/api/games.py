"""Routes for starting, reading and playing games."""

from typing import Any

from flask import Response, request
from msgspec import Struct

from domain.games import RULESETS
from domain.kernel.ruleset import Role, Variant
from domain.kernel.sequel import Sequel
from service.paging import Page, page_of
from service.play import game_view, games, moves
from service.play.game_view import ListedGame, ShownGame
from service.play.games import GameFilter
from service.play.sequels import sequel_of
from service.story import history
from service.story.history import ToldMove
from web.api import schemas
from web.api.notices import remember_site_for
from web.api.requests import Routes, caller, watcher
from web.api.responses import answers, send

routes = Routes("games", "Starting, reading and playing games.")

_IDEMPOTENCY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
    "description": "A repeat with the same key gives the first answer, and appends nothing.",
}


class ShownRuleset(Struct):
    id: str
    title: str
    variants: tuple[Variant, ...]
    roles: tuple[Role, ...]


@routes.route("/rulesets")
@routes.doc(security=[])
@answers(routes, Page[ShownRuleset], {200: "The games that can be played here."})
@routes.arguments(schemas.PageQuery, location="query")
def rulesets(query: dict[str, Any]) -> Response:
    """List the rulesets"""
    shown = [ShownRuleset(r.id, r.title, r.variants, r.roles(r.starter_pack())) for r in RULESETS.values()]
    return send(page_of(shown, **query))


@routes.route("/games", methods=["POST"])
@answers(routes, ShownGame, {201: "The new game."})
@routes.arguments(schemas.NewGameSchema)
def create_game(wanted: games.NewGame) -> Response:
    """Start a game"""
    game = games.create_game(caller(), wanted)
    remember_site_for(wanted.webhook)
    return send(game, 201)


@routes.route("/games")
@answers(routes, Page[ListedGame], {200: "The caller's games, the most recently changed first."})
@routes.arguments(schemas.GamesQuery, location="query")
def list_games(query: dict[str, Any]) -> Response:
    """List your games"""
    after, limit = query.pop("after"), query.pop("limit")
    return send(games.list_games(caller(), GameFilter(**query), after, limit))


@routes.route("/games/<id>")
@answers(routes, ShownGame, {200: "The game after `at` moves, as one of the caller's seats sees it."})
@routes.arguments(schemas.GameQuery(), location="query")
def read_game(query: dict[str, Any], id: str) -> Response:
    """Open any moment of a game"""
    return send(game_view.show_game(id, watcher(), **query))


@routes.route("/games/<id>/sequel")
@answers(routes, Sequel, {200: "The `options` for a new game that begins with this party as it stood."})
@routes.arguments(schemas.SequelQuery, location="query")
def read_sequel(query: dict[str, Any], id: str) -> Response:
    """Take a party into a new game"""
    return send(sequel_of(id, watcher(), **query))


@routes.route("/games/<id>/moves", methods=["POST"])
@routes.doc(parameters=[_IDEMPOTENCY_KEY])
@answers(routes, ShownGame, {201: "The game after the move, which is saved."})
@routes.arguments(schemas.NewMoveSchema())
def make_move(body: dict[str, Any], id: str) -> Response:
    """Answer a decision"""
    answer = moves.Answer(body["decision"], body.get("move"), body.get("outcomes"), body.get("values"))
    return send(moves.make_move(id, caller(), answer, body["branch"], request.headers.get("Idempotency-Key")), 201)


@routes.route("/games/<id>/history")
@answers(routes, Page[ToldMove], {200: "The moves, oldest first. Item 0 is the set-up."})
@routes.arguments(schemas.HistoryQuery, location="query")
def read_history(query: dict[str, Any], id: str) -> Response:
    """Read a branch's moves and events"""
    return send(history.read_history(id, watcher(), query.pop("branch"), **query))
