"""Routes for an owner's packs."""

from flask_smorest import Blueprint

routes = Blueprint("packs", __name__)
