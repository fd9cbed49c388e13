"""The chronicle, a game's statistics, and a player's."""

from flask import Blueprint, Response, render_template, request

from domain.games import RULESETS
from service.errors import Invalid
from service.play.table import open_table
from service.story.bg_stats import bg_stats_link
from service.story.career import careers, careers_from
from service.story.chronicle import write_chronicle
from service.story.played_games import CAREER_GAMES, played_games
from service.story.statistics import count_game
from web.api.chronicle_and_statistics import SheetQuery
from web.pages.past.chapter_plot import ChapterPlot
from web.pages.past.line_chart import Course
from web.pages.play.scene import Scene
from web.pages.shell.forms import read
from web.pages.shell.identity import caller, watcher
from web.pages.shell.time_zone import reader_zone
from web.spreadsheets import career_csv, game_csv

routes = Blueprint("annals", __name__)
routes.add_app_template_global(bg_stats_link)
routes.add_app_template_global(reader_zone)

_PATIENCE_SECONDS = 3
"""For counting games that no worker has counted yet, as after an upgrade."""


@routes.get("/games/<game_id>/chronicle")
def chronicle(game_id: str) -> str:
    scene = Scene.asked_for(game_id)
    chapters = write_chronicle(scene.table, scene.table.branch(scene.game.branch)).chapters
    return render_template("chronicle.html", scene=scene, game=scene.game, chapters=chapters, plot=ChapterPlot)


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
    player = watcher()
    played, uncounted = played_games(player, _PATIENCE_SECONDS) if player else ([], 0)
    found = careers_from(played, player) if player else []
    words = {name: ruleset.role_word for name, ruleset in RULESETS.items()}
    return render_template("career.html", careers=found, role_words=words, uncounted=uncounted, most=CAREER_GAMES)


@routes.get("/statistics.csv")
def download_career() -> Response:
    return career_csv(careers(caller()))
