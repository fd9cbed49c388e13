"""Table talk: saying something, and the page of all that was said."""

from collections.abc import Callable

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from service.errors import Refusal
from service.play import chat
from web.api.schemas import PageQuery, SeatQuery
from web.pages.play.scene import Scene
from web.pages.shell.forms import read, refused
from web.pages.shell.identity import caller, watcher
from web.pages.shell.links import address

routes = Blueprint("chat", __name__, url_prefix="/games/<game_id>/chat")


@routes.get("")
def page(game_id: str, refusal: Refusal | None = None) -> str:
    scene = Scene.asked_for(game_id)
    said = chat.read_chat(game_id, watcher(), read(PageQuery(), request.args)["after"])
    return render_template("chat.html", scene=scene, game=scene.game, said=said, refusal=refusal)


@routes.post("")
def say(game_id: str) -> ResponseReturnValue:
    """The table's script sends this in the background, and reads a refusal from the error page."""
    text = request.form.get("text", "")
    if "HX-Request" in request.headers:
        chat.say(game_id, caller(), text)
        return Response(status=204)
    return _change(game_id, lambda me: chat.say(game_id, me, text), "table.page")


@routes.post("/<int:message>/removal")
def unsay(game_id: str, message: int) -> ResponseReturnValue:
    return _change(game_id, lambda me: chat.unsay(game_id, me, message), ".page")


def _change(game_id: str, use_case: Callable[[str], object], then: str) -> ResponseReturnValue:
    player = caller()
    try:
        use_case(player)
    except Refusal as refusal:
        return refused(page(game_id, refusal), refusal)
    return redirect(address(then, game_id, **read(SeatQuery(), request.args)), 303)
