"""Two moments side by side, with their differences in words."""

from flask import Blueprint, render_template, request
from marshmallow import Schema, fields

from events.fold.branches import MAIN
from service.play.game_view import show
from service.story import comparison
from service.timeline.branches import all_branches
from web.api.schemas import branch_field
from web.pages.play.boards import Board
from web.pages.play.scene import Scene
from web.pages.shell.forms import read

routes = Blueprint("comparing", __name__)


class PairQuery(Schema):
    branch = branch_field()
    at = fields.Integer(load_default=None)
    other = fields.String(load_default=None)
    other_at = fields.Integer(load_default=None)


@routes.get("/games/<game_id>/compare")
def page(game_id: str) -> str:
    """A move past the head means the head, since choosing a shorter branch leaves the move's number as it was."""
    query = read(PairQuery(), request.args)
    scene = Scene.asked_for(game_id, at_most=True)
    table, first = scene.table, scene.game
    other, at = table.branch(query["other"] or MAIN), query["other_at"]
    if at is None and query["other"] is None and (first.branch, first.at) == (MAIN, first.head):
        at = max(0, first.at - 1)
    second = Scene(table, show(table, other, at and min(at, other.head), scene.seat), at, scene.seat)
    if covered := next((one for one in (scene, second) if one.is_covered), None):
        return covered.cover("comparing.page")
    seat = first.seat if first.seat in first.my_seats else scene.seat
    games = first, show(table, other, second.game.at, seat)
    moments = [f"{game.branch}@{game.at}" for game in games]
    return render_template(
        "compare.html",
        scene=scene,
        game=first,
        boards=[Board(game, id=f"board-{side}") for game, side in zip(games, "ab", strict=True)],
        changes=comparison.compare(game_id, table.caller, moments[0], moments[1], seat).changes,
        branches=[one.name for one in all_branches(table) if one.playable or one.name in (first.branch, other.name)],
    )
