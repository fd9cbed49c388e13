"""Routes for an owner's packs."""

from web.api.reading import Routes

routes = Routes("packs", "Your own cards.")
