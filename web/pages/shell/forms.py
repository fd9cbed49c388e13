"""Reads forms and query strings, and answers a refused form with the same page."""

from collections.abc import Mapping
from typing import Any

from flask import Response, make_response
from marshmallow import EXCLUDE, Schema, ValidationError

from service.errors import Invalid, Refusal
from web.errors import STATUS


def read(schema: Schema, sent: Mapping[str, str]) -> dict[str, Any]:
    """A field that was left blank counts as left out."""
    try:
        values: dict[str, Any] = schema.load({name: text for name, text in sent.items() if text}, unknown=EXCLUDE)
    except ValidationError as error:
        field, faults = next(iter(error.messages_dict.items()))
        raise Invalid(f"{field.capitalize()}: {faults[0]}", field) from None
    return values


def refused(page: str, refusal: Refusal) -> Response:
    return make_response(page, STATUS[type(refusal)])
