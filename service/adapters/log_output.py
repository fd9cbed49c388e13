"""Logs: readable lines at a terminal, JSON elsewhere, and no secret in either."""

import logging
import os
import re
import sys
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec
from flask import has_request_context, request

from service.errors import CannotStart

HIDDEN = "[hidden]"

_LEVELS = ("info", "warning", "error")
_SECRETS = [
    re.compile(pattern)
    for pattern in (
        r"(?i)((?:/|%2F)(?:invites|stop-mail|sign-in)(?:/|%2F))[\w-]+",
        r"(?i)(\bBearer )\S+",
        r"(://)[^\s/]*(?=@)",
        # A webhook's path is its key.
        r"(\bhttps?://[^\s/]+/)[^\s'\"]+",
        r"(?i)(\b(?:password|seed|token|secret)['\"]?\s*[=:]\s*)(?:b?'(?:[^'\\]|\\.)*'|b?\"(?:[^\"\\]|\\.)*\"|\S+)",
        # PostgreSQL quotes the row that it refuses.
        r"(?s)(\b(?:DETAIL|CONTEXT|LINE \d+|\[parameters): ).*?(?=\n\n|\n\[SQL|\Z)",
        # Tokens, seeds and salts, in hex or Base64.
        r"()(?<![\w-])(?![a-z_]+(?![\w-]))[\w-]{32,}",
        r"()\bb(?:'(?:[^'\\]|\\.){16,}'|\"(?:[^\"\\]|\\.){16,}\")",
    )
]
_SECRET_FIELD = re.compile("password|current|seed|token|code|webhook")
_SHORTEST_SECRET = 4


def configure(level: str = "warning", environ: Mapping[str, str] = os.environ) -> None:
    """For this process, and every library in it."""
    level = _choice(environ, "QUESTLOG_LOG_LEVEL", _LEVELS, level)
    style = _choice(environ, "QUESTLOG_LOG_FORMAT", ("text", "json"), "text" if sys.stderr.isatty() else "json")
    handler = logging.StreamHandler()
    handler.setFormatter(LineFormatter(style))
    handler.setLevel(level.upper())
    logging.basicConfig(handlers=[handler])
    for ours in ("service", "web"):
        logging.getLogger(ours).setLevel(level.upper())
    gunicorn = logging.getLogger("gunicorn.error")
    gunicorn.handlers, gunicorn.propagate = [], True


class LineFormatter(logging.Formatter):
    """A record's `fields`, given as `extra`, become fields of its line."""

    def __init__(self, style: str) -> None:
        super().__init__()
        self._as_json = style == "json"

    def format(self, record: logging.LogRecord) -> str:
        return self._formatter.format(record)

    @cached_property
    def _formatter(self) -> logging.Formatter:
        """Made for the first line: structlog loads rich, whose memory a quiet process can do without."""
        from structlog import dev, processors, stdlib

        text = dev.ConsoleRenderer(colors=False, pad_level=False, exception_formatter=dev.plain_traceback)
        return stdlib.ProcessorFormatter(
            processors=[
                stdlib.add_log_level,
                stdlib.add_logger_name,
                processors.TimeStamper("iso" if self._as_json else "%Y-%m-%d %H:%M:%S", utc=self._as_json),
                processors.format_exc_info,
                _hide_secrets,
                _add_fields,
                stdlib.ProcessorFormatter.remove_processors_meta,
                processors.JSONRenderer() if self._as_json else text,
            ]
        )


def _add_fields(_logger: object, _level: str, line: MutableMapping[str, Any]) -> Mapping[str, Any]:
    return {**line, **getattr(line["_record"], "fields", {}), "pid": line["_record"].process}


def _hide_secrets(_logger: object, _level: str, line: MutableMapping[str, Any]) -> MutableMapping[str, Any]:
    if hasattr(line["_record"], "fields") and "exception" not in line:
        return line
    sent = sorted({secret for secret in _sent_secrets() if len(secret) >= _SHORTEST_SECRET}, key=len, reverse=True)
    for part in line.keys() & {"event", "exception"}:
        for secret in sent:
            line[part] = line[part].replace(secret, HIDDEN).replace(repr(secret)[1:-1], HIDDEN)
        for pattern in _SECRETS:
            line[part] = pattern.sub(rf"\1{HIDDEN}", line[part])
    return line


def _sent_secrets() -> Iterator[str]:
    """Those of the request in hand, which an error might quote in any way. It reads no body that is still unread."""
    if not has_request_context():
        return
    yield from request.cookies.values()
    sent: list[Mapping[str, object]] = [request.view_args or {}, request.args, vars(request).get("form", {})]
    with suppress(ValueError, RecursionError, msgspec.DecodeError):
        sent.append(msgspec.json.decode(vars(request).get("_cached_data", b""), type=dict[str, object]))
    yield from (str(value) for fields in sent for name, value in fields.items() if _SECRET_FIELD.search(name))


def _choice(environ: Mapping[str, str], name: str, choices: tuple[str, ...], default: str) -> str:
    if (chosen := environ.get(name, "").strip().lower() or default) not in choices:
        raise CannotStart(f"{name} must be one of: {', '.join(choices)}.")
    return chosen
