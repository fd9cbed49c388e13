"""Routes for the orders that are played while a player is away."""

from typing import Any

from flask import Response
from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf

from domain.kernel.orders import MOST_ORDERS
from service.ai import orders
from service.ai.orders import ShownOrders
from web.api.requests import Routes, caller
from web.api.responses import answers, send

routes = Routes("orders", "Orders, which are played while a player is away.")

_MOST_STANDING = 20


class OrdersQuery(Schema):
    seat = fields.Integer(load_default=None)


class NewOrdersSchema(Schema):
    seat = fields.Integer(strict=True, load_default=None)
    orders = fields.List(fields.String(), required=True, validate=Length(max=MOST_ORDERS))
    stop = fields.String(load_default="notable", validate=OneOf(["notable", "decisive"]))
    standing = fields.List(
        fields.String(),
        load_default=None,
        validate=Length(max=_MOST_STANDING),
        metadata={"description": "Left out, the standing orders stay as they are."},
    )


@routes.route("/games/<id>/orders")
@answers(routes, ShownOrders, {200: "The orders of one of the caller's seats, or of an ally's."})
@routes.arguments(OrdersQuery, location="query")
def read_orders(query: dict[str, Any], id: str) -> Response:
    """Read a seat's orders, and those that it can give"""
    return send(orders.read_orders(id, caller(), **query))


@routes.route("/games/<id>/orders", methods=["PUT"])
@answers(routes, ShownOrders, {200: "The seat's orders. A worker plays them on the main line."})
@routes.arguments(NewOrdersSchema)
def give_orders(body: dict[str, Any], id: str) -> Response:
    """Replace a seat's orders"""
    return send(orders.give_orders(id, caller(), **body))
