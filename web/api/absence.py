"""Routes for being away."""

from datetime import date

from flask import Response
from marshmallow import Schema, fields

from service.people import absences, accounts
from service.people.accounts import Account
from web.api.requests import Routes, caller
from web.api.responses import answers, send

routes = Routes("absence", "Being away, which stops a player's deadlines and reminders.")


class AbsenceSchema(Schema):
    until = fields.Date(required=True, metadata={"description": "The last day away, in UTC."})


@routes.route("/me/absence", methods=["PUT"])
@answers(routes, Account, {200: "The account. The others at your tables see `away_until` on your seats."})
@routes.arguments(AbsenceSchema)
def go_away(body: dict[str, date]) -> Response:
    """Say that you are away until a date"""
    absences.go_away(caller(), body["until"])
    return send(accounts.account(caller()))


@routes.route("/me/absence", methods=["DELETE"])
@answers(routes, Account, {200: "The account. Your deadlines start afresh."})
def come_back() -> Response:
    """Say that you are back"""
    absences.come_back(caller())
    return send(accounts.account(caller()))
