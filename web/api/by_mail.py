"""Routes for confirming an e-mail address, and for resetting a password."""

from flask import Response
from marshmallow import Schema, fields

from service.people import accounts, email_addresses, password_reset
from web.api.players import Guest
from web.api.requests import Routes, caller
from web.api.responses import answers, answers_with, send
from web.streams import address

routes = Routes("by_mail", "What a mailed code allows. The code is the last part of the mail's link.")


class MailedCodeSchema(Schema):
    code = fields.String(required=True)


class ConfirmationSchema(MailedCodeSchema):
    password = fields.String(
        load_default="",
        metadata={"description": "The account's, if it has one. Left out, the address only gets notices."},
    )


class ResetRequestSchema(Schema):
    login = fields.String(required=True, metadata={"description": "A sign-in name or an e-mail address."})


class ResetSchema(MailedCodeSchema):
    password = fields.String(required=True)
    login = fields.String(load_default="", metadata={"description": "Needed for a guest, who has none yet."})


@routes.route("/me/email/links", methods=["POST"])
@answers_with(routes, 202, "A link goes to your unconfirmed address.")
def ask_to_confirm() -> Response:
    """Have the link that confirms your address sent again"""
    email_addresses.ask_again(accounts.player(caller()))
    return Response(status=202)


@routes.route("/email-confirmations", methods=["POST"])
@routes.doc(security=[])
@answers_with(routes, 204, "The address is confirmed.")
@routes.arguments(ConfirmationSchema)
def confirm(body: dict[str, str]) -> Response:
    """Confirm an e-mail address"""
    email_addresses.confirm(body["code"], body["password"])
    return Response(status=204)


@routes.route("/password-resets", methods=["POST"])
@routes.doc(security=[])
@answers_with(routes, 202, "If there is such an account with a confirmed address, a link goes there.")
@routes.arguments(ResetRequestSchema)
def ask_for_reset(body: dict[str, str]) -> Response:
    """Ask for a link that resets a password"""
    password_reset.ask(body["login"], address())
    return Response(status=202)


@routes.route("/password-resets", methods=["PUT"])
@routes.doc(security=[])
@answers(routes, Guest, {200: "The player, with a new token. All their other tokens are revoked."})
@routes.arguments(ResetSchema)
def reset(body: dict[str, str]) -> Response:
    """Reset a password with a mailed code"""
    player, token = password_reset.reset(body["code"], body["password"], "api", "Reset the password", body["login"])
    return send(Guest(player.id, player.name, token))
