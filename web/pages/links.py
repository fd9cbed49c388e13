"""The addresses of a game's pages."""

from flask import Flask, url_for

from events.tree import MAIN
from service.showing import ListedGame


def register(app: Flask) -> None:
    app.add_template_global(game_url)


def game_url(endpoint: str, game: ListedGame, **query: str | int | None) -> str:
    """A page of this game, on the branch that it is shown on unless `branch` names another."""
    query = {"branch": getattr(game, "branch", MAIN)} | query
    return address(endpoint, game.id, **query)


def address(endpoint: str, game_id: str, **query: str | int | None) -> str:
    if query.get("branch") == MAIN:
        del query["branch"]
    return url_for(endpoint, game_id=game_id, **query)  # type: ignore[arg-type]
