"""Routes for the chronicle and the statistics."""

from flask import Response
from marshmallow import fields
from marshmallow.validate import OneOf

from service.paging import Page
from service.play.table import open_table
from service.story.career import Career, careers
from service.story.chronicle import Chronicle, write_chronicle
from service.story.statistics import Statistics, count_game
from web.api import schemas
from web.api.requests import Routes, caller, watcher
from web.api.responses import answers, answers_with, send
from web.spreadsheets import CSV, GROUPINGS, career_csv, game_csv

routes = Routes("annals", "The chronicle and the statistics. Both hold only what a watcher may see.")


class SheetQuery(schemas.OnBranchSchema):
    by = fields.String(load_default=GROUPINGS[0], validate=OneOf(GROUPINGS))


@routes.route("/games/<id>/chronicle")
@answers(routes, Chronicle, {200: "Each chapter's outcome, memorable events and notes."})
@routes.arguments(schemas.OnBranchSchema, location="query")
def read_chronicle(query: dict[str, str], id: str) -> Response:
    """Tell a branch chapter by chapter"""
    table = open_table(id, watcher())
    return send(write_chronicle(table, table.branch(query["branch"])))


@routes.route("/games/<id>/statistics")
@answers(routes, Statistics, {200: "Totals by seat, player and chapter, and their course."})
@routes.arguments(schemas.OnBranchSchema, location="query")
def read_statistics(query: dict[str, str], id: str) -> Response:
    """Count what each seat has done"""
    table = open_table(id, watcher())
    return send(count_game(table, table.branch(query["branch"])))


@routes.route("/games/<id>/statistics.csv")
@answers_with(routes, 200, "A row for each seat, each player, or each seat in each chapter.", CSV)
@routes.arguments(SheetQuery, location="query")
def download_statistics(query: dict[str, str], id: str) -> Response:
    """Download a game's statistics"""
    table = open_table(id, watcher())
    return game_csv(id, count_game(table, table.branch(query["branch"])), query["by"])


@routes.route("/statistics")
@answers(routes, Page[Career], {200: "For each ruleset, the caller's record, time played and best moments."})
def read_careers() -> Response:
    """Count what the caller has done in all their games"""
    return send(Page(careers(caller()), None))


@routes.route("/statistics.csv")
@answers_with(routes, 200, "A row for each figure.", CSV)
def download_careers() -> Response:
    """Download the caller's statistics"""
    return career_csv(careers(caller()))
