"""Routes for finding a moment: the outline of a branch, and a search of its moves."""

from typing import Any

from flask import Response
from marshmallow import fields
from marshmallow.validate import Length, OneOf

from service.paging import Page, page_of
from service.play.table import open_table
from service.story import outline_and_search
from service.story.outline_and_search import Heading
from service.story.search import hits
from service.story.search.hits import Hit, Search
from web.api import schemas
from web.api.requests import Routes, watcher
from web.api.responses import answers, send

routes = Routes("searching", "The outline of a branch, and a search of its moves.")


class OutlineQuery(schemas.OnBranchSchema, schemas.PageQuery):
    pass


class SearchQuery(schemas.SeatQuery, schemas.PageQuery):
    q = fields.String(load_default=None, validate=Length(max=200))
    who = fields.Integer(load_default=None)
    kind = fields.String(load_default=None)
    order = fields.String(load_default="played", validate=OneOf(("played", "best")))


@routes.route("/games/<id>/outline")
@answers(routes, Page[Heading], {200: "The start of each chapter, round and turn, oldest first."})
@routes.arguments(OutlineQuery, location="query")
def read_outline(query: dict[str, Any], id: str) -> Response:
    """Outline a branch"""
    table = open_table(id, watcher())
    return send(page_of(outline_and_search.outline(table, table.branch(query.pop("branch"))), **query))


@routes.route("/games/<id>/search")
@answers(routes, Page[Hit], {200: "The moves that match, each with its beats, notes and events that do."})
@routes.arguments(SearchQuery, location="query")
def search(query: dict[str, Any], id: str) -> Response:
    """Search a branch by words (`q`), by seat (`who`) or by a plain kind or an event's type (`kind`)"""
    table, wanted = open_table(id, watcher()), Search(query["q"], query["who"], query["kind"])
    branch = table.branch(query["branch"])
    return send(hits.search(table, branch, query["seat"], wanted, query["after"], query["limit"], query["order"]))
