"""Typing in what was rolled or drawn at the table."""

from flask import Blueprint

routes = Blueprint("rolling", __name__, url_prefix="/games/<game_id>")
