"""The pages for an owner's packs."""

from flask import Blueprint, abort

routes = Blueprint("packs", __name__)


@routes.get("/packs")
def page() -> str:
    abort(404)


@routes.get("/games/<game_id>/cards")
def game_page(game_id: str) -> str:
    abort(404)
