"""Sends the service's structs as JSON, and describes them in the OpenAPI document."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from apispec import APISpec
from flask import Response

from web.api.requests import Routes

View = TypeVar("View", bound=Callable[..., Any])

_REF = "#/components/schemas/{name}"
_VIEW = {"title": "View", "type": "object", "description": "The table as one seat sees it. Its fields vary by ruleset."}
_encode = msgspec.json.Encoder().encode
_shapes: list[object] = []


class Problem(msgspec.Struct, omit_defaults=True):
    """401 no valid token, 403 not allowed, 404 unknown, 409 moved on, 413 too large, 422 illegal, 429 too fast."""

    code: str
    message: str
    errors: dict[str, list[str]] = {}


def send(answer: object, status: int = 200) -> Response:
    return Response(_encode(answer), status, mimetype="application/json")


def answers(routes: Routes, shape: object, statuses: dict[int, str]) -> Callable[[View], View]:
    """Document what a route sends, with a description for each status."""
    return _documented(routes, {str(status): _response(shape, text) for status, text in statuses.items()})


def answers_with(routes: Routes, status: int, description: str, mimetype: str | None = None) -> Callable[[View], View]:
    """Document a route that sends something other than JSON, or nothing."""
    content = {"content": {mimetype: {"schema": {"type": "string"}}}} if mimetype else {}
    return _documented(routes, {str(status): {"description": description, **content}})


def _documented(routes: Routes, responses: dict[str, dict[str, object]]) -> Callable[[View], View]:
    problem = _response(Problem, "Refused: the message says why.")
    document: Callable[[View], View] = routes.doc(responses=responses | {"422": problem, "default": problem})
    return document


def register_shapes(spec: APISpec) -> None:
    _, named = msgspec.json.schema_components(_shapes, ref_template=_REF)
    # msgspec tells classes of one name apart by their modules, but each route refers to its own by the bare name.
    if clashing := sorted(name for name in named if "." in name):
        raise TypeError(f"Classes in the API's answers need names of their own: {', '.join(clashing)}.")
    for name, shape in named.items():
        spec.components.schema(name, _VIEW if name == "Struct" else _without_false_items(shape))


def _without_false_items(shape: Any) -> Any:
    """apispec takes a tuple's `items: false` for the name of a schema. `maxItems` says the same."""
    if isinstance(shape, dict):
        return {key: _without_false_items(inner) for key, inner in shape.items() if (key, inner) != ("items", False)}
    return list(map(_without_false_items, shape)) if isinstance(shape, list) else shape


def _response(shape: object, description: str) -> dict[str, object]:
    (schema,), _ = msgspec.json.schema_components([shape], ref_template=_REF)
    _shapes.append(shape)
    return {"description": description, "content": {"application/json": {"schema": schema}}}
