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

_HOLDERS = "holds_device"
_GAMES_REMEMBERED = 20
"""The session is a cookie, which has little room."""


def may_look(game_id: str, seat: int) -> bool:
    """Any seat may, until the device is first passed on in this game."""
    return bool(dict(session.get(_HOLDERS, ())).get(game_id, seat) == seat)


def pass_on(game_id: str, seat: int | None = None) -> None:
    """To that seat, or else to whoever next says who they are."""
    others = [pair for pair in session.get(_HOLDERS, ()) if pair[0] != game_id]
    session[_HOLDERS] = [*others, (game_id, seat)][-_GAMES_REMEMBERED:]


@routes.get("/uncover")
def uncover(game_id: str) -> ResponseReturnValue:
    open_table(game_id, watcher())
    seat, table = read(SeatQuery(), request.args)["seat"], address("table.page", game_id)
    pass_on(game_id, seat)
    page = request.args.get("to", "")
    is_ours = (
        page.isprintable()
        and page.startswith(table)
        and f"{urlsplit(page).path}/".startswith(f"{table}/")
        and ".." not in urlsplit(page).path
    )
    return redirect(page if is_ours else address("table.page", game_id, seat=seat), 303)
