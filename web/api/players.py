"""Routes for people."""

from flask import Response
from msgspec import Struct

from service import players
from web.api.answers import answers, send
from web.api.reading import Routes
from web.api.schemas import NewPlayerSchema

routes = Routes("players", "People and their tokens.")


class Guest(Struct):
    id: str
    name: str
    token: str


@routes.route("/players", methods=["POST"])
@routes.doc(security=[])
@answers(routes, Guest, {201: "The guest. The token is shown only this once."})
@routes.arguments(NewPlayerSchema)
def create_player(body: dict[str, str]) -> Response:
    """Become a guest"""
    player, token = players.create_guest(body["name"], "api")
    return send(Guest(player.id, player.name, token), 201)
