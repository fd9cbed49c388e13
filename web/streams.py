"""The response that follows a game, for the API and the pages alike."""

from flask import Response, request

from service.streaming import Stream

EVENT_STREAM = "text/event-stream"


def stream_response(game_id: str, caller: str | None) -> Response:
    after = request.headers.get("Last-Event-ID") or request.args.get("after")
    stream = Stream(game_id, caller, address(), after, request.environ.get("waitress.client_disconnected"))
    return Response(stream, mimetype=EVENT_STREAM, headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"})


def address() -> str:
    return request.remote_addr or "unknown"
