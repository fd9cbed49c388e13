"""The pages on which players fill in a form or put something right."""

from flask import Blueprint, abort

routes = Blueprint("correcting", __name__, url_prefix="/games/<game_id>")


@routes.get("/corrections")
def page(game_id: str) -> str:
    abort(404)
