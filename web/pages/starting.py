"""Starting a game: with one click beside bots, or through the whole form."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from domain.games import RULESETS
from service import games
from service.errors import Refusal
from service.showing import OPEN_SECRETS
from web.pages import home
from web.pages.drafting import Draft, SeatRow
from web.pages.forms import refused
from web.pages.identity import caller_or_guest
from web.pages.links import game_url

routes = Blueprint("starting", __name__)


@routes.post("/games/solo")
def solo() -> ResponseReturnValue:
    try:
        draft = Draft.asked_for()
        return _start(draft, draft.suggested_rows())
    except Refusal as refusal:
        return refused(home.page(refusal), refusal)


@routes.get("/games/new")
def form() -> str:
    draft = Draft.asked_for()
    return _form(draft, draft.suggested_rows())


@routes.post("/games/new")
def create() -> ResponseReturnValue:
    draft = Draft.asked_for()
    rows = draft.sent_rows()
    try:
        return _start(draft, rows)
    except Refusal as refusal:
        return refused(_form(draft, rows[: draft.variant.seats[1]], refusal), refusal)


def _start(draft: Draft, rows: list[SeatRow]) -> ResponseReturnValue:
    wanted = draft.wanted(rows)
    return redirect(game_url("table.page", games.create_game(caller_or_guest(), wanted)), 303)


def _form(draft: Draft, rows: list[SeatRow], refusal: Refusal | None = None) -> str:
    return render_template(
        "new_game.html",
        rulesets=list(RULESETS.values()),
        draft=draft,
        rows=rows,
        open_secrets=OPEN_SECRETS,
        refusal=refusal,
    )
