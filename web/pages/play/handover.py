"""Remembers who holds a shared device, so that Back never shows the hand of whoever had it before."""

from urllib.parse import urlsplit

from flask import Blueprint, redirect, request, session
from flask.typing import ResponseReturnValue

from service.play.table import open_table
from web.api.schemas import SeatQuery
from web.pages.shell.forms import read
from web.pages.shell.identity import watcher
from web.pages.shell.links import address

routes = Blueprint("handover", __name__, url_prefix="/games/<game_id>")

_HOLDER = "holds_device"


def may_look(game_id: str, seat: int) -> bool:
    """Any seat may, until the device is first passed on in this game."""
    game, holder = session.get(_HOLDER, (None, None))
    return bool(game != game_id or holder == seat)


def pass_on(game_id: str) -> None:
    session[_HOLDER] = game_id, None


@routes.get("/uncover")
def uncover(game_id: str) -> ResponseReturnValue:
    open_table(game_id, watcher())
    seat, table = read(SeatQuery(), request.args)["seat"], address("table.page", game_id)
    session[_HOLDER] = game_id, seat
    page = request.args.get("to", "")
    is_ours = (
        page.isprintable()
        and page.startswith(table)
        and f"{urlsplit(page).path}/".startswith(f"{table}/")
        and ".." not in urlsplit(page).path
    )
    return redirect(page if is_ours else address("table.page", game_id, seat=seat), 303)
