"""Saying that one is away or back, on the account page or at a table."""

from datetime import date, timedelta

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from service import limits
from service.adapters.database import now
from service.errors import Invalid
from service.people import absences
from service.text import is_key
from web.api.absence import AbsenceSchema
from web.pages.shell.forms import read
from web.pages.shell.identity import caller, watcher
from web.pages.shell.links import address
from web.pages.shell.time_zone import reader_zone

routes = Blueprint("absence", __name__, url_prefix="/account")


@routes.app_template_global()
def own_absence() -> date | None:
    return absences.away_until(player) if (player := watcher()) else None


@routes.app_template_global()
def absence_range() -> tuple[date, date]:
    today = now().astimezone(reader_zone()).date()
    return today, today + timedelta(days=limits.AWAY_DAYS)


@routes.post("/absence")
def go_away() -> ResponseReturnValue:
    player = caller()
    try:
        absences.go_away(player, read(AbsenceSchema(), request.form)["until"], reader_zone())
    except Invalid as refusal:
        flash(str(refusal), "bad")
    else:
        flash("You are marked as away in all your games.", "good")
    return _back()


@routes.post("/return")
def come_back() -> ResponseReturnValue:
    absences.come_back(caller())
    flash("Welcome back.", "good")
    return _back()


def _back() -> ResponseReturnValue:
    game_id = request.form.get("game", "")
    return redirect(address("table.page", game_id) if is_key(game_id) else url_for("account.page"), 303)
