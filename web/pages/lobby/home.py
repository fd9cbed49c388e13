"""The first page, with the visitor's games; their archive; the sample campaign; and the credits."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from domain.games import RULESETS
from service.errors import Refusal
from service.paging import Page
from service.people import accounts, recovery_links
from service.play import games, sample_game
from service.play.game_view import ListedGame
from service.play.games import GameFilter
from service.story.glance import glances_at
from web.api.schemas import GamesQuery, PageQuery
from web.pages.shell.filters import wants_me
from web.pages.shell.forms import read
from web.pages.shell.identity import caller, watcher
from web.pages.shell.links import address

routes = Blueprint("home", __name__)

GAMES_A_PAGE = 12


@routes.get("/")
def page(refusal: Refusal | None = None) -> str:
    query = read(GamesQuery(only=("ruleset", "status", "my_turn", "title", "after", "limit")), request.args)
    after, wanted = query["after"], GameFilter(query["ruleset"], query["status"], query["my_turn"], query["title"])
    searching = wanted != GameFilter()
    awaited: list[ListedGame] = []
    invitations: list[ListedGame] = []
    others: Page[ListedGame] = Page([], None)
    if player := watcher():
        if not searching and not after:
            awaited = games.list_games(player, GameFilter(my_turn=True)).items
            invitations = games.list_invitations(player)
        others = games.list_games(player, wanted if searching else GameFilter(my_turn=False), after, GAMES_A_PAGE)
        if not searching:
            others = Page([game for game in others.items if not game.invited], others.next)
    return render_template(
        "home.html" if awaited or invitations or others.items or searching or after else "welcome.html",
        my_turn=[game for game in awaited if wants_me(game)],
        logbooks=[game for game in awaited if not wants_me(game)],
        invitations=invitations,
        others=others,
        glances=glances_at([*invitations, *awaited, *others.items], player) if player else {},
        wanted=wanted,
        searching=searching,
        has_archive=bool(player and games.list_games(player, GameFilter(archived=True), limit=1).items),
        at_risk=player and not recovery_links.has_link(player) and accounts.games_at_risk(player),
        rulesets=list(RULESETS.values()),
        refusal=refusal,
    )


@routes.get("/archive")
def archive() -> str:
    after = read(PageQuery(), request.args)["after"]
    archived = games.list_games(caller(), GameFilter(archived=True), after, GAMES_A_PAGE)
    return render_template("archive.html", archived=archived, glances=glances_at(archived.items, caller()))


@routes.get("/sample")
def sample_campaign() -> ResponseReturnValue:
    return redirect(address("history.page", sample_game.sample_game()), 303)


@routes.get("/credits")
def credits() -> str:
    return render_template("credits.html")
