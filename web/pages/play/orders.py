"""“Plan your next turns”: the sheet on which orders are left. Every tap is saved at once."""

from dataclasses import dataclass

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from domain.kernel.orders import MOST_ORDERS
from events.fold.branches import MAIN
from service.ai.orders import ShownOrders, give_orders, may_read_orders, read_orders, shown_orders
from service.errors import MovedOn
from web.pages.play.scene import Scene
from web.pages.play.table import act
from web.pages.shell.forms import read
from web.pages.shell.identity import caller

routes = Blueprint("planning", __name__, url_prefix="/games/<game_id>")


class _PlanForm(Schema):
    """One change to the orders that the page showed."""

    seat = fields.Integer(required=True, data_key="for")
    add = fields.String(load_default=None)
    drop = fields.Integer(load_default=None)
    stop = fields.String(load_default=None, validate=OneOf(["notable", "decisive"]))
    has_standing = fields.Boolean(load_default=False)


@dataclass(frozen=True)
class _Plans:
    own: list[ShownOrders]
    allies: list[ShownOrders]
    most: int = MOST_ORDERS


@routes.app_template_global()
def plans_at(scene: Scene) -> _Plans | None:
    """None where nobody else waits for the reader, or the game takes no orders."""
    table, game = scene.table, scene.game
    is_live = game.branch == MAIN and game.status == "playing" and game.playable and not scene.is_past
    if not is_live or not (table.others or game.pace == "days") or scene.is_covered:
        return None
    mine = [scene.seat] if scene.shares_device and scene.seat is not None else game.my_seats
    own = [shown for seat in mine if (shown := shown_orders(table, seat)).offered or shown.standing_offered]
    others = (number for number, seat in enumerate(table.game.seats) if seat.player in table.others)
    allies = [shown_orders(table, seat) for seat in others if own and may_read_orders(table, seat)]
    return _Plans(own, allies) if own else None


@routes.post("/orders")
def plan(game_id: str) -> ResponseReturnValue:
    def change(_: str) -> None:
        form, shown = read(_PlanForm(), request.form), request.form.getlist("had")
        now = read_orders(game_id, caller(), form["seat"])
        queue = wanted = [order.id for order in now.orders]
        if form["add"] is not None or form["drop"] is not None:
            wanted = [order for place, order in enumerate(shown) if place != form["drop"]]
            wanted += filter(None, [form["add"]])
            if queue not in (shown, wanted):
                raise MovedOn("Your orders have changed since this page showed them. Here they are now.")
        standing = list(filter(None, request.form.getlist("standing"))) if form["has_standing"] else None
        give_orders(game_id, caller(), form["seat"], wanted, form["stop"] or now.suggested_stop, standing)

    return act(game_id, change)
