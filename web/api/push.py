"""Routes for Web Push."""

from typing import Any

from flask import Response, request
from marshmallow import EXCLUDE, Schema, fields

from service.people import push_subscriptions
from service.people.push_subscriptions import PushState
from web.api.requests import Routes, caller
from web.api.responses import answers, answers_with, send

routes = Routes("push", "The browsers on which you take notices.")


class PushKeysSchema(Schema):
    p256dh = fields.String(required=True)
    auth = fields.String(required=True)


class PushSubscriptionSchema(Schema):
    """What a browser's `PushSubscription.toJSON()` gives."""

    class Meta:
        unknown = EXCLUDE

    endpoint = fields.String(required=True)
    keys = fields.Nested(PushKeysSchema, required=True)


class PushRemovalSchema(Schema):
    endpoint = fields.String(load_default=None, metadata={"description": "Default: all that this token has made."})


@routes.route("/me/push")
@answers(routes, PushState, {200: "The key to subscribe with, and the count of your subscriptions."})
def read_push() -> Response:
    """Read the site's push key"""
    return send(push_subscriptions.push_state(caller()))


@routes.route("/me/push", methods=["POST"])
@answers(routes, PushState, {201: "The browser takes your notices, until this token is revoked."})
@routes.arguments(PushSubscriptionSchema)
def subscribe(body: dict[str, Any]) -> Response:
    """Subscribe a browser to your notices"""
    state = push_subscriptions.subscribe(caller(), _token(), body["endpoint"], **body["keys"], host=request.host)
    return send(state, 201)


@routes.route("/me/push", methods=["DELETE"])
@answers_with(routes, 204, "The browser takes no more of your notices.")
@routes.arguments(PushRemovalSchema, location="query")
def unsubscribe(query: dict[str, Any]) -> Response:
    """End a push subscription"""
    push_subscriptions.unsubscribe(caller(), _token(), query["endpoint"])
    return Response(status=204)


def _token() -> str:
    return request.headers["Authorization"].partition(" ")[2].strip()
