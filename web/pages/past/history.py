"""The history browser: the board at any moment, beside one of several ways to find another."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from events.fold.branches import Branch
from service.errors import Invalid, NotSignedIn, Refusal
from service.paging import Page
from service.play.moments import locate
from service.play.table import open_table
from service.story import notes, outline_and_search
from service.story.history import ToldMove
from service.story.notes import ShownNote
from service.story.outline_and_search import Heading, Search
from service.timeline import branches
from web.api.outline_and_search import SearchQuery
from web.api.responses import send
from web.api.schemas import SeatQuery
from web.pages.past.branch_diagram import Tree
from web.pages.play.boards import Board
from web.pages.play.scene import Scene, moment_query
from web.pages.shell.forms import read, refused
from web.pages.shell.identity import caller, watcher
from web.pages.shell.links import address, game_url

routes = Blueprint("history", __name__, url_prefix="/games/<game_id>")

PANELS = ("moves", "outline", "search", "branches", "notes")
MOVES_A_PAGE = 20
FINDS_A_PAGE = 40


class PanelQuery(Schema):
    panel = fields.String(load_default="moves", validate=OneOf(PANELS))


class NoteForm(Schema):
    text = fields.String(load_default="")
    bookmark = fields.Boolean(load_default=False)


class BranchForm(Schema):
    name = fields.String(load_default=None, data_key="branch-name")
    luck = fields.String(load_default="same", validate=OneOf(["same", "fresh"]))


@dataclass(frozen=True)
class Browser:
    """Each panel's contents are read only when it is drawn, so that a moment opens as fast in any game."""

    scene: Scene
    panel: str

    def url(self, endpoint: str = "history.page", **changes: str | int | None) -> str:
        """The same moment and panel, with the same search."""
        kept = {name: request.args.get(name) or None for name in ("q", "who", "kind", "after", "all")}
        query: dict[str, str | int | None] = {"at": self.scene.game.at, "panel": self.panel}
        query |= ({} if "panel" in changes else kept) | changes
        return self.scene.url(endpoint, **query | ({"panel": None} if query["panel"] == PANELS[0] else {}))

    @property
    def branch(self) -> Branch:
        return self.scene.table.branch(self.scene.game.branch)

    @property
    def offers_eyes(self) -> bool:
        """Whether the game had secrets, and they are open now."""
        table = self.scene.table
        return table.ruleset.has_secrets and len(table.game.seats) > 1 and table.game.is_open_book(self.branch)

    @property
    def may_write(self) -> bool:
        return self.scene.table.is_player and not self.scene.game.archived

    @cached_property
    def moves(self) -> list[ToldMove]:
        """The page of moves that holds this one, and a few on either side."""
        game = self.scene.game
        first = game.at - game.at % MOVES_A_PAGE
        return self.scene.moves(max(0, first - 4), min(game.head, first + MOVES_A_PAGE + 7))

    @property
    def move(self) -> ToldMove:
        return self.moves[self.scene.game.at - self.moves[0].n]

    @cached_property
    def notes(self) -> list[ShownNote]:
        return notes.shown_notes(self.scene.table, self.branch)

    def chapters(self) -> list[tuple[Heading, list[Heading]]]:
        """Each chapter with its rounds. A game that has no rounds is outlined by its turns."""
        headings = outline_and_search.outline(self.scene.table, self.branch)
        part = "round" if any(heading.span == "round" for heading in headings) else "turn"
        chapters: list[tuple[Heading, list[Heading]]] = []
        for heading in headings:
            if heading.span == "chapter":
                chapters.append((heading, []))
            elif heading.span == part:
                chapters = chapters or [(Heading(0, "chapter", "Set-up"), [])]
                chapters[-1][1].append(heading)
        return chapters

    @cached_property
    def search(self) -> dict[str, Any]:
        return read(SearchQuery(), request.args)

    def finds(self) -> Page[ToldMove] | None:
        scene, wanted = self.scene, Search(self.search["q"], self.search["who"], self.search["kind"])
        if wanted == Search():
            return None
        return outline_and_search.search(
            scene.table, self.branch, scene.game.seat, wanted, self.search["after"], FINDS_A_PAGE
        )

    def kinds(self) -> list[str]:
        return outline_and_search.event_kinds(self.scene.table)

    def names(self) -> list[str]:
        return outline_and_search.names_in_pack(self.scene.table)

    def tree(self) -> Tree:
        return Tree.of(self.scene.table, self.branch, everything="all" in request.args)

    @property
    def free_name(self) -> str:
        """A name for a branch from this moment."""
        return branches.free_branch_name(self.scene.table, f"From move {self.scene.game.at}")


@routes.get("/history")
@routes.get("/moments/<moment>")
def page(game_id: str, moment: str | None = None) -> str:
    return _page(game_id)


@routes.get("/history/marks")
def marks(game_id: str) -> Response:
    """What the slider shows along its length."""
    table = open_table(game_id, watcher())
    branch = table.branch(read(SeatQuery(), request.args)["branch"])
    noted = sorted({note.at for note in notes.shown_notes(table, branch)})
    return send(
        {"headings": [one for one in outline_and_search.outline(table, branch) if one.span != "turn"], "notes": noted}
    )


@routes.post("/notes")
def add_note(game_id: str) -> ResponseReturnValue:
    def write(branch: str, at: int | None) -> None:
        notes.add_note(
            game_id, caller(), at, branch=branch, moment=moment_query()["moment"], **read(NoteForm(), request.form)
        )

    return _act(game_id, write)


@routes.post("/notes/<int:note>/removal")
def remove_note(game_id: str, note: int) -> ResponseReturnValue:
    return _act(game_id, lambda *_: notes.remove_note(game_id, caller(), note))


@routes.post("/branches")
def play_on(game_id: str) -> ResponseReturnValue:
    def fork(branch: str, at: int | None) -> str:
        form = read(BranchForm(), request.form)
        name = form["name"] or Browser(Scene.asked_for(game_id), "branches").free_name
        game = branches.make_branch(game_id, caller(), name, at, branch, form["luck"])
        return game_url("table.page", game, **({} if game.playable else {"branch": None}))

    return _act(game_id, fork)


def _act(game_id: str, use_case: Callable[[str, int | None], str | None]) -> ResponseReturnValue:
    """Do something at the moment that the query string names. The use case may say where to go next."""
    query = moment_query()
    try:
        branch, at = locate(open_table(game_id, watcher()), query["branch"], query["at"], query["moment"])
        onward = use_case(branch.name, at)
    except NotSignedIn:
        raise
    except Refusal as refusal:
        return refused(_page(game_id, Invalid(str(refusal))), refusal)
    return redirect(onward or address("history.page", game_id, panel=request.args.get("panel"), **query), 303)


def _page(game_id: str, refusal: Refusal | None = None) -> str:
    scene = Scene.asked_for(game_id, as_seen=True)
    if scene.is_covered:
        return scene.cover("history.page")
    return render_template(
        "history/page.html",
        browser=Browser(scene, read(PanelQuery(), request.args)["panel"]),
        scene=scene,
        game=scene.game,
        board=Board(scene.game),
        refusal=refusal,
        keeps_panel="Keep-Panel" in request.headers,
    )
