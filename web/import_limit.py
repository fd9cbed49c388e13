"""Lets a process read one large import at a time, since each takes several times its size in memory."""

from threading import Lock

from flask import Flask, request

from service import limits
from service.errors import TooFast

_HOLDS = "questlog.imports"


def register(app: Flask) -> None:
    importing = Lock()

    def take_turn() -> None:
        if request.method == "POST" and request.path.endswith("/imports") and _is_large():
            if not importing.acquire(blocking=False):
                raise TooFast("Another large import is being read. Try again in a minute.", 60)
            request.environ[_HOLDS] = True

    # Before the check on forms, which reads the body.
    app.before_request_funcs.setdefault(None, []).insert(0, take_turn)

    @app.teardown_request
    def end_turn(_error: BaseException | None) -> None:
        if request.environ.pop(_HOLDS, False):
            importing.release()


def _is_large() -> bool:
    if request.content_length is None:
        return "Transfer-Encoding" in request.headers
    return limits.LARGE_IMPORT_BYTES < request.content_length <= limits.UPLOAD_BYTES
