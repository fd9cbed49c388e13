"""Reads a request: who sent it, and its JSON."""

import re
from typing import Any

import msgspec
from flask import Request, request
from flask_smorest import Blueprint
from marshmallow import EXCLUDE, Schema
from webargs.flaskparser import FlaskParser

from service import limits
from service.errors import Invalid, NotSignedIn
from service.players import player_with

_STRINGS = re.compile(rb'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_BRACKETS = re.compile(rb"[\[\]{}]")


class _Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {"json": None, "query": EXCLUDE}  # noqa: RUF012

    def load_json(self, req: Request, schema: Schema) -> Any:
        """Any content type will do, since `curl -d` sends another."""
        body = req.get_data().removeprefix(b"\xef\xbb\xbf")
        if not body.strip():
            return {}
        if body.count(b"[") + body.count(b"{") > limits.JSON_DEPTH and _depth(body) > limits.JSON_DEPTH:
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
    if request.endpoint in ("api_players.create_player", "api_players.sign_in", "api_games.rulesets"):
        return
    if "Authorization" in request.headers:
        scheme, _, token = request.headers["Authorization"].partition(" ")
        player = player_with(token.strip(), "api") if scheme.lower() == "bearer" else None
        if player is None:
            raise NotSignedIn("This token is not valid.")
        request.environ["questlog.caller"] = player.id
    elif request.method not in ("GET", "HEAD", "OPTIONS"):
        caller()


def _depth(body: bytes) -> int:
    depth = deepest = 0
    for bracket in _BRACKETS.findall(_STRINGS.sub(b"", body)):
        depth += 1 if bracket in b"[{" else -1
        deepest = max(deepest, depth)
    return deepest
