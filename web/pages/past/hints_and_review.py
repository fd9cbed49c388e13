"""Hints at the table, and the page of a game's review."""

from contextlib import suppress

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from service.ai import hints, reviews
from service.ai.hints import Hint
from service.ai.reviews import Contest
from service.errors import Invalid, Refusal
from service.play import moves
from service.play.decisions import ShownDecision
from service.play.moments import find_moment
from service.play.table import open_table
from service.timeline import branches
from web.api.responses import send
from web.api.schemas import OnBranchSchema
from web.pages.past.review_graph import Chances
from web.pages.play.scene import Scene
from web.pages.play.table import act
from web.pages.shell.forms import read, refused
from web.pages.shell.identity import caller, watcher
from web.pages.shell.links import game_url

routes = Blueprint("advising", __name__, url_prefix="/games/<game_id>")


class ReviewQuery(OnBranchSchema):
    contest = fields.Integer(load_default=None)


class TryForm(Schema):
    at = fields.Integer(required=True)
    moment = fields.String(load_default=None)
    seat = fields.Integer(load_default=None)
    better = fields.String(load_default=None)
    luck = fields.String(load_default="same", validate=OneOf(["same", "fresh"]))


@routes.app_template_global()
def hint_for(scene: Scene, decision: ShownDecision) -> Hint | None:
    hint, legal = hints.stored_hint(scene.table, decision.id), {move.id for move in decision.moves}
    return hint if hint and all(move.id in legal for move in hint.moves) else None


@routes.app_template_filter()
def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


@routes.post("/hints")
def ask_for_hint(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda branch: hints.ask_for_hint(game_id, caller(), request.form.get("decision", ""), branch))


@routes.get("/hints")
def await_hint(game_id: str) -> Response:
    """202 for as long as there is something to wait for."""
    table, branch = open_table(game_id, watcher()), read(OnBranchSchema(), request.args)["branch"]
    with suppress(Refusal):
        if table.caller and not hints.read_hint(game_id, table.caller, request.args.get("decision", ""), branch).ready:
            return Response(status=202)
    return Response(status=204)


@routes.get("/review")
def review(game_id: str, refusal: Refusal | None = None) -> str:
    scene = Scene.asked_for(game_id)
    table, branch = scene.table, scene.table.branch(scene.game.branch)
    shown = {"scene": scene, "game": scene.game, "refusal": refusal}
    if not_yet := reviews.why_no_review(table, branch):
        return render_template("review/page.html", not_yet=not_yet, **shown)
    contests = reviews.contests_of(table, branch)
    contest = _chosen(contests)
    chances = Chances(table, branch, contest, reviews.draft_of(table, branch, contest))
    page = render_template("review/page.html", contests=contests, contest=contest, chances=chances, **shown)
    reviews.see_to(table, branch, contest, chances.draft)
    return page


@routes.get("/review/progress")
def await_review(game_id: str) -> Response:
    table = open_table(game_id, watcher())
    branch = table.branch(read(ReviewQuery(), request.args)["branch"])
    with suppress(Refusal):
        contest = _chosen(reviews.contests_of(table, branch))
        reviews.see_to(table, branch, contest, draft := reviews.draft_of(table, branch, contest))
        if not draft.is_done:
            return send(reviews.Progress(draft.progress), 202)
    return Response(status=204)


@routes.post("/review/branches")
def try_again(game_id: str) -> ResponseReturnValue:
    """Branch just before a `moment`, or else move `at`, and make the better move there if one is named."""
    player, source = caller(), read(ReviewQuery(), request.args)["branch"]
    table, form = open_table(game_id, player), read(TryForm(), request.form)
    at = form["at"]
    if form["moment"]:
        line, at = find_moment(table, form["moment"], source)
        source = line.name
    name = branches.free_branch_name(table, f"Move {at} again")
    try:
        game = branches.make_branch(game_id, player, name, at - 1, source, form["luck"])
    except Refusal as refusal:
        return refused(review(game_id, refusal), refusal)
    for decision in () if game.pending else game.decisions:
        if decision.seat == form["seat"] and form["better"] in (move.id for move in decision.moves):
            moves.make_move(game_id, player, moves.Answer(decision.id, form["better"]), game.branch)
    return redirect(game_url("table.page", game), 303)


def _chosen(contests: list[Contest]) -> Contest:
    """The one that the query string names, else the latest."""
    number = read(ReviewQuery(), request.args)["contest"]
    if number is not None and not 0 <= number < len(contests):
        raise Invalid("No such quest has ended on this branch.", "contest")
    return contests[-1 if number is None else number]
