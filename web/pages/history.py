"""The page on which a game is read: any moment, beside the moves around it."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from web.pages.boards import Board
from web.pages.scene import Scene

routes = Blueprint("history", __name__)

MOVES_A_PAGE = 50


@routes.get("/games/<game_id>/history")
def page(game_id: str) -> ResponseReturnValue:
    scene = Scene.asked_for(game_id)
    if scene.is_covered:
        return redirect(scene.url(at=scene.at))
    game = scene.game
    first = game.at - game.at % MOVES_A_PAGE
    moves = scene.moves(first, min(game.head, first + MOVES_A_PAGE - 1))
    return render_template("game/history.html", scene=scene, game=game, board=Board(game), moves=moves)
