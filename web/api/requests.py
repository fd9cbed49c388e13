"""Reads a request: who sent it, and its JSON."""

import re
from itertools import accumulate
from typing import Any

import msgspec
from flask import Request, request
from flask_smorest import Blueprint
from marshmallow import EXCLUDE, Schema
from webargs.flaskparser import FlaskParser

from service import limits
from service.errors import Invalid, NotSignedIn
from service.people.players import player_with

_STRINGS = re.compile(rb'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NO_BRACKETS = bytes(set(range(256)) - _STEPS.keys())
_WITHOUT_TOKEN = (
    *("api_players.create_player", "api_players.sign_in", "api_games.rulesets"),
    *("api_by_mail.confirm", "api_by_mail.ask_for_reset", "api_by_mail.reset"),
)


class _Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {"json": None, "query": EXCLUDE}  # noqa: RUF012

    def load_json(self, req: Request, schema: Schema) -> Any:
        """Any content type will do, since `curl -d` sends another."""
        body = req.get_data().removeprefix(b"\xef\xbb\xbf")
        if not body.strip():
            return {}
        if _is_too_deep(body):
            raise Invalid(f"The body is nested more than {limits.JSON_DEPTH} deep.")
        try:
            return msgspec.json.decode(body)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Invalid(f"The body is not valid JSON: {error}") from None


class Routes(Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()

    def __init__(self, name: str, description: str) -> None:
        super().__init__(f"api_{name}", __name__, description=description)
        self.before_request(_check_token)


def watcher() -> str | None:
    """The caller's id, where a token is optional."""
    player: str | None = request.environ["questlog.caller"]
    return player


def caller() -> str:
    if (player := watcher()) is None:
        raise NotSignedIn("Send `Authorization: Bearer TOKEN`. POST /api/v1/players gives you one.")
    return player


def _check_token() -> None:
    """Runs before the body is read, so that a caller without a token hears of that first."""
    request.environ["questlog.caller"] = None
    if request.endpoint in _WITHOUT_TOKEN:
        return
    if "Authorization" in request.headers:
        scheme, _, token = request.headers["Authorization"].partition(" ")
        player = player_with(token.strip(), "api") if scheme.lower() == "bearer" else None
        if player is None:
            raise NotSignedIn("This token is not valid.")
        request.environ["questlog.caller"] = player.id
    elif request.method not in ("GET", "HEAD", "OPTIONS"):
        caller()


def _is_too_deep(body: bytes) -> bool:
    if body.count(b"[") + body.count(b"{") <= limits.JSON_DEPTH:
        return False
    brackets = _STRINGS.sub(b"", body).translate(None, _NO_BRACKETS)
    return max(accumulate(map(_STEPS.__getitem__, brackets), initial=0)) > limits.JSON_DEPTH
