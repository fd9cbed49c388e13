"""Invites: the page that a link opens, and the link as a QR code."""

from io import BytesIO

import segno
from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields

from events.fold.branches import MAIN
from service.errors import Refusal
from service.play import seats
from service.play.game_view import show
from service.play.table import open_unchecked
from web.pages.play.table import act
from web.pages.shell.forms import read, refused
from web.pages.shell.identity import caller, caller_or_guest, watcher
from web.pages.shell.links import game_url, shared_url

routes = Blueprint("invites", __name__)


class OfferForm(Schema):
    seat = fields.Integer(required=True)


@routes.post("/games/<game_id>/invites")
def offer(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda _: seats.offer_seat(game_id, caller(), **read(OfferForm(), request.form)))


@routes.get("/invites/<code>")
def page(code: str) -> ResponseReturnValue:
    return _invitation(code)


@routes.post("/invites/<code>")
def join(code: str) -> ResponseReturnValue:
    seats.find_invite(code)
    try:
        return redirect(game_url("table.page", seats.join(caller_or_guest(code), code)), 303)
    except Refusal as refusal:
        return refused(_invitation(code, refusal), refusal)


@routes.get("/invites/<code>/qr.svg")
def qr_code(code: str) -> Response:
    link, picture = shared_url(".page", code=seats.find_invite(code).code), BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")


def _invitation(code: str, refusal: Refusal | None = None) -> str:
    invite = seats.find_invite(code)
    table = open_unchecked(invite.game_id, watcher())
    game = show(table, table.branch(MAIN))
    return render_template(
        "invite.html",
        game=game,
        seat=invite.seat,
        code=code,
        is_open=invite.taken_by is None,
        is_member=watcher() in table.game.members,
        refusal=refusal,
    )
