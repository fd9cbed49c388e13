"""Routes for resigning, and for leaving a table or being removed from it."""

from typing import Any

from flask import Response
from marshmallow import Schema, fields

from service.play import departures
from service.play.game_view import ShownGame
from service.timeline import endings
from web.api.requests import Routes, caller
from web.api.responses import answers, send
from web.api.schemas import flag

routes = Routes("endings", "Resigning, leaving and removing.")


class ResignationSchema(Schema):
    seat = fields.Integer(
        strict=True, load_default=None, metadata={"description": "For rivals at one device. Left out, all your seats."}
    )


class DepartureSchema(Schema):
    seat = fields.Integer(
        strict=True, load_default=None, metadata={"description": "Whose person the host removes. Left out, you leave."}
    )
    lender = flag(metadata={"description": "Remove who lent the seat, and not who plays it now."})


@routes.route("/games/<id>/resignation", methods=["POST"])
@answers(routes, ShownGame, {200: "The game: finished, or going on with a bot in your seat."})
@routes.arguments(ResignationSchema)
def resign(body: dict[str, Any], id: str) -> Response:
    """Resign"""
    return send(endings.resign(id, caller(), body["seat"]))


@routes.route("/games/<id>/departures", methods=["POST"])
@answers(routes, ShownGame, {200: "The game, without the person who was removed."})
@routes.alt_response(204, description="You have left.", success=True)
@routes.arguments(DepartureSchema)
def depart(body: dict[str, Any], id: str) -> Response:
    """Leave the table for good, or remove somebody from it"""
    if body["seat"] is not None:
        return send(departures.remove_from_seat(id, caller(), **body))
    departures.leave(id, caller())
    return Response(status=204)
