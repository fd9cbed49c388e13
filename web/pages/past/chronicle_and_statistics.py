"""The chronicle, a game's statistics, and a player's."""

from flask import Blueprint, Response, render_template, request

from service.errors import Invalid
from service.play.table import open_table
from service.story.chronicle import write_chronicle
from service.story.statistics import CAREER_GAMES, careers, count_game
from web.api.chronicle_and_statistics import SheetQuery
from web.pages.past.line_chart import Course
from web.pages.play.scene import Scene
from web.pages.shell.forms import read
from web.pages.shell.identity import caller, watcher
from web.spreadsheets import career_csv, game_csv

routes = Blueprint("annals", __name__)


@routes.get("/games/<game_id>/chronicle")
def chronicle(game_id: str) -> str:
    scene = Scene.asked_for(game_id)
    chapters = write_chronicle(scene.table, scene.table.branch(scene.game.branch)).chapters
    return render_template("chronicle.html", scene=scene, game=scene.game, chapters=chapters)


@routes.get("/games/<game_id>/statistics")
def statistics(game_id: str) -> str:
    scene = Scene.asked_for(game_id)
    counted = count_game(scene.table, scene.table.branch(scene.game.branch))
    measure = next((one for one in counted.measures if request.args.get("measure", one.id) == one.id), None)
    if measure is None:
        raise Invalid("This game has no such measure.", "measure")
    course = Course(counted, measure)
    return render_template("statistics.html", scene=scene, game=scene.game, statistics=counted, course=course)


@routes.get("/games/<game_id>/statistics.csv")
def download_statistics(game_id: str) -> Response:
    query, table = read(SheetQuery(), request.args), open_table(game_id, watcher())
    return game_csv(game_id, count_game(table, table.branch(query["branch"])), query["by"])


@routes.get("/statistics")
def career() -> str:
    return render_template("career.html", careers=careers(player) if (player := watcher()) else [], most=CAREER_GAMES)


@routes.get("/statistics.csv")
def download_career() -> Response:
    return career_csv(careers(caller()))
