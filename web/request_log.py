"""What the operator sees of requests: a line in the log for each, and `/metrics`."""

import logging
import re
import time
from hmac import compare_digest
from typing import TYPE_CHECKING

from flask import Flask, Response, request

from service.settings import Settings

if TYPE_CHECKING:
    from service.hosting.metrics import Metrics

_BEGAN = "questlog.began"
_MOVES = ("/games/<id>/moves", "/games/<game_id>/moves")
_UNLOGGED = ("health", "static", "metrics")
_GAME_ID = re.compile("[a-z0-9]{16}")

logger = logging.getLogger(__name__)


def register(app: Flask, settings: Settings) -> None:
    metrics = _serve_metrics(app, settings.metrics_token) if settings.metrics_token else None
    if metrics is None and not logger.isEnabledFor(logging.INFO):
        return

    def begin() -> None:
        request.environ[_BEGAN] = time.perf_counter()

    app.before_request_funcs.setdefault(None, []).insert(0, begin)

    @app.after_request
    def end(response: Response) -> Response:
        seconds, status = time.perf_counter() - request.environ[_BEGAN], response.status_code
        # The route stands for the path, which can hold an invite or a sign-in code.
        route = request.url_rule.rule if request.url_rule else "unknown"
        if metrics:
            is_move = request.method == "POST" and route.endswith(_MOVES) and status < 400
            metrics.count(route, status, seconds, is_move=is_move)
        if logger.isEnabledFor(logging.INFO) and (request.endpoint not in _UNLOGGED or status >= 500):
            fields = {"method": request.method[:10], "route": route, "status": status, "ms": round(seconds * 1000, 1)}
            logger.info("request", extra={"fields": fields | _game(route)})
        return response


def _game(route: str) -> dict[str, str]:
    named = request.view_args or {}
    game_id = named.get("game_id") or named.get("id", "")
    return {"game": game_id} if "/games/" in route and _GAME_ID.fullmatch(game_id) else {}


def _serve_metrics(app: Flask, token: str) -> "Metrics":
    from service.hosting.metrics import Metrics

    kept, expected = Metrics(), f"Bearer {token}".encode()

    @app.get("/metrics")
    def metrics() -> Response:
        if not compare_digest(request.headers.get("Authorization", "").encode(errors="replace"), expected):
            return Response("Send the metrics token.\n", 401, {"WWW-Authenticate": "Bearer"}, mimetype="text/plain")
        return Response(kept.as_text(), content_type="text/plain; version=0.0.4; charset=utf-8")

    return kept
